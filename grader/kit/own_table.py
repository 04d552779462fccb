"""A table of a student's own, from the forms in which they might write it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from grader.rules.tables import Attribute, Row, Table

EXAMPLE = 'make_test(["size", "buy"], [["big", "yes"], ["small", "no"]])'

Declared = dict[str, list[Any]]  # each column's values; none where the rows decide them


def own_table(columns: Iterable[Any], rows: Iterable[Any] | None) -> Table:
    """The table that `make_test` describes. A ValueError says what to change."""
    if rows is None:
        rows = list(columns)
        if not rows or not isinstance(rows[0], dict):
            raise ValueError(f"give the columns and then the rows, as in {EXAMPLE}")
        columns = list(rows[0])
    declared = _declared(columns)
    cells = [_cells(row, number, declared) for number, row in enumerate(rows, 1)]
    *attributes, class_attr = (
        Attribute(name, values or _seen(row[position] for row in cells))
        for position, (name, values) in enumerate(declared.items())
    )
    # Through JSON, as in grading, so that equal values are not the same object here either.
    copies = json.loads(json.dumps(cells))
    return Table(tuple(attributes), class_attr, tuple(map(tuple, copies)))


def _declared(columns: Iterable[Any]) -> Declared:
    from pyrsistent import PMap, PSet  # the judging process never needs them

    if isinstance(columns, PMap | PSet | set | frozenset):
        raise ValueError(
            "the class is the last column, and a set or a pmap has no order; use a list or a dict"
        )
    if isinstance(columns, str):
        columns = columns.replace(",", " ").split()
    declared: Declared = {}
    for column in columns.items() if isinstance(columns, Mapping) else columns:
        name, values = _column(column)
        if name in declared:
            raise ValueError(f"two columns are called {name!r}; rename one")
        declared[name] = values
    if not declared:
        raise ValueError(f"name the columns, with the class last, as in {EXAMPLE}")
    return declared


def _column(column: object) -> tuple[str, list[Any]]:
    match column:
        case str(name) | (str(name), None):
            return name, []
        case (str(name), Iterable() as values) if not isinstance(values, str):
            return name, list(dict.fromkeys(values))
    raise ValueError(
        f"{column!r} is not a column; give a name, or a name and the list of its values, and put "
        f"the rows second, as in {EXAMPLE}"
    )


def _cells(row: Any, number: int, declared: Declared) -> Row:
    """One row's values, in the order of the columns."""
    if isinstance(row, Mapping):
        if missing := [name for name in declared if name not in row]:
            raise ValueError(f"row {number} has no {missing[0]!r}; it has {list(row)}")
        row = [row[name] for name in declared]
    if isinstance(row, str) or not isinstance(row, Sequence):
        raise ValueError(f"row {number} is {row!r}; write each row as a list or a dict")
    if len(row) != len(declared):
        raise ValueError(f"row {number} is {row!r}; give one value for each of {list(declared)}")
    for value, (name, values) in zip(row, declared.items(), strict=True):
        if not isinstance(value, str | int | float | None):
            raise ValueError(f"row {number}: {name} is {value!r}; give a string or a number")
        if values and value is not None and value not in values:
            raise ValueError(f"row {number}: {name} is {value!r}, which is not one of {values}")
    return tuple(row)


def _seen(values: Iterable[Any]) -> list[Any]:
    """Each value once. None stands for a missing one."""
    return [value for value in dict.fromkeys(values) if value is not None]
