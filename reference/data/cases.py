"""New rows, coded the way that a tree's training data was."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from grader.common.errors import Refusal
from reference.arrays import Floats, Ints
from reference.data.dataset import Attribute, Value
from reference.data.names import likeness, position
from reference.data.notes import announce
from reference.data.numbers import as_numbers, number, stray
from reference.data.sheet import MISSING, Cells, Numbers, Sheet
from reference.data.sources import Source, read_sheet
from reference.options import Options

UNSEEN = -1  # the code of a nominal value that the training data lacked


class Cases(NamedTuple):
    sheet: Sheet
    columns: dict[int, tuple[Floats, Ints | None]]  # by attribute: numbers, and rows' codes if any
    width: int

    def block(self, rows: slice) -> Floats:
        """One line per attribute, of numbers or nominal codes; NaN where missing."""
        cases = np.full((self.width, len(range(self.sheet.rows)[rows])), np.nan)
        for line, (numbers, codes) in self.columns.items():
            cases[line] = numbers[rows] if codes is None else numbers[codes[rows]]
        return cases

    def cells(self, name: str) -> Cells:
        """A nominal column, as it was spelled."""
        cells = self.sheet.columns[position(name, self.sheet.names, self.sheet.name)]
        assert isinstance(cells, Cells)
        return cells

    def cell(self, name: str, row: int) -> Value:
        cells = self.cells(name)
        return cells.values[int(cells.codes[row])]

    def unseen(self, name: str, row: int) -> str:
        where = f"{self.sheet.name}, {self.sheet.locate([row])[0]}"
        return f"{where}: no training row has {self.cell(name, row)!r} under {name!r}."


def read_cases(
    source: Source,
    attributes: Sequence[Attribute],
    needed: Collection[int],
    options: Options,
    target: Attribute | None = None,
) -> Cases:
    """Columns are found by name. Only the `needed` attributes must be there.

    The `target`, if given, is left in the sheet as it was spelled.
    """

    def nominal(names: list[str]) -> set[int]:
        found = set()
        for attribute in (*attributes, target) if target else attributes:
            with suppress(Refusal):
                if not attribute.numeric:
                    found.add(position(attribute.name, names, ""))
        return found

    sheet = read_sheet(source, options, nominal)
    announce(sheet.notes)
    columns: dict[int, tuple[Floats, Ints | None]] = {}
    for line in needed:
        attribute = attributes[line]
        column = sheet.columns[position(attribute.name, sheet.names, sheet.name)]
        if isinstance(column, Numbers):
            for row, word in column.strays.items():
                raise stray(sheet, attribute.name, row, word, must=True)
            columns[line] = column.numbers, None
        elif attribute.numeric:
            columns[line] = (
                np.asarray(as_numbers(sheet, attribute.name, column, True)),
                column.codes,
            )
        else:
            codes = recode(column, attribute.values, options.keep_spelling)
            columns[line] = np.where(codes, codes, np.nan), column.codes
    return Cases(sheet, columns, len(attributes))


def recode(cells: Cells, values: Sequence[Value], keep_spelling: bool) -> Ints:
    """The code, from 1, that each of the column's values has among `values`; 0 if missing."""

    def alike(value: Value) -> object:
        figure = number(value, "point")
        if abs(figure) < 1e15:  # a spreadsheet may have turned 01 into 1, or 1 into 1.0
            return figure
        return value if keep_spelling else likeness(value)

    exact = {str(value): code for code, value in enumerate(values, 1)}
    near = {alike(value): code for code, value in enumerate(values, 1)}
    return np.array(
        [
            exact.get(str(value)) or (0 if value in MISSING else near.get(alike(value), UNSEEN))
            for value in cells.values
        ]
    )
