"""A file's rows of text cells, with a header somewhere near the top, as a table."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from grader.common.errors import Refusal
from grader.common.sheets import Layout, Line
from grader.common.text import plural
from reference.arrays import Ints, narrow
from reference.data.raw import Cells, Coder, Column, RawTable, check_size, made_up_names, tidy_names
from reference.options import Decimal, Options

BATCH_CELLS = 1 << 18  # held as strings at a time
ORANGE_TYPES = frozenset({"d", "c", "s", "t", "discrete", "continuous", "string", "time"})
ORANGE_ROLES = frozenset({"", "class", "meta", "ignore", "weight", "c", "m", "i", "w"})


class Grid(NamedTuple):
    """A file whose header has been found. Its rows can be read any number of times."""

    path: str
    layout: Layout
    read: Callable[[], Iterator[Line]]  # every row that is not empty, from the top
    names: list[str]
    first_rows: list[Line]  # as many of the table's rows as were read to find the header
    options: Options

    @staticmethod
    def below_header(
        path: str, layout: Layout, read: Callable[[], Iterator[Line]], options: Options
    ) -> Grid:
        """With --no-header, the row that was found to start the table is its first row."""
        header = layout.header
        check_size(path, 0, len(header.cells))
        rows = [line for line in layout.sample if line.number > header.number]
        if rows and all(re.fullmatch(":?-{2,}:?|", cell) for cell in rows[0].cells):
            del rows[0]  # a rule under the header, as in Markdown
        _refuse_orange(path, layout, rows)
        if options.no_header:
            return Grid(path, layout, read, _names_for(layout), [header, *rows], options)
        if not rows:
            raise Refusal(f"{path} has no rows below its header. Add a line for each row.")
        return Grid(path, layout, read, tidy_names(header.cells), rows, options)

    @property
    def first_line(self) -> int:
        """The number of the line on which the table's rows begin."""
        return self.first_rows[0].number

    def rows(self) -> Iterator[Line]:
        """The table's rows. One that does not fit the header is refused."""
        first_line, width = self.first_line, len(self.layout.header.cells)
        for line in self.read():
            if line.number < first_line:
                continue
            if line.open_quote or len(line.cells) != width:
                raise Refusal(f"{self.path}, line {line.number}: {self._misfit(line)}")
            yield line

    def _misfit(self, line: Line) -> str:
        if line.open_quote:
            return "a quote is left open. Close or remove it."
        header = self.layout.header
        top = "the row" if self.options.no_header else "the header"
        return (
            f"{plural(len(line.cells), 'cell')}, but {top} on line {header.number} has "
            f"{len(header.cells)}. Give each row one cell per column, with quotes around any that "
            f"holds {self.layout.separator!r}. If the header is on another line, use --header-line."
        )

    def locate(self, rows: Sequence[int]) -> list[str]:
        """Each row's line. This reads the file again, so it is only for messages."""
        wanted = set(rows)
        lines = enumerate(islice(self.rows(), max(rows) + 1))
        found = {row: f"line {line.number}" for row, line in lines if row in wanted}
        return [found.get(row, f"row {row + 1}") for row in rows]

    def read_columns(self) -> tuple[list[Column], int]:
        """The columns, and the number of rows."""
        coders = [Coder() for _ in self.names]
        parts: list[list[Ints]] = [[] for _ in coders]
        rows, count = self.rows(), 0
        while batch := [line.cells for line in islice(rows, BATCH_CELLS // len(coders))]:
            count += len(batch)
            check_size(self.path, count, 0)
            for coder, codes, cells in zip(coders, parts, zip(*batch, strict=True), strict=True):
                codes.append(coder.code_column(cells))
        columns: list[Column] = []
        for coder, codes in zip(coders, parts, strict=True):
            columns.append(Cells(coder.values, narrow(np.concatenate(codes))))
        return columns, count

    def table(self, columns: list[Column], rows: int, decimal: Decimal) -> RawTable:
        """The table of these columns, with a note if a title might have been the header."""
        start = self.layout.header.number
        table = RawTable(self.path, self.names, columns, rows, self.locate, decimal, (), start)
        above = [line for line in self.layout.sample if line.number < start]
        if self.options.header_line or all(line.filled == 1 for line in above):
            return table
        other_text = f"below {plural(len(above), 'line')} of other text"
        if self.options.no_header:
            return table.with_note(f"{self.path}: the first row is line {start}, {other_text}.")
        return table.with_note(
            f"{self.path}: the header is taken to be line {start}, {other_text}. If it is not, "
            "use --header-line."
        )


def _names_for(layout: Layout) -> list[str]:
    """A column that is empty throughout, as after a last separator, gets no name."""
    names = made_up_names(len(layout.header.cells))
    rows = [line for line in layout.sample if line.number >= layout.header.number]
    return [name if any(row.cell(at) for row in rows) else "" for at, name in enumerate(names)]


def _refuse_orange(path: str, layout: Layout, rows: list[Line]) -> None:
    """Orange writes a line of types and a line of roles under the header."""
    if len(rows) < 2 or layout.separator != "\t":
        return
    types, roles = rows[:2]
    # A type may also be the list of a column's values.
    are_types = all(cell in ORANGE_TYPES or " " in cell for cell in types.cells if cell)
    is_blank = roles.number > types.number + 1 and path.lower().endswith(".tab")
    are_roles = ORANGE_ROLES.issuperset(roles.cells) and (
        "class" in roles.cells or roles.filled < types.filled
    )
    if are_types and (are_roles or is_blank):
        raise Refusal(
            f"{path}, lines {types.number} and {types.number + 1}: these are Orange's types and "
            "roles, not rows. Remove both lines, and give the roles with --target and --ignore."
        )
