"""Reading a text file of rows."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from functools import partial
from typing import TextIO

from grader.common.errors import Refusal
from grader.common.numbers import is_written_as_number
from grader.common.sheets import SAMPLE_LINES, Layout, Line, evenness, find_layout, read_lines
from reference.data.grid import Grid
from reference.data.header import find_header
from reference.data.names import find_name
from reference.data.numbers import decimal_mark, mark_of, number
from reference.data.raw import MAX_EXACT, MISSING, Cells, Column, FindNominal, RawTable
from reference.options import Decimal, Options

SAMPLE_CHARACTERS = 1 << 20
LARGE_BYTES = 1 << 19  # from here on, Arrow's speed repays the time to load it


def read_csv(
    path: str, options: Options, find_nominal: FindNominal, expected: Collection[str]
) -> RawTable:
    """The file's table, whatever separates its cells and whatever stands above its header."""
    layout = _layout(path, options, expected)

    def read() -> Iterator[Line]:
        with _open(path, options) as file:
            yield from read_lines(file, layout.separator)

    grid = Grid.below_header(path, layout, read, options)
    samples = _samples(grid, find_nominal(grid.names))
    decimal = options.decimal
    if decimal == "auto":
        usual: Decimal = "comma" if layout.separator == ";" else "auto"
        decimal = decimal_mark(set().union(*samples), usual)
    columns = None
    arrow_can_read = options.encoding is None and layout.separator != " "
    if arrow_can_read and os.path.getsize(path) > LARGE_BYTES:
        numeric = [_is_measurement(cells, len(grid.first_rows), decimal) for cells in samples]
        columns = _read_large(grid, numeric, decimal)
    return grid.table(*(columns or grid.read_columns()), decimal)


def _open(path: str, options: Options) -> TextIO:
    return open(path, encoding=options.encoding or "utf-8", newline="")


def _top_lines(path: str, options: Options) -> list[str]:
    top: list[str] = []
    room = SAMPLE_CHARACTERS
    with _open(path, options) as file:
        while len(top) < SAMPLE_LINES:
            text = file.readline(room)
            room -= len(text)
            if not text or not room:  # the file has ended, or the line is cut short
                break
            top.append(text)
    if not top and not room:
        raise Refusal(f"{path}, line 1: over {SAMPLE_CHARACTERS:,} characters. Is it CSV?")
    return top


def _layout(path: str, options: Options, expected: Collection[str]) -> Layout:
    top = _top_lines(path, options)
    header_of = partial(find_header, header_line=options.header_line)
    layout = find_layout(top, header_of)
    if layout is None:
        where = f" from line {options.header_line} on" if options.header_line else ""
        raise Refusal(f"{path} is empty{where}. It needs a header, and a line for each row.")
    if find_name(layout.header.cells[0], list(expected)) is not None:
        return layout  # one column of values such as "very high" is not two columns
    if evenness(layout) == len(layout.sample):
        return layout
    spaced = find_layout(top, header_of, " ")
    if spaced and _is_divided_by_spaces(spaced, layout):
        return spaced
    return layout


def _is_divided_by_spaces(spaced: Layout, other: Layout) -> bool:
    """Spaces occur inside cells too, so they count only where no other separator is at work."""
    if evenness(spaced) <= max(0, evenness(other)):
        return False
    if evenness(other) <= 0:
        return True
    cells = (cell for line in spaced.sample for cell in line.cells if other.separator in cell)
    return all(is_written_as_number(cell, "comma") for cell in cells)


def _samples(grid: Grid, nominal: set[int]) -> list[set[str]]:
    """The different cells at the top of each column that may hold numbers."""
    width = len(grid.names)
    rows = [line.cells for line in grid.first_rows if len(line.cells) == width]
    return [set() if at in nominal else {row[at] for row in rows} for at in range(width)]


def _is_measurement(cells: set[str], rows: int, decimal: Decimal) -> bool:
    """Whether the sample shows many different numbers, and nothing else."""
    if len(cells) < max(12, rows // 3):
        return False
    if decimal == "auto" and any("," in cell for cell in cells):
        return False
    if any(abs(number(cell, decimal)) >= MAX_EXACT for cell in cells if len(cell) > 15):
        return False  # their digits must be kept
    mark = mark_of(decimal)
    return all(is_written_as_number(cell, mark) for cell in cells if cell not in MISSING)


def _read_large(
    grid: Grid, numeric: list[bool], decimal: Decimal
) -> tuple[list[Column], int] | None:
    """The columns and the number of rows, if every line is as wide as the header."""
    from reference.data.large import read_even_rows  # loading Arrow takes 0.05 s

    found = read_even_rows(grid, numeric, decimal)
    if found and any(map(_has_line_break, found[0])):
        for _ in grid.rows():  # Arrow does not mind a quote that is left open, and this does
            pass
    return found


def _has_line_break(column: Column) -> bool:
    values = column.values if isinstance(column, Cells) else column.words.values()
    text = "".join(map(str, values))
    return "\n" in text or "\r" in text
