"""Small changes to a comparison, or to an `and` or `or`."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from grader.engine.lines.candidates import CHANGE, SLIP
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.sandbox.sorts import Sort

PAIRS: set[Sort] = {"attributes", "labels", "numbers", "collection"}
COMPARISONS: dict[type[ast.AST], Sequence[str]] = {
    ast.Eq: ("!=", "<=", ">=", "<", ">"),
    ast.NotEq: ("==", ">", "<"),
    ast.Lt: ("<=", ">", ">=", "==", "!="),
    ast.LtE: ("<", ">=", ">", "=="),
    ast.Gt: (">=", "<", "<=", "==", "!="),
    ast.GtE: (">", "<=", "<", "=="),
    ast.Is: ("==", "is not"),
    ast.IsNot: ("!=", "is"),
    ast.In: ("not in", "=="),
    ast.NotIn: ("in", "!="),
}


def edit_comparison(edit: Editor, node: ast.Compare, known: Vocabulary) -> None:
    """Add the candidates for a comparison of two values."""
    [operator], [other] = node.ops, node.comparators
    left = edit.bracketed(node.left)
    for spelled in COMPARISONS[type(operator)]:
        edit.put(f"{left} {spelled} {edit.bracketed(other)}", SLIP)
    if isinstance(operator, ast.In | ast.NotIn):  # the key may be there, with None for its value
        found = f"{edit.bracketed(other)}.get({left})"
        edit.put(found if isinstance(operator, ast.In) else f"not {found}", CHANGE)
    else:
        _parts_of_pairs(edit, node.left, other)
    if isinstance(other, ast.Constant | ast.List | ast.Tuple | ast.Dict):  # as in `rows == []`
        edit.put(left, CHANGE)
        edit.put(f"not {left}", CHANGE)
    match other:
        case ast.BoolOp(values=choices):  # kind == ("a" or "b")
            _one_of(edit, node.left, choices)
        case ast.Constant(str(written)):
            for word in known.words_near(written):
                edit.put(f"{left} != {word!r}", CHANGE)
                edit.put(f"{left} in ({written!r}, {word!r})", CHANGE)


def _parts_of_pairs(edit: Editor, left: ast.expr, right: ast.expr) -> None:
    """Two pairs are compared by the wrong part, or as wholes."""
    span = edit.run.code.span
    for place in ("0", "1"):
        match left, right:
            case ast.Subscript(slice=ast.Constant(int()) as one), ast.Subscript(
                slice=ast.Constant(int()) as two
            ):
                edit.change([(span(one), place), (span(two), place)], SLIP, "other", left.lineno)
        if edit.run.sorts(left) & edit.run.sorts(right) & PAIRS:
            changes = [(span(side), f"{edit.bracketed(side)}[{place}]") for side in (left, right)]
            edit.change(changes, CHANGE, "other", left.lineno)


def _one_of(edit: Editor, value: ast.expr, choices: Sequence[ast.expr]) -> None:
    edit.put(f"{edit.bracketed(value)} in ({', '.join(map(edit.text, choices))})", SLIP)


def edit_logic(edit: Editor, node: ast.BoolOp) -> None:
    """Add the candidates for an `and` or an `or`."""
    own, other = (" and ", " or ") if isinstance(node.op, ast.And) else (" or ", " and ")
    parts = [edit.bracketed(value) for value in node.values]
    edit.put(other.join(parts), SLIP)
    for at, value in enumerate(node.values):
        edit.put(own.join(parts[:at] + parts[at + 1 :]), SLIP, "removal", line=value.lineno)
    edit.put(", ".join(parts), CHANGE)  # isinstance(thing, Leaf or Split)
    match node.values:
        case [ast.Compare(left, [ast.Eq()], [first]), *more]:  # kind == "a" or "b"
            _one_of(edit, left, [first, *more])
