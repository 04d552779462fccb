"""A table as it came in, before any column has a type."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from grader.common.errors import Refusal
from reference.arrays import Floats, Ints, Mask, narrow
from reference.data.dataset import Locate, Value
from reference.options import Decimal

MAX_ROWS, MAX_COLUMNS = 10_000_000, 10_000
MISSING = ("", "?")
MAX_EXACT = 2**53  # above it, a float cannot tell one whole number from the next


class Cells(NamedTuple):
    """A column as its different values, and each row's position among them."""

    values: list[Value]
    codes: Ints
    declared: bool = False  # the values were listed beforehand, as a nominal column's

    def first_row(self, code: int) -> int:
        """The first row that has this value."""
        return int((self.codes == code).argmax())

    def select(self, rows: Mask) -> Cells:
        """The column with only these rows."""
        return self._replace(codes=self.codes[rows])


class Numbers(NamedTuple):
    """A column that is plainly numeric. NaN marks a missing value, or a word."""

    numbers: Floats
    words: dict[int, str]  # the first few cells that are no numbers, by row

    def select(self, rows: Mask) -> Numbers:
        """The column with only these rows."""
        new_row = np.cumsum(rows) - 1
        words = {int(new_row[row]): word for row, word in self.words.items() if rows[row]}
        return Numbers(self.numbers[rows], words)


Column = Cells | Numbers
# Given the columns' names, the positions of those that must not be read as numbers.
FindNominal = Callable[[list[str]], set[int]]


class RawTable(NamedTuple):
    """The columns of a file, a list of rows or a DataFrame."""

    name: str
    names: list[str]
    columns: list[Column]
    rows: int
    locate: Locate
    decimal: Decimal = "auto"  # "auto" where nothing has settled it
    notes: tuple[str, ...] = ()
    header_line: int | None = None  # in a file

    def where(self, row: int) -> str:
        """The start of a message about a row, such as "fruit.csv, line 7"."""
        return f"{self.name}, {self.locate([row])[0]}"

    def where_header(self) -> str:
        """The start of a message about the header."""
        return f"{self.name}, line {self.header_line}" if self.header_line else self.name

    def cells(self, position: int) -> Cells:
        """A column that the reader was told is nominal."""
        cells = self.columns[position]
        assert isinstance(cells, Cells)
        return cells

    def with_note(self, note: str) -> RawTable:
        """The same table, with one more assumption to announce."""
        return self._replace(notes=(*self.notes, note))


def tidy(value: Value) -> Value:
    """Without stray spaces, and with accents stored one way."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    text = value.strip()
    if value.startswith(" ") and len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].replace('""', '"').strip()  # Arrow leaves the quotes on after ", "
    return unicodedata.normalize("NFC", text)


def tidy_names(names: Iterable[object]) -> list[str]:
    """A header's cells as the names of columns."""
    return [str(tidy(str(name))) for name in names]


def made_up_names(count: int) -> list[str]:
    """For a table that has no header."""
    return [f"column{number}" for number in range(1, count + 1)]


class Coder:
    """Numbers values in order of appearance. Values that are written alike are one value."""

    def __init__(self) -> None:
        self.values: list[Value] = []
        self.code_of: dict[str, int] = {}

    def code_each(self, values: Iterable[Value]) -> Ints:
        """Each value's code. This is for values that are known to differ."""
        codes = []
        for value in map(tidy, values):
            code = self.code_of.setdefault(str(value), len(self.values))
            if code == len(self.values):
                self.values.append(value)
            codes.append(code)
        return narrow(np.array(codes, int))

    def code_column(self, cells: Sequence[Any], as_value: Callable[[Any], Value] = str) -> Ints:
        """Each cell's code. A value that recurs is looked at only once."""
        positions = {value: at for at, value in enumerate(dict.fromkeys(cells))}
        rows = np.fromiter(map(positions.__getitem__, cells), int, len(cells))
        return self.code_each(map(as_value, positions)).take(rows)


def check_size(name: str, rows: int, columns: int) -> None:
    """Refuse a table that is over the limits."""
    for count, most, noun in ((rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns")):
        if count > most:
            raise Refusal(f"{name} has more than {most:,} {noun}, which is the limit. Use fewer.")
