"""The starter as a course hands it out: it names no table that its students lack."""

from __future__ import annotations

import ast
from pathlib import Path

from grader.engine.rubric import Rubric


def starter(rubric: Rubric) -> str:
    """The homework's starter, for the rubric's public tables."""
    source = Path(rubric.homework.starter).read_text(encoding="utf-8")
    public = [table.name for table in rubric.public]
    missing = [f'"{name}"' for name in rubric.homework.tables if name not in public]
    # A table that needs the bonus would fail a student who has left that out.
    others = [table.name for table in rubric.public if not table.needs_bonus]
    lines = source.split("\n")
    for statement in reversed(ast.parse(source).body):  # so that line numbers stay right
        span = slice(statement.lineno - 1, statement.end_lineno)
        text = "\n".join(lines[span])
        if isinstance(statement, ast.FunctionDef):
            lines[span] = [_without_examples_on(missing, text)]
        elif isinstance(statement, ast.If):  # what running the file does
            lines[span] = [_on_another_table(missing, text, others)]
    return "\n".join(lines).rstrip() + "\n"


def _without_examples_on(missing: list[str], function: str) -> str:
    """A docstring's examples show one table's results, so no other table can take its place."""
    start, end = function.find(">>>"), function.rfind('"""')
    if start < 0 or not any(name in function[start:end] for name in missing):
        return function
    return f"{function[:start].rstrip()}\n    {function[end:]}"


def _on_another_table(missing: list[str], block: str, others: list[str]) -> str:
    for name in missing:
        if name in block and not others:
            return ""
        if name in block:
            block = block.replace(name, repr(others[0]))
    return block
