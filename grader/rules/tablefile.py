"""Writing a table in the format that `grader.rules.tables` reads."""

from __future__ import annotations

import re

import tomli_w

from grader.rules.tables import FORMAT, MISSING, NUMBER, Row, Table, Value

# tomli_w gives every value a line of its own. This finds such a list, if it holds no lists.
LIST_OF_VALUES = re.compile(r"\[\n((?: +[^\[\] ].*,\n)+) *\]")


def table_text(table: Table) -> str:
    """The table as TOML, with one row to a line, as the named tables are written."""
    document: dict[str, object] = {"format": FORMAT}
    if table.needs_bonus:
        document["needs_bonus"] = True
    document["examples"] = _written(table.rows)
    if table.tests:
        document["tests"] = _written(table.tests)
    document["attributes"] = {name: list(values) or NUMBER for name, values in table.attributes}
    document["class"] = {table.class_attr.name: list(table.class_attr.values)}
    return LIST_OF_VALUES.sub(_on_one_line, tomli_w.dumps(document))


def _written(rows: tuple[Row, ...]) -> list[list[Value]]:
    return [[MISSING if value is None else value for value in row] for row in rows]


def _on_one_line(values: re.Match[str]) -> str:
    lines = values[1].removesuffix(",\n").split("\n")
    return f"[{' '.join(line.lstrip(' ') for line in lines)}]"
