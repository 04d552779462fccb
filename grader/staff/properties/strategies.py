"""Hypothesis strategies for tables."""

from __future__ import annotations

from itertools import product

from hypothesis import strategies as st

from grader.engine.explain.shrink import only_seen_values
from grader.homeworks.id3.variants import VARIANTS
from grader.rules.survey import needs_bonus
from grader.rules.tables import Attribute, Row, Table, Value

SHARED = ("yes", "no", "maybe", "never")


@st.composite
def tables(
    draw: st.DrawFn, min_attributes: int = 1, max_attributes: int = 3, max_rows: int = 16
) -> Table:
    """Any table: rows may repeat or contradict, and declared values may occur in none.

    Values are a column's own words, words that columns share, or integers from 0.
    """
    count = draw(st.integers(min_attributes, max_attributes))
    attributes = [_column(draw, f"a{number}", 3, 2) for number in range(count)]
    columns = (*attributes, _column(draw, "class", 4, 1))
    row = st.tuples(*(st.sampled_from(column.values) for column in columns))
    rows = draw(st.lists(row, min_size=1, max_size=max_rows))
    return Table(columns[:-1], columns[-1], tuple(rows))


def _column(draw: st.DrawFn, name: str, most: int, last_style: int) -> Attribute:
    size, style = draw(st.integers(1, most)), draw(st.integers(0, last_style))
    styles: list[tuple[Value, ...]] = [tuple(f"{name}{c}" for c in "pqrs"), SHARED, (0, 1, 2, 3)]
    return Attribute(name, styles[style][:size])


@st.composite
def core_tables(
    draw: st.DrawFn,
    min_attributes: int = 1,
    max_attributes: int = 3,
    max_rows: int = 16,
    criterion: str = "gain",
) -> Table:
    """A table on which no legal tree needs a special leaf. Rows are added if that takes more."""
    by = VARIANTS[criterion].criterion
    table = draw(tables(min_attributes, max_attributes, max_rows))
    classes = {row[:-1]: row[-1] for row in reversed(table.rows)}
    table = table._replace(rows=tuple((*row[:-1], classes[row[:-1]]) for row in table.rows))
    if needs_bonus(table, by):
        table = only_seen_values(table)
    if not needs_bonus(table, by):
        return table
    missing = [c for c in product(*(a.values for a in table.attributes)) if c not in classes]
    added: list[Row] = [(*cell, draw(st.sampled_from(table.class_attr.values))) for cell in missing]
    return table._replace(rows=(*table.rows, *added))
