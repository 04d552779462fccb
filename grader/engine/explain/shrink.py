"""Making a failing table as small as it can be."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from grader.rules.measures import BY_GAIN, Criterion
from grader.rules.survey import OverBudget, needs_bonus
from grader.rules.tables import Attribute, Row, Table

BUDGET = 500  # calls, not seconds, so that reports repeat
WIDE = 6  # attributes


T = TypeVar("T", bound=Hashable)


def smallest(start: T, smaller: Callable[[T], Iterable[T]], fails: Callable[[T], bool]) -> T:
    """Take the first step to something `smaller` that still `fails`, while there is one."""
    tried: set[T] = set()

    def accepts(candidate: T) -> bool:
        if candidate in tried or len(tried) >= BUDGET:
            return False
        tried.add(candidate)
        return fails(candidate)

    while found := next(filter(accepts, smaller(start)), None):
        start = found
    return start


def fewer_rows(table: Table) -> Iterator[Table]:
    """The table without a run of its rows, the longest runs first."""
    size = len(table.rows) // 2
    while size:
        for start in range(0, len(table.rows), size):
            yield table._replace(rows=table.rows[:start] + table.rows[start + size :])
        size //= 2


def without_column(table: Table, column: int) -> Table:
    """The table without one attribute."""
    attributes = table.attributes[:column] + table.attributes[column + 1 :]
    rows = tuple(row[:column] + row[column + 1 :] for row in table.rows)
    return table._replace(attributes=attributes, rows=rows)


def shrink(
    table: Table,
    fails: Callable[[Table], bool],
    core: bool,
    keep: str = "",
    criterion: Criterion = BY_GAIN,
) -> Table:
    """Drop rows, attributes and declared values while the table still `fails`.

    A `core` table never becomes one that needs the bonus under the criterion. The attribute named
    `keep` stays.
    """
    tried: set[Table] = set()

    def accepts(candidate: Table) -> bool:
        # Listing a wide table's legal trees costs more than a call, so it waits for the call.
        wide = len(candidate.attributes) > WIDE
        if (
            candidate in tried
            or len(tried) >= BUDGET
            or (core and not wide and not _is_core(candidate, criterion))
        ):
            return False
        tried.add(candidate)
        return fails(candidate) and not (core and wide and not _is_core(candidate, criterion))

    table = table._replace(tests=(), name="")
    # With equal rows side by side, dropping either of two gives one table, tried once.
    tidy = table._replace(rows=tuple(sorted(table.rows, key=repr)))
    table = tidy if fails(tidy) else table
    while smaller := next(filter(accepts, _smaller(table, keep)), None):
        table = smaller
    return table


def _is_core(table: Table, criterion: Criterion) -> bool:
    try:
        return not needs_bonus(table, criterion)
    except OverBudget:
        return False


def _smaller(table: Table, keep: str) -> Iterator[Table]:
    """Every table one step smaller, the boldest steps first."""
    for column, attribute in enumerate(table.attributes):
        if attribute.name != keep:
            yield without_column(table, column)
    for column, (_, values) in enumerate(table.columns):
        for value in values:
            if rows := tuple(row for row in table.rows if row[column] != value):
                others = tuple(other for other in values if other != value)
                yield table._replace(rows=rows).declaring(column, others)
    for fewer in fewer_rows(table):
        yield fewer
        yield only_seen_values(fewer)


def only_seen_values(table: Table) -> Table:
    """The table without the declared values that no row has."""
    seen: list[Row] = list(zip(*table.rows, strict=True))
    *attributes, class_attr = (
        Attribute(name, tuple(value for value in values if value in present))
        for (name, values), present in zip(table.columns, map(set, seen), strict=True)
    )
    return Table(tuple(attributes), class_attr, table.rows)
