"""A statement in the wrong place: indented too much or too little, or outside its loop."""

from __future__ import annotations

import ast
from itertools import pairwise

from grader.engine.lines.candidates import CHANGE, Editor

BLOCKS = (ast.For, ast.While, ast.If)


def move_statements(edit: Editor, node: ast.stmt) -> None:
    """Add the candidates that move one of the statements directly inside this one."""
    if not isinstance(node, (ast.FunctionDef, *BLOCKS)):
        return
    code = edit.run.code
    if isinstance(node, BLOCKS) and len(node.body) > 1 and not node.orelse:
        _indent(edit, node.body[-1], code.indent_of(node))
    for first, second in pairwise(node.body):
        if isinstance(first, BLOCKS) and not first.orelse:
            _indent(edit, second, code.indent_of(first.body[0]))
    for at, loop in enumerate(node.body):
        if isinstance(loop, ast.For | ast.While):
            for before in node.body[:at]:  # such as a count that each round should start anew
                if isinstance(before, ast.Assign):
                    start, _ = code.span(loop.body[0])
                    again = f"{edit.text(before)}\n{code.indent_of(loop.body[0])}"
                    edit.change([((start, start), again)], CHANGE, "statement", before.lineno)
            first = loop.body[0]
            if isinstance(first, ast.Assign) and len(loop.body) > 1:  # or one that it should not
                start, _ = code.span(loop)
                once = f"{edit.text(first)}\n{code.indent_of(loop)}"
                changes = [((start, start), once), (code.span(first), "pass")]
                edit.change(changes, CHANGE, "statement", first.lineno)


def _indent(edit: Editor, statement: ast.stmt, indent: str) -> None:
    if statement.lineno == statement.end_lineno:
        start, _ = edit.run.code.span(statement)
        margin = (start - statement.col_offset, start)
        edit.change([(margin, indent)], CHANGE, "statement", statement.lineno)
