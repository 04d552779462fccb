"""Writing a table in the format that `grader.rules.tables` reads."""

from __future__ import annotations

import re
from collections.abc import Iterable

from grader.rules.tables import FORMAT, Table, Value


def table_text(table: Table) -> str:
    """One row to a line, as the named tables are written."""
    lines = [f"format = {FORMAT}", *["needs_bonus = true"] * table.needs_bonus]
    for key, rows in (("examples", table.rows), ("tests", table.tests)):
        lines += ["", f"{key} = [", *(f"    {_array(row)}," for row in rows), "]"] * bool(rows)
    for section, columns in (("attributes", table.attributes), ("class", (table.class_attr,))):
        lines += ["", f"[{section}]"]
        for name, values in columns:
            key = name if re.fullmatch(r"[\w-]+", name, re.ASCII) else _literal(name)
            lines.append(f"{key} = {_array(values)}")
    return "\n".join(lines) + "\n"


def _array(values: Iterable[Value]) -> str:
    return f"[{', '.join(map(_literal, values))}]"


def _literal(value: Value) -> str:
    if isinstance(value, int):
        return str(value)
    letters = (c if c.isprintable() and c not in '"\\' else f"\\U{ord(c):08X}" for c in value)
    return f'"{"".join(letters)}"'
