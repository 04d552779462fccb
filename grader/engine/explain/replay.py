"""The lines of Python that repeat a failing call."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from grader.rules.tables import Table


def table_lines(table: Table) -> list[str]:
    """Python that makes this table, under the name `test`."""
    lines = ["test = make_test({"]
    lines += [f"    {name!r}: {list(values)!r}," for name, values in table.columns]
    lines.append("}, [")
    for row, same in groupby(table.rows):
        copies = len(list(same))
        lines.append(f"    {list(row)!r}," if copies == 1 else f"    *[{list(row)!r}] * {copies},")
    return [*lines, "])"]


def as_snippet(from_kit: Sequence[str], lines: Sequence[str]) -> str:
    """Under the guard that grading skips, so that it is safe to leave in the file."""
    body = [f"from grader.kit import {', '.join(from_kit)}", *lines]
    return "\n".join(['if __name__ == "__main__":', *(f"    {line}" for line in body)])
