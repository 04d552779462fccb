"""Reading one sheet of an Excel or OpenDocument workbook."""

from __future__ import annotations

import os
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from grader.common.errors import Refusal
from grader.common.sheets import SAMPLE_LINES, Layout, Line
from reference.data.grid import Grid
from reference.data.header import find_header
from reference.data.names import find_name, listing
from reference.data.raw import RawTable, tidy
from reference.options import Options

MAX_BYTES = 100_000_000


def read_workbook(path: str, options: Options) -> RawTable:
    """The sheet that the options name, or else the first visible one that has cells."""
    if os.path.getsize(path) > MAX_BYTES:
        raise Refusal(f"{path} is over 100 MB, which is the limit for a workbook. Save it as CSV.")
    try:
        with CalamineWorkbook.from_path(path) as book:
            sheet, others = _choose_sheet(book, path, options.sheet)
            lines = _lines(sheet, options)
    except CalamineError as error:
        raise Refusal(f"Cannot read {path} as a workbook: {error}. Save it again.") from None
    header = find_header(lines[:SAMPLE_LINES], options.header_line)
    if header is None:
        raise Refusal(f"{path}: sheet {sheet.name!r} has no table. Name another with --sheet.")
    layout = Layout(",", header, lines[:SAMPLE_LINES])
    grid = Grid.below_header(path, layout, lambda: iter(lines), options)
    table = grid.table(*grid.read_columns(), options.decimal)
    if others and options.sheet is None:
        return table.with_note(
            f"{path}: sheet {sheet.name!r} is read. For {listing(others)}, use --sheet."
        )
    return table


def _choose_sheet(
    book: CalamineWorkbook, path: str, wanted: str | None
) -> tuple[CalamineSheet, list[str]]:
    """The sheet, and the names of those after it."""
    merged = not path.lower().endswith(".ods")  # the library cannot list them there
    if wanted is not None:
        at = find_name(wanted, book.sheet_names)
        if at is None:
            raise Refusal(f"{path} has no sheet {wanted!r}, only {listing(book.sheet_names)}.")
        return book.get_sheet_by_index(at, load_merged_cells=merged), []
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    for at, name in enumerate(visible):
        sheet = book.get_sheet_by_name(name, load_merged_cells=merged)
        if sheet.height:
            return sheet, visible[at + 1 :]
    raise Refusal(f"{path} is empty. It needs a header, and a line for each row.")


def _lines(sheet: CalamineSheet, options: Options) -> list[Line]:
    rows = sheet.to_python(skip_empty_area=False)
    # A cell that is merged downwards holds its value for each of those rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                if row.count("") < len(row):
                    row[left] = rows[top][left]
    lines = []
    for number, row in enumerate(rows, 1):
        cells = tuple(_text(cell, options) for cell in row)
        if any(cells):
            lines.append(Line(number, cells, start=0))
    return lines


def _text(cell: Any, options: Options) -> str:
    """A true number is written with the decimal mark that numbers typed as text are read by."""
    if isinstance(cell, float):
        text = str(tidy(cell))
        return text.replace(".", ",") if options.decimal == "comma" else text
    return str(cell).strip()
