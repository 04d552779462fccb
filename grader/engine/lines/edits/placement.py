"""A statement in the wrong place: indented too much or too little, or outside its loop."""

from __future__ import annotations

import ast
from itertools import pairwise

from grader.engine.lines.candidates import CHANGE, REWRITE
from grader.engine.lines.edits.editor import Editor

BLOCKS = (ast.For, ast.While, ast.If)
NEARBY = 8  # statements before a loop that may belong inside it
SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr)


def move_statements(edit: Editor, node: ast.stmt) -> None:
    """Add the candidates that move one of the statements directly inside this one."""
    if not isinstance(node, (ast.FunctionDef, *BLOCKS)):
        return
    code = edit.run.code
    if isinstance(node, BLOCKS) and len(_last_block(node)) > 1:
        _indent(edit, _last_block(node)[-1], code.indent_of(node))
    if isinstance(node, ast.FunctionDef) and edit.site.functions and len(node.body) > 1:
        _indent(edit, node.body[-1], code.indent_of(node))
    if isinstance(node, ast.If) and _last_block(node) is node.orelse:
        _without_else(edit, node)
    for block in (node.body, getattr(node, "orelse", [])):
        for first, second in pairwise(block):
            if isinstance(first, BLOCKS):
                _indent(edit, second, code.indent_of(_last_block(first)[0]))
            if isinstance(first, SIMPLE) and isinstance(second, (*SIMPLE, ast.If)):
                edit.swap(first, second, REWRITE, "statement")
        for at, loop in enumerate(block):
            if isinstance(loop, ast.For | ast.While):
                _around_a_loop(edit, block[max(0, at - NEARBY) : at], loop)


def _last_block(node: ast.For | ast.While | ast.If) -> list[ast.stmt]:
    match node.orelse:
        case [ast.If() as following] if following.col_offset == node.col_offset:  # an `elif`
            return _last_block(following)
    return node.orelse or node.body


def _without_else(edit: Editor, node: ast.If) -> None:
    """What stands under `else` should be done in either case."""
    (_, start), (end, _) = edit.run.code.span(node.body[-1]), edit.run.code.span(node.orelse[0])
    heading = edit.run.code.changed((start, end), []).replace("else", "if True", 1)
    edit.change([((start, end), heading)], CHANGE, "statement", node.orelse[0].lineno)


def _around_a_loop(edit: Editor, before: list[ast.stmt], loop: ast.For | ast.While) -> None:
    code, first = edit.run.code, loop.body[0]
    for statement in before:  # such as a count that each round should start anew
        if isinstance(statement, ast.Assign):
            edit.insert(ast.unparse(statement), first, CHANGE, "statement", statement.lineno)
    for statement in loop.body[:-1]:  # or one that it should not
        if isinstance(statement, ast.Assign):
            start, _ = code.span(loop)
            once = f"{edit.text(statement)}\n{code.indent_of(loop)}"
            changes = [((start, start), once), (code.span(statement), "pass")]
            edit.change(changes, CHANGE, "statement", statement.lineno)


def _indent(edit: Editor, statement: ast.stmt, indent: str) -> None:
    code = edit.run.code
    (start, end), old = code.span(statement), code.indent_of(statement)
    if old.isspace() and indent.isspace():
        text = edit.text(statement).replace(f"\n{old}", f"\n{indent}")
        changes = [((start - statement.col_offset, end), indent + text)]
        edit.change(changes, CHANGE, "statement", statement.lineno)
