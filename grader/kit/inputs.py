"""Tables in the form that a student's functions receive."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from grader.rules.tables import FOLDER, Attribute, Row, Table, Value, read_table

if TYPE_CHECKING:  # the judging process never needs pyrsistent, which is slow to load
    from pyrsistent import PMap, PVector

Example: TypeAlias = "PMap[str, Any]"

# The worker cannot read FOLDER, so it is given the public tables here.
PROVIDED: dict[str, Table] = {}


class Test(NamedTuple):
    examples: PVector[Example]
    attributes: PVector[Attribute]
    class_attr: Attribute
    test_examples: PVector[Example]


def get_test(name: str) -> Test:
    """A named table, such as "weather"."""
    names = list(PROVIDED) or [f[:-5] for f in sorted(os.listdir(FOLDER)) if f.endswith(".toml")]
    if name not in names:
        raise ValueError(f"there is no table {name!r}; choose from {', '.join(names)}")
    return as_test(PROVIDED.get(name) or read_table(os.path.join(FOLDER, f"{name}.toml")))


def make_test(columns: Mapping[str, Sequence[Value]], rows: Iterable[Sequence[Value]]) -> Test:
    """A table of your own, from each column's declared values and the rows. The class is last.

    >>> make_test({"size": [1, 2], "big": ["no", "yes"]}, [[1, "no"]]).examples[0]["big"]
    'no'
    """
    *attributes, class_attr = (Attribute(*column) for column in columns.items())
    # Through JSON, as in grading, so that equal values are not the same object here either.
    copies = json.loads(json.dumps([list(row) for row in rows]))
    return as_test(Table(tuple(attributes), class_attr, tuple(map(tuple, copies))))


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
    *attributes, class_attr = (Attribute(n, tuple(v)) for n, v in (*test[1], test.class_attr))

    def rows(examples: Iterable[Example]) -> tuple[Row, ...]:
        return tuple(tuple(e[name] for name, _ in (*attributes, class_attr)) for e in examples)

    return Table(tuple(attributes), class_attr, rows(test.examples), rows(test.test_examples))
