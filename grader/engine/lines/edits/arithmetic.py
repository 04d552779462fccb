"""Small changes to a sum, a product or the like."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP
from grader.engine.lines.edits.editor import Editor

OPERATORS: dict[type[ast.AST], Sequence[str]] = {
    ast.Add: ("-", "*"),
    ast.Sub: ("+", "*"),
    ast.Mult: ("/", "+"),
    ast.Div: ("*",),
    ast.Mod: ("/", "//"),
    ast.FloorDiv: ("%",),
    ast.Pow: ("*",),
    ast.BitAnd: ("|",),
    ast.BitOr: ("&",),
    ast.BitXor: ("**",),
}


def edit_arithmetic(edit: Editor, node: ast.BinOp) -> None:
    """Add the candidates for `left op right`."""
    left, right = edit.bracketed(node.left), edit.bracketed(node.right)
    for operator in OPERATORS.get(type(node.op), ()):
        edit.put(f"{left} {operator} {right}", SLIP, line=node.right.lineno)
    if isinstance(node.op, ast.Sub | ast.Div) or edit.run.sorts(node) != {"number"}:
        edit.swap(node.left, node.right, SLIP)
    match node:
        case ast.BinOp(op=ast.FloorDiv()):
            edit.put(f"{left} / {right}", SLIP, "true-division")
        case ast.BinOp(op=ast.Div()):
            _division(edit, node)
        case ast.BinOp(op=ast.Add()):
            _joining(edit, node)
        case ast.BinOp(ast.List(elts=[item]), ast.Mult()):
            edit.put(f"[{edit.text(item)} for _ in range({right})]", SLIP, "make-each-anew")
    _brackets(edit, node)
    _one_side_only(edit, node)


def _division(edit: Editor, node: ast.BinOp) -> None:
    left, right = edit.bracketed(node.left), edit.bracketed(node.right)
    edit.put(f"{right} or 1", LONG_SHOT, at=node.right)
    edit.put(f"{left} / {right} if {right} else None", CHANGE)
    if isinstance(node.right, ast.Constant):  # as in a change of base
        edit.put(f"__import__('math').log{right}", CHANGE, at=node.right)


def _joining(edit: Editor, node: ast.BinOp) -> None:
    """As in `(first) + rest`, which lacks the comma that makes a tuple."""
    for side in (node.left, node.right):
        if edit.run.sorts(side) and "number" not in edit.run.sorts(side):
            edit.put(f"{edit.text(side)},", CHANGE, at=side)
            edit.put(f"[{edit.text(side)}]", CHANGE, at=side)


def _one_side_only(edit: Editor, node: ast.BinOp) -> None:
    for kept, dropped in ((node.left, node.right), (node.right, node.left)):
        if isinstance(dropped, ast.Constant):
            edit.put(edit.text(kept), SLIP, "removal", line=dropped.lineno)
        else:
            edit.put(edit.text(kept), REWRITE, line=dropped.lineno)


def _brackets(edit: Editor, node: ast.BinOp) -> None:
    """(a - b) / c for a - b / c, and the other way round."""
    match node:
        case ast.BinOp(ast.BinOp(a, inner, b), outer, c):
            edit.put(ast.unparse(ast.BinOp(a, inner, ast.BinOp(b, outer, c))), SLIP, line=b.lineno)
    match node:
        case ast.BinOp(a, outer, ast.BinOp(b, inner, c)):
            edit.put(ast.unparse(ast.BinOp(ast.BinOp(a, outer, b), inner, c)), SLIP, line=b.lineno)
