"""Changes to a table that each take away one thing that could trip a solution."""

from __future__ import annotations

from collections.abc import Callable

from grader.engine.explain.shrink import only_seen_values
from grader.rules.tables import Attribute, Table, Value


def only_seen_classes(table: Table) -> Table:
    """Every declared class occurs in some row."""
    return table._replace(class_attr=only_seen_values(table).class_attr)


def only_seen_attribute_values(table: Table) -> Table:
    """Every declared value of an attribute occurs in some row."""
    return table._replace(attributes=only_seen_values(table).attributes)


def without_zero(table: Table) -> Table:
    """No value is 0, which Python takes for false."""
    return _renamed(table, lambda column, value: 99 if value == 0 else value)


def only_strings(table: Table) -> Table:
    """No value is an integer."""
    return _renamed(table, lambda column, value: str(value))


def without_shared_values(table: Table) -> Table:
    """No two columns have a value in common."""
    values = _every_value(table)
    if len(set(values)) == len(values):
        return table
    return _renamed(table, lambda column, value: f"{column}:{value}")


def single_letters(step: int, table: Table) -> Table:
    """Python keeps one object for each single letter, so that even `is` works on them."""
    values = list(dict.fromkeys(_every_value(table)))[::step]
    return _renamed(table, lambda column, value: chr(ord("A") + values.index(value)))


def two_classes(table: Table) -> Table:
    """There are just two classes."""
    return _dealt_into(table, len(table.attributes), _first_two(table.class_attr))


def two_values(table: Table) -> Table:
    """Each attribute has just two values."""
    for column, attribute in enumerate(table.attributes):
        table = _dealt_into(table, column, _first_two(attribute))
    return table


def with_class_of(other: Table, table: Table) -> Table:
    """The class has the name and the first two values of the other table's."""
    dealt = _dealt_into(table, len(table.attributes), _first_two(other.class_attr))
    return dealt._replace(class_attr=other.class_attr)


def _renamed(table: Table, rename: Callable[[int, Value], Value]) -> Table:
    """`rename` gets a column's position and one of its values."""
    *attributes, class_attr = (
        Attribute(name, tuple(dict.fromkeys(rename(column, value) for value in values)))
        for column, (name, values) in enumerate(table.columns)
    )
    rows = [tuple(rename(column, value) for column, value in enumerate(row)) for row in table.rows]
    return Table(tuple(attributes), class_attr, tuple(rows))


def _every_value(table: Table) -> list[Value]:
    return [value for _, values in table.columns for value in values]


def _first_two(attribute: Attribute) -> tuple[Value, ...]:
    return (*attribute.values, "other")[:2]


def _dealt_into(table: Table, column: int, pair: tuple[Value, ...]) -> Table:
    """The column's values become the first and the second of the pair, by turns."""
    values = table.columns[column].values

    def deal(position: int, value: Value) -> Value:
        return pair[values.index(value) % 2] if position == column else value

    return _renamed(table, deal).declaring(column, pair)
