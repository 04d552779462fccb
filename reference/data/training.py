"""From a raw table to training data: each column gets its role, its type and its codes."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike

import numpy as np

from grader.common.errors import Refusal
from grader.common.text import clip, plural
from grader.rules.tables import Table
from reference.arrays import Floats, Ints, frozen, narrow
from reference.data.dataset import Attribute, Dataset, Scale, Value, rank_numbers
from reference.data.names import listing, value_key
from reference.data.numbers import have_one_unit, numbers_or_none, refuse_words
from reference.data.raw import MISSING, Cells, Numbers, RawTable
from reference.data.roles import Roles, roles_of
from reference.data.rownames import ID_NAME, names_the_rows
from reference.data.sources import Source, read_source, with_toml_read
from reference.options import Options

MAX_CLASSES = 1000
SMALL_NUMBER = 12  # whole numbers from 0 to this are often codes for values


def load(source: Source, options: Options, group: str | None = None) -> Dataset:
    """The source's rows, ready to learn from. `group` names a column that divides the folds."""
    source = with_toml_read(source)
    if isinstance(source, Table) and options.target is None:
        options = options._replace(target=source.class_attr.name)
    table = read_source(source, options, lambda names: roles_of(names, options, group).nominal)
    roles = roles_of(table.names, options, group)
    if len(table.names) == 1 and isinstance(source, str | PathLike):
        raise Refusal(
            f"{table.name} has one column, {listing(table.names)}. It needs attributes and a "
            "class, separated by commas, semicolons, tabs or spaces."
        )
    return _Encoder(_with_classes(table, roles.target), roles, options).dataset()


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


def _are_small_whole_numbers(numbers: Floats) -> bool:
    known = numbers[~np.isnan(numbers)]
    return len(known) > 1 and bool(
        ((known >= 0) & (known <= SMALL_NUMBER) & (known % 1 == 0)).all()
    )


class _Encoder:
    """Codes the columns one by one, and collects what it had to assume."""

    def __init__(self, table: RawTable, roles: Roles, options: Options) -> None:
        self.table, self.roles, self.options = table, roles, options
        self.notes = list(table.notes)
        self.small_numbers: list[str] = []

    def dataset(self) -> Dataset:
        table, roles = self.table, self.roles
        target, y = self._target()
        groups = None if roles.group is None else self._groups(roles.group)
        columns = self._attribute_columns()
        most_values = max(map(self._most_values, columns), default=0)
        codes = np.empty((len(columns), table.rows), np.min_scalar_type(most_values))
        attributes, scales = [], []
        for index, at in enumerate(columns):
            attribute, codes[index], scale = self._attribute(at)
            table.columns[at] = Cells([], codes[index])  # let go of the numbers as they were read
            attributes.append(attribute)
            scales.append(scale)
        if self.small_numbers:
            self.notes.append(
                f"Read as numbers, though they hold only small whole ones: "
                f"{listing(self.small_numbers)}. If those are codes for values, use --nominal "
                "COLUMN or --nominal all."
            )
        not_used = set(range(len(table.names))) - {*columns, roles.target, roles.group}
        return Dataset(
            name=table.name,
            attributes=tuple(attributes),
            target=target,
            codes=frozen(codes),
            scales=tuple(scales),
            y=y,
            classes_declared=table.cells(roles.target).declared,
            groups=groups,
            group_name=None if roles.group is None else table.names[roles.group],
            left_out=tuple(table.names[at] for at in sorted(not_used)),
            locate=table.locate,
            notes=tuple(self.notes),
        )

    def _attribute_columns(self) -> list[int]:
        """The attributes' positions, without those of columns that only name the rows."""
        columns = list(self.roles.attributes)
        for at in self.roles.attributes:
            if at in self.roles.kept or len(columns) == 1:
                continue
            name, certainty = self.table.names[at], names_the_rows(self.table, at)
            if certainty == "yes":
                columns.remove(at)
                self.notes.append(
                    f"{name!r} seems only to number or name the rows, so it is left out. If it is "
                    f"an attribute, use --keep {name!r}."
                )
            elif certainty == "perhaps":
                self.notes.append(
                    f"{name!r} differs from row to row. If it only numbers or names them, use "
                    f"--ignore {name!r}."
                )
        return columns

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
        is_guess = self.options.target is None
        if is_guess and ID_NAME.search(target.name) and len(target.values) == self.table.rows > 2:
            raise Refusal(
                f"The last column, {target.name!r}, only names the rows. Name the class with "
                "--target."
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
                if _are_small_whole_numbers(numbers):
                    self.small_numbers.append(name)
                ranks, scale = rank_numbers(numbers)
                return Attribute(name, True), ranks[column.codes], scale
        attribute, codes = self._nominal(at)
        if at not in self.roles.nominal and at not in self.roles.kept and not column.declared:
            self._note_odd_values(attribute)
        return attribute, codes, Scale(np.arange(len(attribute.values)) + 1)

    def _note_odd_values(self, attribute: Attribute) -> None:
        count = len(attribute.values)
        if count > 2 and have_one_unit(attribute.values):
            advice = "If they are numbers, remove their unit."
        elif self._has_many_values(attribute):
            advice = "If it names the rows, --ignore it."
        else:
            return
        self.notes.append(
            f"{attribute.name!r} is read as nominal, with {count:,} values such as "
            f"{clip(str(attribute.values[0]), 60)!r}. {advice}"
        )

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
