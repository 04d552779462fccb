"""From a sheet to training data: each column gets its role, its type and its codes."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite
from os import PathLike
from typing import NamedTuple

import numpy as np

from grader.common.errors import Refusal
from grader.common.text import plural
from reference.arrays import Floats, Ints, frozen, narrow, run_starts
from reference.data.dataset import Attribute, Dataset, Scale, Value
from reference.data.names import likeness, listing, position, positions
from reference.data.numbers import as_numbers, number, stray
from reference.data.sheet import MISSING, Cells, Column, Numbers, Sheet
from reference.data.sources import Source, read_sheet
from reference.options import Options

MAX_CLASSES = 1000


class Roles(NamedTuple):
    """Positions of columns."""

    target: int
    group: int | None
    attributes: list[int]
    nominal: set[int]  # whatever they hold; the target and the group are among them


def roles_of(names: list[str], options: Options, group: str | None) -> Roles:
    named = [place for place, name in enumerate(names) if name]
    if not named:
        raise Refusal("No column has a name. The data needs a header.")
    ignored = positions(options.ignore, names, "--ignore")
    by = None if group is None else position(group, names, "--group")
    target = named[-1] if options.target is None else position(options.target, names, "--target")
    if target == by or target in ignored:
        option = "--group" if target == by else "--ignore"
        raise Refusal(f"{option} names the class, {names[target]!r}. Choose another with --target.")
    nominal = {target} if by is None else {target, by}
    attributes = [place for place in named if place not in nominal | ignored]
    nominal.update(
        named if "all" in options.nominal else positions(options.nominal, names, "--nominal")
    )
    return Roles(target, by, attributes, nominal)


def load(source: Source, options: Options, group: str | None = None) -> Dataset:
    sheet = read_sheet(source, options, lambda names: roles_of(names, options, group).nominal)
    roles = roles_of(sheet.names, options, group)
    if len(sheet.names) == 1 and isinstance(source, str | PathLike):
        raise Refusal(
            f"{sheet.name} has one column, {listing(sheet.names)}. It needs attributes and a "
            "class, separated by commas, semicolons or tabs."
        )
    _refuse_headerless(sheet, roles.target)
    sheet = _with_classes(sheet, roles.target)
    notes = [*sheet.notes]
    target, y = _nominal(sheet, roles.target, options, notes)
    if len(target.values) > MAX_CLASSES:
        raise Refusal(
            f"The class, {target.name!r}, has {len(target.values):,} values; the limit is "
            f"{MAX_CLASSES:,}. Name the right column with --target."
        )
    if _nearly_unique(target, sheet.rows) or len(target.values) == 1:
        values = plural(len(target.values), "value")
        notes.append(f"The class, {target.name!r}, has {values}. Is it the right --target?")
    declared = _cells(sheet, roles.target).declared
    groups = None if roles.group is None else _groups(sheet, roles.group, options, notes)
    columns = (sheet.columns[place] for place in roles.attributes)
    most = max((len(c.values) if isinstance(c, Cells) else sheet.rows for c in columns), default=0)
    table = np.empty((len(roles.attributes), sheet.rows), np.min_scalar_type(most))
    attributes, scales = [], []
    for line, place in enumerate(roles.attributes):
        attribute, table[line], scale = _attribute(sheet, place, roles, options, notes)
        sheet.columns[place] = Cells([], table[line])  # let go of the numbers as they were read
        attributes.append(attribute)
        scales.append(scale)
    return Dataset(
        sheet.name,
        tuple(attributes),
        target,
        frozen(table),
        tuple(scales),
        frozen(narrow(y - 1)),
        declared,
        groups,
        sheet.locate,
        tuple(notes),
    )


def _cells(sheet: Sheet, place: int) -> Cells:
    cells = sheet.columns[place]
    assert isinstance(cells, Cells)  # it was read verbatim
    return cells


def _refuse_headerless(sheet: Sheet, target: int) -> None:
    def is_value(name: str, column: Column) -> bool:
        listed = isinstance(column, Cells) and name in column.values
        return listed or isfinite(number(name, sheet.decimal))

    named_as_a_class = sheet.names[target] in _cells(sheet, target).values
    if named_as_a_class and all(map(is_value, sheet.names, sheet.columns)):
        raise Refusal(
            f"{sheet.name} has no header: {listing(sheet.names)} is a row like the others. "
            "Put the columns' names above it."
        )


def _with_classes(sheet: Sheet, target: int) -> Sheet:
    """Without the rows that have no class."""
    cells, name = _cells(sheet, target), sheet.names[target]
    known = np.array([value not in MISSING for value in cells.values])[cells.codes]
    if known.all():
        return sheet
    if not known.any():
        raise Refusal(f"{sheet.name}: the class, {name!r}, has no values. Name one with --target.")
    kept, (first,), locate = (
        np.flatnonzero(known),
        sheet.locate([int(known.argmin())]),
        sheet.locate,
    )

    def select(column: Column) -> Column:
        if isinstance(column, Cells):
            return column._replace(codes=column.codes[kept])
        strays = {int(np.searchsorted(kept, r)): t for r, t in column.strays.items() if known[r]}
        return Numbers(column.numbers[kept], strays)

    def locate_kept(rows: Sequence[int]) -> list[str]:
        return locate(kept[list(rows)].tolist())

    note = f"{sheet.name}: {plural(sheet.rows - len(kept), 'row')} without a class left out"
    return sheet._replace(
        columns=[*map(select, sheet.columns)],
        rows=len(kept),
        locate=locate_kept,
        notes=[*sheet.notes, f"{note}, the first on {first}."],
    )


def _attribute(
    sheet: Sheet, place: int, roles: Roles, options: Options, notes: list[str]
) -> tuple[Attribute, Ints, Scale]:
    """The attribute, each row's code, and the number that each code stands for."""
    name, column = sheet.names[place], sheet.columns[place]
    if isinstance(column, Numbers):
        for row, word in column.strays.items():
            raise stray(sheet, name, row, word, must=False)
        return Attribute(name, True), *_ranks(column.numbers)
    if place not in roles.nominal and not column.declared:
        numbers = as_numbers(sheet, name, column, must=False)
        if numbers is not None:
            ranks, scale = _ranks(numbers)
            return Attribute(name, True), ranks[column.codes], scale
    attribute, codes = _nominal(sheet, place, options, notes)
    if _nearly_unique(attribute, sheet.rows) and place not in roles.nominal:
        notes.append(
            f"{name!r} is read as nominal, with {len(attribute.values):,} values such as "
            f"{attribute.values[0]!r}. If it names the rows, --ignore it; if it holds numbers, "
            "remove their units."
        )
    return attribute, codes, Scale(np.arange(len(attribute.values)) + 1)


def _nearly_unique(attribute: Attribute, rows: int) -> bool:
    return len(attribute.values) > max(10, min(rows // 5, 1000))


def _ranks(numbers: Floats) -> tuple[Ints, Scale]:
    order = np.argsort(numbers)[: len(numbers) - np.isnan(numbers).sum()]
    ordered = numbers[order]
    starts = run_starts(ordered)
    ranks = np.zeros(len(numbers), np.min_scalar_type(len(starts)))
    counted = np.arange(1, len(starts) + 1, dtype=ranks.dtype)
    ranks[order] = np.repeat(counted, np.diff(starts, append=len(order)))
    return ranks, Scale.of(ordered[starts])


def _nominal(
    sheet: Sheet, place: int, options: Options, notes: list[str]
) -> tuple[Attribute, Ints]:
    cells, name = _cells(sheet, place), sheet.names[place]
    rows = np.bincount(cells.codes, minlength=len(cells.values)).tolist()
    spellings: dict[object, list[int]] = {}
    for code, value in enumerate(cells.values):
        if value not in MISSING and (rows[code] or cells.declared):
            key = code if options.keep_spelling or cells.declared else likeness(value)
            spellings.setdefault(key, []).append(code)
    values: list[Value] = []
    recoded, merged = [0] * len(rows), []
    for codes in spellings.values():
        values.append(cells.values[max(codes, key=rows.__getitem__)])
        for code in codes:
            recoded[code] = len(values)
        if len(codes) > 1:
            merged.append(codes)
    if merged:
        notes.append(
            f"In {name!r}, {listing(cells.values[code] for code in merged[0])} are taken as one "
            "value. Use --keep-spelling if they are not."
        )
    return Attribute(name, False, tuple(values)), narrow(np.array(recoded))[cells.codes]


def _groups(sheet: Sheet, place: int, options: Options, notes: list[str]) -> Ints:
    attribute, codes = _nominal(sheet, place, options, notes)
    if not codes.all():
        (where,) = sheet.locate([int(codes.argmin())])
        raise Refusal(
            f"{sheet.name}, {where}: the group, {attribute.name!r}, is missing. Fill it in."
        )
    return frozen(np.unique(codes, return_inverse=True)[1])
