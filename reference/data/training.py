"""From a raw table to training data: each column gets its role, its type and its codes."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite
from os import PathLike

import numpy as np

from grader.common.errors import Refusal
from grader.common.text import plural
from reference.arrays import Ints, frozen, narrow
from reference.data.dataset import Attribute, Dataset, Scale, Value, rank_numbers
from reference.data.names import listing, value_key
from reference.data.numbers import number, numbers_or_none, refuse_words
from reference.data.raw import MISSING, Cells, Column, Numbers, RawTable
from reference.data.roles import Roles, roles_of
from reference.data.sources import Source, read_source
from reference.options import Options

MAX_CLASSES = 1000


def load(source: Source, options: Options, group: str | None = None) -> Dataset:
    """The source's rows, ready to learn from. `group` names a column that divides the folds."""
    table = read_source(source, options, lambda names: roles_of(names, options, group).nominal)
    roles = roles_of(table.names, options, group)
    if len(table.names) == 1 and isinstance(source, str | PathLike):
        raise Refusal(
            f"{table.name} has one column, {listing(table.names)}. It needs attributes and a "
            "class, separated by commas, semicolons or tabs."
        )
    _refuse_headerless(table, roles.target)
    return _Encoder(_with_classes(table, roles.target), roles, options).dataset()


def _refuse_headerless(table: RawTable, target: int) -> None:
    def is_value(name: str, column: Column) -> bool:
        listed = isinstance(column, Cells) and name in column.values
        return listed or isfinite(number(name, table.decimal))

    named_as_a_class = table.names[target] in table.cells(target).values
    if named_as_a_class and all(map(is_value, table.names, table.columns)):
        raise Refusal(
            f"{table.name} has no header: {listing(table.names)} is a row like the others. "
            "Put the columns' names above it."
        )


def _with_classes(table: RawTable, target: int) -> RawTable:
    """Without the rows that have no class."""
    cells, name = table.cells(target), table.names[target]
    known = np.array([value not in MISSING for value in cells.values])[cells.codes]
    if known.all():
        return table
    if not known.any():
        raise Refusal(f"{table.name}: the class, {name!r}, has no values. Name one with --target.")
    kept, locate = np.flatnonzero(known), table.locate

    def locate_kept(rows: Sequence[int]) -> list[str]:
        return locate(kept[list(rows)].tolist())

    note = (
        f"{table.name}: {plural(table.rows - len(kept), 'row')} without a class left out, "
        f"the first on {locate([int(known.argmin())])[0]}."
    )
    columns = [column.select(known) for column in table.columns]
    return table._replace(columns=columns, rows=len(kept), locate=locate_kept).with_note(note)


class _Encoder:
    """Codes the columns one by one, and collects what it had to assume."""

    def __init__(self, table: RawTable, roles: Roles, options: Options) -> None:
        self.table, self.roles, self.options = table, roles, options
        self.notes = list(table.notes)

    def dataset(self) -> Dataset:
        table, roles = self.table, self.roles
        target, y = self._target()
        groups = None if roles.group is None else self._groups(roles.group)
        most_values = max(map(self._most_values, roles.attributes), default=0)
        codes = np.empty((len(roles.attributes), table.rows), np.min_scalar_type(most_values))
        attributes, scales = [], []
        for index, at in enumerate(roles.attributes):
            attribute, codes[index], scale = self._attribute(at)
            table.columns[at] = Cells([], codes[index])  # let go of the numbers as they were read
            attributes.append(attribute)
            scales.append(scale)
        return Dataset(
            name=table.name,
            attributes=tuple(attributes),
            target=target,
            codes=frozen(codes),
            scales=tuple(scales),
            y=y,
            classes_declared=table.cells(roles.target).declared,
            groups=groups,
            locate=table.locate,
            notes=tuple(self.notes),
        )

    def _most_values(self, at: int) -> int:
        column = self.table.columns[at]
        return len(column.values) if isinstance(column, Cells) else self.table.rows

    def _target(self) -> tuple[Attribute, Ints]:
        target, codes = self._nominal(self.roles.target)
        if len(target.values) > MAX_CLASSES:
            raise Refusal(
                f"The class, {target.name!r}, has {len(target.values):,} values; the limit is "
                f"{MAX_CLASSES:,}. Name the right column with --target."
            )
        if self._has_many_values(target) or len(target.values) == 1:
            values = plural(len(target.values), "value")
            self.notes.append(
                f"The class, {target.name!r}, has {values}. Is it the right --target?"
            )
        return target, frozen(narrow(codes - 1))

    def _groups(self, at: int) -> Ints:
        attribute, codes = self._nominal(at)
        if not codes.all():
            where = self.table.where(int(codes.argmin()))
            raise Refusal(f"{where}: the group, {attribute.name!r}, is missing. Fill it in.")
        return frozen(np.unique(codes, return_inverse=True)[1])

    def _attribute(self, at: int) -> tuple[Attribute, Ints, Scale]:
        """The attribute, each row's code, and the number that each code stands for."""
        name, column = self.table.names[at], self.table.columns[at]
        if isinstance(column, Numbers):
            refuse_words(self.table, name, column, may_be_nominal=True)
            return Attribute(name, True), *rank_numbers(column.numbers)
        if at not in self.roles.nominal and not column.declared:
            numbers = numbers_or_none(self.table, name, column)
            if numbers is not None:
                ranks, scale = rank_numbers(numbers)
                return Attribute(name, True), ranks[column.codes], scale
        attribute, codes = self._nominal(at)
        if self._has_many_values(attribute) and at not in self.roles.nominal:
            self.notes.append(
                f"{name!r} is read as nominal, with {len(attribute.values):,} values such as "
                f"{attribute.values[0]!r}. If it names the rows, --ignore it; if it holds numbers, "
                "remove their units."
            )
        return attribute, codes, Scale(np.arange(len(attribute.values)) + 1)

    def _has_many_values(self, attribute: Attribute) -> bool:
        return len(attribute.values) > max(10, min(self.table.rows // 5, 1000))

    def _nominal(self, at: int) -> tuple[Attribute, Ints]:
        """Of several spellings of one value, the commonest stands for all."""
        cells, name = self.table.cells(at), self.table.names[at]
        rows = np.bincount(cells.codes, minlength=len(cells.values)).tolist()
        exact = self.options.keep_spelling or cells.declared
        spellings: dict[object, list[int]] = {}
        for code, value in enumerate(cells.values):
            if value not in MISSING and (rows[code] or cells.declared):
                spellings.setdefault(code if exact else value_key(value), []).append(code)
        values: list[Value] = []
        new_codes = [0] * len(rows)
        for codes in spellings.values():
            values.append(cells.values[max(codes, key=rows.__getitem__)])
            for code in codes:
                new_codes[code] = len(values)
        merged = [codes for codes in spellings.values() if len(codes) > 1]
        if merged:
            self.notes.append(
                f"In {name!r}, {listing(cells.values[code] for code in merged[0])} are taken as "
                "one value. Use --keep-spelling if they are not."
            )
        return Attribute(name, False, tuple(values)), narrow(np.array(new_codes))[cells.codes]
