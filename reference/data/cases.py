"""New rows, coded the way that a tree's training data was."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Ints
from reference.data.dataset import Attribute, Value
from reference.data.names import find_name, position, value_key
from reference.data.notes import announce
from reference.data.numbers import number, numbers_of, refuse_words
from reference.data.raw import MISSING, Cells, Numbers, RawTable
from reference.data.sources import Source, read_source
from reference.options import Options

UNSEEN = -1  # the code of a nominal value that the training data lacked


class CodedColumn(NamedTuple):
    """Numbers or nominal codes, NaN where missing: one for each row, or else for each value."""

    numbers: Floats
    value_of_row: Ints | None = None

    def of_rows(self, rows: slice) -> Floats:
        """The number or code of each of these rows."""
        if self.value_of_row is None:
            return self.numbers[rows]
        return self.numbers[self.value_of_row[rows]]


class Cases(NamedTuple):
    """The rows that a tree is asked about."""

    table: RawTable
    columns: dict[int, CodedColumn]  # by the attribute's index
    width: int  # the number of attributes, needed or not

    def block(self, rows: slice) -> Floats:
        """These rows as a tree takes them: an array of attributes by rows."""
        count = len(range(self.table.rows)[rows])
        block = np.full((self.width, count), np.nan)
        for index, column in self.columns.items():
            block[index] = column.of_rows(rows)
        return block

    def cells(self, name: str) -> Cells:
        """A nominal column, as it was spelled."""
        return self.table.cells(position(name, self.table.names, self.table.name))

    def cell(self, name: str, row: int) -> Value:
        """One cell of a nominal column, as it was spelled."""
        cells = self.cells(name)
        return cells.values[int(cells.codes[row])]

    def describe_unseen(self, name: str, row: int) -> str:
        """A sentence about a value that the training data lacked."""
        value = self.cell(name, row)
        return f"{self.table.where(row)}: no training row has {value!r} under {name!r}."


def read_cases(
    source: Source,
    attributes: Sequence[Attribute],
    needed: Collection[int],
    options: Options,
    target: Attribute | None = None,
) -> Cases:
    """Columns are found by name. Only the `needed` attributes must be there.

    The `target`, if given, is left in the table as it was spelled.
    """
    nominal = [attribute.name for attribute in attributes if not attribute.numeric]
    if target:
        nominal.append(target.name)

    def find_nominal(names: list[str]) -> set[int]:
        found = (find_name(name, names) for name in nominal)
        return {at for at in found if at is not None}

    table = read_source(source, options, find_nominal, [each.name for each in attributes])
    announce(table.notes)
    columns = {index: _coded(table, attributes[index], options) for index in needed}
    return Cases(table, columns, len(attributes))


def _coded(table: RawTable, attribute: Attribute, options: Options) -> CodedColumn:
    column = table.columns[position(attribute.name, table.names, table.name)]
    if isinstance(column, Numbers):
        refuse_words(table, attribute.name, column, may_be_nominal=False)
        return CodedColumn(column.numbers)
    if attribute.numeric:
        return CodedColumn(numbers_of(table, attribute.name, column), column.codes)
    codes = recode(column, attribute.values, options.keep_spelling)
    return CodedColumn(np.where(codes, codes, np.nan), column.codes)


def recode(cells: Cells, values: Sequence[Value], keep_spelling: bool) -> Ints:
    """The code, from 1, that each of the column's values has among `values`; 0 if missing."""

    def loose_key(value: Value) -> object:
        figure = number(value, "point")
        if abs(figure) < 1e15:  # a spreadsheet may have turned 01 into 1, or 1 into 1.0
            return figure
        return value if keep_spelling else value_key(value)

    exact = {str(value): code for code, value in enumerate(values, 1)}
    loose = {loose_key(value): code for code, value in enumerate(values, 1)}

    def code_of(value: Value) -> int:
        if str(value) in exact:
            return exact[str(value)]
        if value in MISSING:
            return 0
        return loose.get(loose_key(value), UNSEEN)

    return np.array([code_of(value) for value in cells.values])
