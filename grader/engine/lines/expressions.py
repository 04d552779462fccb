"""Small changes to one expression: the slips that anybody can make, undone."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from itertools import combinations, islice, permutations, product

from grader.engine.lines.calls import edit_call
from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP, Editor
from grader.engine.lines.omissions import complete
from grader.engine.lines.sites import parameters
from grader.engine.lines.vocabulary import Vocabulary
from grader.engine.style.loops import COMPREHENSIONS

OPERATORS: dict[type[ast.AST], Sequence[str]] = {
    ast.Add: ("-", "*"),
    ast.Sub: ("+", "*"),
    ast.Mult: ("/", "+"),
    ast.Div: ("*",),
    ast.Mod: ("/", "//"),
    ast.Pow: ("*",),
    ast.BitXor: ("**",),
}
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
SETS = ("set", "frozenset", "pset")
TESTS = (ast.If, ast.IfExp, ast.BoolOp, ast.UnaryOp)
MAX_CALLS = 60  # that are tried for a function which is only named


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
        case ast.Name():
            _name(edit, node, known)
        case ast.Attribute():
            _attribute(edit, node, known)
        case ast.Subscript():
            _subscript(edit, node, known)
        case ast.Call():
            edit_call(edit, node, known)
        case ast.Tuple(elts=items) | ast.List(elts=items) if len(items) <= 4:
            for one, other in combinations(items, 2):
                edit.swap(one, other, CHANGE)
            edit.put(
                f"{'list' if isinstance(node, ast.Tuple) else 'tuple'}({edit.bracketed(node)})",
                CHANGE,
            )
        case ast.Dict(keys=[None, None], values=[one, other]):  # {**defaults, **found}
            edit.swap(one, other, SLIP)
        case ast.Dict(values=[*_, last]):
            for key, word in product(known.keywords, known.unwritten_words):
                entry = f"{edit.text(last)}, {key!r}: {word!r}"
                edit.change([(edit.run.code.span(last), entry)], CHANGE, "other", last.lineno)
        case ast.Lambda():
            _late_binding(edit, node)
    if isinstance(node, COMPREHENSIONS):
        _comprehension(edit, node)
    if not isinstance(node, ast.Name):
        for name in edit.site.names:
            if edit.run.is_unused(edit.site, name):
                edit.put(name, CHANGE)
    if not isinstance(node, ast.Constant) and not edit.site.is_called:
        complete(edit, node, known)


def _arithmetic(edit: Editor, node: ast.BinOp) -> None:
    left, right = edit.bracketed(node.left), edit.bracketed(node.right)
    if isinstance(node.op, ast.FloorDiv):
        edit.put(f"{left} / {right}", SLIP, "true-division")
    for operator in OPERATORS.get(type(node.op), ()):
        edit.put(f"{left} {operator} {right}", SLIP)
    if isinstance(node.op, ast.Sub | ast.Div | ast.BitOr):
        edit.swap(node.left, node.right, SLIP)
    if isinstance(node.op, ast.Div):
        edit.put(f"{right} or 1", LONG_SHOT, at=node.right)
        edit.put(f"{left} / {right} if {right} else None", CHANGE)
    _brackets(edit, node)
    edit.put(left, CHANGE)
    edit.put(right, CHANGE)


def _brackets(edit: Editor, node: ast.BinOp) -> None:
    """(a - b) / c for a - b / c, and the other way round."""
    match node:
        case ast.BinOp(ast.BinOp(a, inner, b), outer, c):
            edit.put(ast.unparse(ast.BinOp(a, inner, ast.BinOp(b, outer, c))), SLIP)
    match node:
        case ast.BinOp(a, outer, ast.BinOp(b, inner, c)):
            edit.put(ast.unparse(ast.BinOp(ast.BinOp(a, outer, b), inner, c)), SLIP)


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
        edit.change([(edit.run.code.span(node), f"({rest})")], SLIP, "other", value.lineno)
    edit.put(", ".join(parts), CHANGE)  # isinstance(thing, Leaf or Split)
    match node.values:
        case [ast.Compare(left, [ast.Eq()], [first]), second]:  # kind == "a" or "b"
            edit.put(f"{edit.bracketed(left)} in ({edit.text(first)}, {edit.text(second)})", SLIP)


def _constant(edit: Editor, node: ast.Constant, known: Vocabulary) -> None:
    value = node.value
    others: list[object] = []
    if isinstance(value, bool):
        others = [not value]
    elif isinstance(value, int | float):
        others = [one for one in dict.fromkeys([0, 1, -1, 2, value + 1, value - 1]) if one != value]
    elif isinstance(value, str):
        others = [*known.words_near(value)]
    elif value is None:
        others = [0, False]
    for other in others:
        edit.put(repr(other), SLIP)
    if isinstance(edit.site.parent, ast.Return | ast.IfExp):
        for name in edit.run.names_like(edit.site, edit.run.sorts(node)):
            edit.put(name, SLIP)


def _name(edit: Editor, node: ast.Name, known: Vocabulary) -> None:
    sorts, site = edit.run.sorts(node), edit.site
    is_used_as_function = "function" in sorts and isinstance(site.parent, ast.Call | ast.keyword)
    if node.id in site.names or not is_used_as_function:
        alike = edit.run.names_like(site, sorts) if sorts else site.names
        for name in site.names:
            if name != node.id:
                edit.put(name, SLIP if name in alike else LONG_SHOT, "other-name")
    for name in known.functions_like(node.id, is_defined=bool(sorts)):
        edit.put(name, SLIP)
    if node.id in known.own_functions and isinstance(site.parent, (*TESTS, ast.Return)):
        for names in islice(permutations(site.names, known.own_functions[node.id]), MAX_CALLS):
            edit.put(f"{node.id}({', '.join(names)})", CHANGE)  # it was never called
    if node.id in SETS:
        edit.put("list", SLIP, "keep-repeats")


def _attribute(edit: Editor, node: ast.Attribute, known: Vocabulary) -> None:
    owner = edit.bracketed(node.value)
    for field in known.fields_like(node.attr, is_defined=bool(edit.run.sorts(node))):
        edit.put(f"{owner}.{field}", SLIP)
    is_gone_over = isinstance(edit.site.parent, ast.comprehension | ast.For)
    if not is_gone_over:
        edit.put(owner, SLIP)
    if node.attr == "name":
        edit.put(f"{owner}.values", SLIP)
    if node.attr == "values" and not is_gone_over:
        edit.put(f"{owner}.name", SLIP)
    if not edit.site.is_called:
        edit.put(f"getattr({owner}, {node.attr!r}, None)", CHANGE)


def _subscript(edit: Editor, node: ast.Subscript, known: Vocabulary) -> None:
    owner = edit.bracketed(node.value)
    edit.put(owner, SLIP)
    if not isinstance(node.slice, ast.Slice):
        edit.put(f"{owner}.get({edit.text(node.slice)})", CHANGE)
        edit.put(f"{owner}.get({edit.text(node.slice)}, 0)", CHANGE)
        if edit.run.sorts(node.slice) == {"number"}:
            edit.put(f"{owner}[:]", LONG_SHOT)
    if edit.run.sorts(node.value) and not edit.run.sorts(node):  # it raised: a step is missing
        steps = [f"[{word!r}]" for word in known.words_near("")]
        steps += [f".{field}" for field in known.own_fields]
        steps += [f"[{name}({owner})]" for name, count in known.own_functions.items() if count == 1]
        for inner in (f"list({owner})", *(owner + step for step in steps)):
            # A variable is better mended where it is made.
            edit.put(inner, REWRITE if isinstance(node.value, ast.Name) else SLIP, at=node.value)


def _late_binding(edit: Editor, node: ast.Lambda) -> None:
    """A lambda made in a loop sees only the loop's last value."""
    own = parameters(node)
    used = {one.id for one in ast.walk(node.body) if isinstance(one, ast.Name)}
    outer = [name for name in edit.site.names if name in used and name not in own]
    if outer and any(isinstance(one, (*COMPREHENSIONS, ast.For)) for one in edit.site.parents):
        names = ", ".join(outer)
        edit.put(f"(lambda {names}: {edit.text(node)})({names})", SLIP, "bind-now")


def _comprehension(
    edit: Editor, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
) -> None:
    text = edit.text(node)
    if isinstance(node, ast.SetComp):
        edit.put(f"[{text[1:-1]}]", SLIP, "keep-repeats")
    if isinstance(node, ast.ListComp) and isinstance(edit.site.parent, ast.Assign):
        edit.put(f"list(dict.fromkeys({text}))", CHANGE)
    for loop in node.generators:
        # Repeats in a variable are better removed where it is made.
        tier = REWRITE if isinstance(loop.iter, ast.Name) else CHANGE
        edit.put(f"dict.fromkeys({edit.text(loop.iter)})", tier, at=loop.iter)
        for test in loop.ifs:
            edit.put("True", SLIP, at=test)
    for target in ast.walk(node.generators[-1].target):
        if isinstance(target, ast.Name):
            edit.put(f"{text[:-1]} if {target.id}{text[-1]}", CHANGE, "add-filter")
