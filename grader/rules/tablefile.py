"""Writing a table in the format that `grader.rules.tables` reads."""

from __future__ import annotations

import re

import tomli_w

from grader.rules.tables import FORMAT, Table

# tomli_w gives every value a line of its own. This finds such a list, if it holds no lists.
LIST_OF_VALUES = re.compile(r"\[\n((?: +[^\[\] ].*,\n)+) *\]")


def table_text(table: Table) -> str:
    """The table as TOML, with one row to a line, as the named tables are written."""
    document: dict[str, object] = {"format": FORMAT}
    if table.needs_bonus:
        document["needs_bonus"] = True
    document["examples"] = table.rows
    if table.tests:
        document["tests"] = table.tests
    document["attributes"] = {name: list(values) for name, values in table.attributes}
    document["class"] = {table.class_attr.name: list(table.class_attr.values)}
    return LIST_OF_VALUES.sub(_on_one_line, tomli_w.dumps(document))


def _on_one_line(values: re.Match[str]) -> str:
    lines = values[1].removesuffix(",\n").split("\n")
    return f"[{' '.join(line.lstrip(' ') for line in lines)}]"
