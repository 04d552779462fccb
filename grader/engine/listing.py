"""The student's file as text and syntax. It is read here, never run."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator

from grader.common.text import clip, printable


class Listing:
    def __init__(self, source: str) -> None:
        self.source = source
        try:
            with warnings.catch_warnings(action="ignore"):
                body = ast.parse(source).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            body = []
        # The code that grading runs: without the block under `if __name__ == "__main__"`.
        self.module = ast.Module([part for statement in body for part in _graded(statement)], [])
        self.nodes = list(ast.walk(self.module))

    def definition(self, name: str) -> ast.stmt | None:
        """The last top-level statement that gives this name its value."""
        return next((s for s in reversed(self.module.body) if name in _defined(s)), None)

    def line_of(self, name: str) -> int:
        return statement.lineno if (statement := self.definition(name)) else 0

    def quote(self, *numbers: int) -> tuple[tuple[int, str], ...]:
        lines = self.source.split("\n")
        return tuple(
            (number, printable(clip(lines[number - 1].strip(), 200)))
            for number in dict.fromkeys(numbers)
            if 0 < number <= len(lines)
        )


def _graded(statement: ast.stmt) -> list[ast.stmt]:
    match statement:
        case ast.If(test=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            sides = {
                getattr(side, "id", None) or getattr(side, "value", None) for side in (left, right)
            }
            if sides == {"__name__", "__main__"}:
                return statement.orelse
    return [statement]


def _defined(statement: ast.stmt) -> Iterator[str]:
    match statement:
        case (
            ast.FunctionDef(name=name)
            | ast.Assign(targets=[ast.Name(id=name)])
            | ast.AnnAssign(target=ast.Name(id=name))
        ):
            yield name
