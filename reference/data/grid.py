"""A file's rows of text cells, with a header somewhere near the top, as a table."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from grader.common.errors import Refusal
from grader.common.sheets import Layout, Line
from grader.common.text import plural
from reference.arrays import Ints, narrow
from reference.data.raw import Cells, Coder, Column, RawTable, check_names, check_size, tidy_names
from reference.options import Decimal

BATCH_CELLS = 1 << 18  # held as strings at a time


class Grid(NamedTuple):
    """A file whose header has been found. Its rows can be read any number of times."""

    path: str
    layout: Layout
    read: Callable[[], Iterator[Line]]  # every row that is not empty, from the top

    @property
    def names(self) -> list[str]:
        """The columns' names."""
        return tidy_names(self.layout.header.cells)

    @property
    def first_line(self) -> int:
        """The number of the line on which the table's rows begin."""
        header = self.layout.header
        return header.number + header.breaks + 1

    @property
    def first_rows(self) -> list[Line]:
        """As many of the table's rows as were read to find the header."""
        return [line for line in self.layout.sample if line.number >= self.first_line]

    def check_header(self) -> None:
        """Refuse a header that is too wide, repeats a name or has nothing below it."""
        check_size(self.path, 0, len(self.names))
        check_names(f"{self.path}, line {self.layout.header.number}", self.names)
        if not self.first_rows:
            raise Refusal(f"{self.path} has no rows below its header. Add a line for each row.")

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
        return (
            f"{plural(len(line.cells), 'cell')}, but the header on line {header.number} has "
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
        table = RawTable(self.path, self.names, columns, rows, self.locate, decimal)
        header = self.layout.header
        above = [line for line in self.layout.sample if line.number < header.number]
        if all(line.filled == 1 for line in above):
            return table
        return table.with_note(
            f"{self.path}: the header is taken to be line {header.number}, below "
            f"{plural(len(above), 'line')} of other text. If it is not, use --header-line."
        )
