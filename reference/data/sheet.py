"""A table as it came in, before any column has a type."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from grader.common.errors import Refusal
from reference.arrays import Floats, Ints, narrow
from reference.data.dataset import Locate, Value

MAX_ROWS, MAX_COLUMNS = 10_000_000, 10_000
MISSING = ("", "?")


class Cells(NamedTuple):
    """A column as its different values, and each row's place among them."""

    values: list[Value]
    codes: Ints
    declared: bool = False  # the values were listed beforehand, as a nominal column's


class Numbers(NamedTuple):
    """A column that is plainly numeric. NaN marks a missing value, or a stray word."""

    numbers: Floats
    strays: dict[int, str]  # the first few, by row


Column = Cells | Numbers
# Given the columns' names, the positions of those that must keep their spelling.
Verbatim = Callable[[list[str]], set[int]]


class Sheet(NamedTuple):
    name: str
    names: list[str]
    columns: list[Column]
    rows: int
    locate: Locate
    decimal: str  # "point", "comma" or, where nothing has settled it, "auto"
    notes: list[str]


def tidy(value: Value) -> Value:
    """Without stray spaces, and with accents stored one way."""
    if not isinstance(value, str):
        return int(value) if isinstance(value, float) and value.is_integer() else value
    text = value.strip()
    if value.startswith(" ") and len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].replace('""', '"').strip()  # a quoted cell after ", "
    return unicodedata.normalize("NFC", text)


class Coder:
    """Numbers values in order of appearance. Values that are written alike are one value."""

    def __init__(self) -> None:
        self.values: list[Value] = []
        self.places: dict[str, int] = {}

    def codes(self, values: Iterable[Value]) -> Ints:
        found = []
        for value in map(tidy, values):
            found.append(self.places.setdefault(str(value), len(self.values)))
            if found[-1] == len(self.values):
                self.values.append(value)
        return narrow(np.array(found, int))


def check_size(name: str, rows: int, columns: int) -> None:
    for count, most, noun in ((rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns")):
        if count > most:
            raise Refusal(f"{name} has more than {most:,} {noun}, which is the limit. Use fewer.")


def check_names(where: str, names: list[str]) -> None:
    seen: dict[str, int] = {}
    for number, name in enumerate(names, 1):
        if name and seen.setdefault(name, number) != number:
            raise Refusal(
                f"{where}: columns {seen[name]} and {number} are both called {name!r}. Rename one."
            )
