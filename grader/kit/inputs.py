"""Tables in the form that a student's functions receive."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from grader.kit.own_table import own_table
from grader.rules.tables import FOLDER, Attribute, Row, Table, read_table

if TYPE_CHECKING:  # the judging process never needs pyrsistent, which is slow to load
    from pyrsistent import PMap, PVector

Example: TypeAlias = "PMap[str, Any]"

# The worker cannot read FOLDER, so it is given the public tables here.
PROVIDED: dict[str, Table] = {}


class Test(NamedTuple):
    """A table: the three arguments of a builder, and further rows to classify."""

    examples: PVector[Example]
    attributes: PVector[Attribute]
    class_attr: Attribute
    test_examples: PVector[Example]


# A table's name, a Test, rows as dicts, or the pair (columns, rows).
AnyTable: TypeAlias = str | Test | Iterable[Any]


def get_test(name: AnyTable) -> Test:
    """A named table, such as "weather". A table of your own is given back as a Test."""
    match name:
        case Test():
            return name
        case str():
            return as_test(_named_table(name))
        case (columns, [*rows]) if not any(isinstance(row, str | int | float) for row in rows):
            return make_test(columns, rows)
        case Iterable():
            return make_test(name)
    raise ValueError(f"{name!r} is not a table; give a table's name, or what make_test returns")


def _named_table(name: str) -> Table:
    names = list(PROVIDED) or [f[:-5] for f in sorted(os.listdir(FOLDER)) if f.endswith(".toml")]
    if name not in names:
        raise ValueError(f"there is no table {name!r}; choose from {', '.join(names)}")
    return PROVIDED.get(name) or read_table(os.path.join(FOLDER, f"{name}.toml"))


def make_test(columns: Iterable[Any], rows: Iterable[Any] | None = None) -> Test:
    """A table of your own. The class is the last column, and None is a missing value.

    `columns` lists the names, or maps each name to its declared values. A row is a list or a
    mapping. Rows that are dicts need no `columns`.

    >>> make_test({"size": [1, 2], "big": ["no", "yes"]}, [[1, "no"]]).examples[0]["big"]
    'no'
    >>> make_test([{"size": 1, "big": "no"}, {"size": 2, "big": "yes"}]).class_attr
    Attribute(name='big', values=pvector(['no', 'yes']))
    """
    return as_test(own_table(columns, rows))


def as_test(table: Table) -> Test:
    """A table in the form that a student's functions receive."""
    from pyrsistent import pvector

    *attributes, class_attr = (Attribute(name, pvector(values)) for name, values in table.columns)
    examples, tests = as_examples(table.names, table.rows), as_examples(table.names, table.tests)
    return Test(examples, pvector(attributes), class_attr, tests)


def as_examples(names: Sequence[str], rows: Sequence[Row]) -> PVector[Example]:
    """Each row as a mapping from these names to its values."""
    from pyrsistent import pmap, pvector

    examples = {row: pmap(dict(zip(names, row, strict=True))) for row in dict.fromkeys(rows)}
    return pvector([examples[row] for row in rows])


def as_table(test: Test) -> Table:
    """The reverse of `as_test`."""
    *attributes, class_attr = (Attribute(n, tuple(v)) for n, v in (*test[1], test.class_attr))

    def rows(examples: Iterable[Example]) -> tuple[Row, ...]:
        return tuple(tuple(e[name] for name, _ in (*attributes, class_attr)) for e in examples)

    return Table(tuple(attributes), class_attr, rows(test.examples), rows(test.test_examples))
