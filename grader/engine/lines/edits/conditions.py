"""Small changes to a comparison, or to an `and` or `or`."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from grader.engine.lines.candidates import CHANGE, REWRITE, SLIP
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.engine.listing import nodes_in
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
OTHER_END: dict[type[ast.AST], ast.cmpop] = {
    ast.Lt: ast.LtE(),
    ast.LtE: ast.Lt(),
    ast.Gt: ast.GtE(),
    ast.GtE: ast.Gt(),
}


def edit_comparison(edit: Editor, node: ast.Compare, known: Vocabulary) -> None:
    """Add the candidates for a comparison."""
    if len(node.ops) > 1:
        _chain(edit, node)
        return
    [operator], [other] = node.ops, node.comparators
    left = edit.bracketed(node.left)
    are_words = isinstance(getattr(other, "value", None), str)  # which nobody means to order
    for spelled in COMPARISONS[type(operator)]:
        if not are_words or spelled[0] not in "<>":
            edit.put(f"{left} {spelled} {edit.bracketed(other)}", SLIP)
    if isinstance(operator, ast.In | ast.NotIn):  # the key may be there, with None for its value
        found = f"{edit.bracketed(other)}.get({left})"
        edit.put(found if isinstance(operator, ast.In) else f"not {found}", CHANGE)
    else:
        _parts_of_pairs(edit, node.left, other)
        _alike_sides(edit, node.left, other)
    if isinstance(operator, ast.Eq) and "text" in edit.run.sorts(other):
        _unlike_another(edit, node.left, other)
    if isinstance(other, ast.Constant | ast.List | ast.Tuple | ast.Dict):  # as in `rows == []`
        edit.put(left, CHANGE)
        edit.put(f"not {left}", CHANGE)
    if edit.text(other) in known.constants:  # of several kinds, it tests for too few or too many
        for constant in known.constants:
            both = f"({edit.text(other)}, {constant})"
            edit.put(
                f"{left} {'in' if isinstance(operator, ast.Eq | ast.Is) else 'not in'} {both}",
                CHANGE,
            )
    match other:
        case ast.BoolOp(values=choices):  # kind == ("a" or "b")
            _one_of(edit, node.left, choices)
        case ast.Tuple([_, *_]) | ast.List([_, *_]) if isinstance(operator, ast.Eq):
            edit.put(f"{left} in {edit.bracketed(other)}", SLIP)
        case ast.Name() if isinstance(node.left, ast.Name):
            _counts_of_both(edit, node.left, other)
        case ast.Constant(str(written)):
            for word in known.words_near(written):
                opposite = "==" if isinstance(operator, ast.NotEq) else "!="
                edit.put(f"{left} {opposite} {word!r}", CHANGE, "widen")
                edit.put(f"{left} in ({written!r}, {word!r})", CHANGE, "widen")


def _chain(edit: Editor, node: ast.Compare) -> None:
    """In `low < value < high`, one of the ends is wrongly left out or taken in."""
    for at, operator in enumerate(node.ops):
        if other := OTHER_END.get(type(operator)):
            operators = [*node.ops[:at], other, *node.ops[at + 1 :]]
            edit.put(ast.unparse(ast.Compare(node.left, operators, node.comparators)), SLIP)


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


def _alike_sides(edit: Editor, left: ast.expr, right: ast.expr) -> None:
    """As `new[0] > old[0]` for `new[0] > 0`."""
    for name in nodes_in(left) if isinstance(right, ast.Constant) else ():
        if isinstance(name, ast.Name) and name is not left and name.id in edit.names:
            span = edit.run.code.span
            for other in edit.names_like(edit.run.sorts(name)):
                if other != name.id:
                    alike = edit.run.code.changed(span(left), [(span(name), other)])
                    edit.put(alike, REWRITE, at=right)


def _unlike_another(edit: Editor, left: ast.expr, right: ast.expr) -> None:
    """With two classes, to be the one is the same as not to be the other."""
    for name in edit.names:
        if "text" in edit.run.sorts_of(edit.site, name):
            for side in (left, right):
                edit.put(f"{edit.bracketed(side)} != {name}", REWRITE)


def _counts_of_both(edit: Editor, left: ast.expr, right: ast.expr) -> None:
    """Two classes are compared, where their counts are meant."""
    if "text" in edit.run.sorts(left):
        for counts in edit.scopes.fillers(edit.site, frozenset({"counts"})):
            sides = [(edit.run.code.span(one), edit.text(one)) for one in (left, right)]
            changes = [(span, f"{counts}[{text}]") for span, text in sides]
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
    if not edit.run.sorts(node):  # it raised, perhaps before the test that should guard it
        edit.put(own.join(parts[::-1]), SLIP)
    edit.put(" | ".join(parts), CHANGE)  # flags & (DEFAULT or MAJORITY)
    edit.put(", ".join(parts), CHANGE)  # isinstance(thing, Leaf or Split)
    match node.values:
        case [ast.Compare(left, [ast.Eq()], [first]), *more]:  # kind == "a" or "b"
            _one_of(edit, left, [first, *more])
