"""Small changes to one expression: the slips that anybody can make, undone."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence

from grader.engine.lines.calls import edit_call
from grader.engine.lines.candidates import CHANGE, LONG_SHOT, SLIP, Editor
from grader.engine.lines.displays import edit_comprehension, edit_dict, edit_sequence
from grader.engine.lines.lookups import edit_field, edit_subscript
from grader.engine.lines.omissions import complete
from grader.engine.lines.sites import parameters
from grader.engine.lines.substitutes import substitute
from grader.engine.lines.vocabulary import Vocabulary
from grader.engine.style.loops import COMPREHENSIONS
from grader.sandbox.sorts import Sort

OPERATORS: dict[type[ast.AST], Sequence[str]] = {
    ast.Add: ("-", "*"),
    ast.Sub: ("+", "*"),
    ast.Mult: ("/", "+"),
    ast.Div: ("*",),
    ast.Mod: ("/", "//"),
    ast.FloorDiv: ("%",),
    ast.Pow: ("*",),
    ast.BitXor: ("**",),
}
PAIRS: set[Sort] = {"attributes", "labels", "numbers", "collection"}
COMPARISONS: dict[type[ast.AST], Sequence[str]] = {
    ast.Eq: ("!=", "<=", ">=", "<", ">"),
    ast.NotEq: ("==", ">", "<"),
    ast.Lt: ("<=", ">", ">=", "=="),
    ast.LtE: ("<", ">=", ">", "=="),
    ast.Gt: (">=", "<", "<=", "=="),
    ast.GtE: (">", "<=", "<", "=="),
    ast.Is: ("==", "is not"),
    ast.IsNot: ("!=", "is"),
    ast.In: ("not in", "=="),
    ast.NotIn: ("in", "!="),
}


def edit_expression(edit: Editor, node: ast.expr, known: Vocabulary) -> None:
    """Add the candidates for this expression."""
    match node:
        case ast.BinOp():
            _arithmetic(edit, node)
        case ast.Compare(ops=[_]):
            _comparison(edit, node, known)
        case ast.BoolOp():
            _logic(edit, node)
        case ast.UnaryOp(operand=operand):
            edit.put(edit.text(operand), SLIP)
            if isinstance(node.op, ast.Not):  # 0 is false too
                edit.put(f"{edit.bracketed(operand)} is None", CHANGE)
        case ast.IfExp(body=body, orelse=orelse):
            edit.swap(body, orelse, SLIP)
            edit.put(edit.text(body), CHANGE)
            edit.put(edit.text(orelse), CHANGE)
        case ast.Constant():
            _constant(edit, node, known)
        case ast.Attribute():
            edit_field(edit, node, known)
        case ast.Subscript():
            edit_subscript(edit, node, known)
        case ast.Call():
            edit_call(edit, node, known)
        case ast.Tuple() | ast.List():
            edit_sequence(edit, node, known)
        case ast.Dict():
            edit_dict(edit, node, known)
        case ast.Yield(value=ast.expr() as value):
            edit.put(f"yield from {edit.bracketed(value)}", SLIP)
        case ast.Lambda():
            _late_binding(edit, node)
    if isinstance(node, COMPREHENSIONS):
        edit_comprehension(edit, node)
    substitute(edit, node, known)
    if not isinstance(node, ast.Constant) and not edit.site.is_called:
        complete(edit, node, known)


def _arithmetic(edit: Editor, node: ast.BinOp) -> None:
    left, right = edit.bracketed(node.left), edit.bracketed(node.right)
    if isinstance(node.op, ast.FloorDiv):
        edit.put(f"{left} / {right}", SLIP, "true-division")
    for operator in OPERATORS.get(type(node.op), ()):
        edit.put(f"{left} {operator} {right}", SLIP, line=node.right.lineno)
    if isinstance(node.op, ast.Sub | ast.Div | ast.BitOr):
        edit.swap(node.left, node.right, SLIP)
    if isinstance(node.op, ast.Div):
        edit.put(f"{right} or 1", LONG_SHOT, at=node.right)
        if isinstance(node.right, ast.Constant):  # as in a change of base
            edit.put(f"__import__('math').log{right}", CHANGE, at=node.right)
        edit.put(f"{left} / {right} if {right} else None", CHANGE)
    if isinstance(node.op, ast.Add):  # ("a") + rest, without the comma that makes a tuple
        for side in (node.left, node.right):
            if edit.run.sorts(side) and "number" not in edit.run.sorts(side):
                edit.put(f"{edit.text(side)},", CHANGE, at=side)
                edit.put(f"[{edit.text(side)}]", CHANGE, at=side)
    _brackets(edit, node)
    for kept, dropped in ((node.left, node.right), (node.right, node.left)):
        if isinstance(dropped, ast.Constant):
            edit.put(edit.text(kept), SLIP, "removal", line=dropped.lineno)
        else:
            edit.put(edit.text(kept), CHANGE, line=dropped.lineno)
    match node:
        case ast.BinOp(ast.List(elts=[item]), ast.Mult()):
            edit.put(f"[{edit.text(item)} for _ in range({right})]", SLIP, "make-each-anew")


def _brackets(edit: Editor, node: ast.BinOp) -> None:
    """(a - b) / c for a - b / c, and the other way round."""
    match node:
        case ast.BinOp(ast.BinOp(a, inner, b), outer, c):
            edit.put(ast.unparse(ast.BinOp(a, inner, ast.BinOp(b, outer, c))), SLIP, line=b.lineno)
    match node:
        case ast.BinOp(a, outer, ast.BinOp(b, inner, c)):
            edit.put(ast.unparse(ast.BinOp(ast.BinOp(a, outer, b), inner, c)), SLIP, line=b.lineno)


def _comparison(edit: Editor, node: ast.Compare, known: Vocabulary) -> None:
    [operator], [other] = node.ops, node.comparators
    left = edit.bracketed(node.left)
    for spelled in COMPARISONS[type(operator)]:
        edit.put(f"{left} {spelled} {edit.bracketed(other)}", SLIP)
    match node.left, other:
        case ast.Subscript(slice=ast.Constant(int()) as one), ast.Subscript(
            slice=ast.Constant(int()) as two
        ):
            for place in ("0", "1"):  # as in `a[1] > b[1]`
                changes = [(edit.run.code.span(index), place) for index in (one, two)]
                edit.change(changes, SLIP, "other", node.lineno)
    if isinstance(other, ast.BoolOp):  # kind == ("a" or "b")
        edit.put(f"{left} in ({', '.join(map(edit.text, other.values))})", SLIP)
    if isinstance(operator, ast.In | ast.NotIn):  # the key may be there, with None for its value
        found = f"{edit.bracketed(other)}.get({left})"
        edit.put(found if isinstance(operator, ast.In) else f"not {found}", CHANGE)
    elif edit.run.sorts(node.left) & edit.run.sorts(other) & PAIRS:
        for place in ("0", "1"):
            changes = [
                (edit.run.code.span(one), f"{edit.bracketed(one)}[{place}]")
                for one in (node.left, other)
            ]
            edit.change(changes, CHANGE, "other", node.lineno)
    if isinstance(other, ast.Constant | ast.List | ast.Tuple | ast.Dict):  # as in `rows == []`
        edit.put(left, CHANGE)
        edit.put(f"not {left}", CHANGE)
    if isinstance(other, ast.Constant) and isinstance(other.value, str):
        for word in known.words_near(other.value):
            edit.put(f"{left} != {word!r}", CHANGE)
            edit.put(f"{left} in ({other.value!r}, {word!r})", CHANGE)


def _logic(edit: Editor, node: ast.BoolOp) -> None:
    own, other = (" and ", " or ") if isinstance(node.op, ast.And) else (" or ", " and ")
    parts = [edit.bracketed(value) for value in node.values]
    edit.put(other.join(parts), SLIP)
    for at, value in enumerate(node.values):
        rest = own.join(parts[:at] + parts[at + 1 :])
        edit.change([(edit.run.code.span(node), f"({rest})")], SLIP, "removal", value.lineno)
    edit.put(", ".join(parts), CHANGE)  # isinstance(thing, Leaf or Split)
    match node.values:
        case [ast.Compare(left, [ast.Eq()], [first]), *more]:  # kind == "a" or "b"
            edit.put(
                f"{edit.bracketed(left)} in ({', '.join(map(edit.text, [first, *more]))})", SLIP
            )


def _constant(edit: Editor, node: ast.Constant, known: Vocabulary) -> None:
    value = node.value
    others: list[object] = []
    if isinstance(value, bool):
        others = [not value]
    elif isinstance(value, int | float):
        others = [one for one in dict.fromkeys([0, 1, -1, 2, value + 1, value - 1]) if one != value]
        if isinstance(edit.site.parent, ast.Return | ast.IfExp):
            others.append(None)
    elif isinstance(value, str):
        others = [*known.words_near(value)]
    elif value is None:
        others = [0, False]
    for other in others:
        edit.put(repr(other), SLIP)
    if isinstance(value, str):
        _separate_words(edit, node)


def _separate_words(edit: Editor, node: ast.Constant) -> None:
    """Without a comma, ("a" "b") is one word, and ("a") is no tuple."""
    start, end = edit.run.code.span(node)
    written = edit.run.code.changed((start, end), [])
    with_commas = re.sub(r"""(["'])(\s+["'])""", r"\1,\2", written)
    if with_commas != written:
        edit.change([((start, end), with_commas)], SLIP, "other", node.lineno)


def _late_binding(edit: Editor, node: ast.Lambda) -> None:
    """A lambda made in a loop sees only the loop's last value."""
    own = parameters(node)
    used = {one.id for one in ast.walk(node.body) if isinstance(one, ast.Name)}
    outer = [name for name in edit.site.names if name in used and name not in own]
    if outer and any(isinstance(one, (*COMPREHENSIONS, ast.For)) for one in edit.site.parents):
        names = ", ".join(outer)
        edit.put(f"(lambda {names}: {edit.text(node)})({names})", SLIP, "bind-now")
