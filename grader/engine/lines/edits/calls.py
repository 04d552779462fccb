"""Small changes to one call: its arguments and its keywords."""

from __future__ import annotations

import ast
from itertools import combinations, pairwise, product

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP, ChangeKind
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.sandbox.sorts import Sort

NODES: set[Sort] = {"other", "mapping", "collection", "labels", "function"}  # as a node may look


def edit_call(edit: Editor, node: ast.Call, known: Vocabulary) -> None:
    """Add the candidates for this call."""
    _arguments(edit, node)
    _missing_argument(edit, node, known)
    _keywords(edit, node, known)
    match node:  # `m(value=tree)` has the word "value" for its key
        case ast.Call(args=[], keywords=[ast.keyword(key, value)]) if key in edit.names:
            edit.put(f"__import__('pyrsistent').pmap({{{key}: {edit.text(value)}}})", CHANGE)


def _arguments(edit: Editor, node: ast.Call) -> None:
    called, arguments = edit.text(node.func), [edit.text(one) for one in node.args]
    named = [edit.text(keyword) for keyword in node.keywords]
    everything = arguments + named
    for one, other in [*combinations(node.args[:5], 2), *pairwise(node.args[4:])]:
        # Unlike arguments in the wrong order nearly always raise. A swap may just lose a value.
        is_likely = not edit.run.sorts(node) or _are_alike(edit, one, other)
        edit.swap(one, other, SLIP if is_likely else CHANGE, _kind_of_swap(edit, node, one, other))
    for at, dropped in enumerate(_given(node)):
        rest = ", ".join(everything[:at] + everything[at + 1 :])
        edit.put(f"{called}({rest})", CHANGE, line=dropped.lineno)
    plain = [one for one in node.args if not isinstance(one, ast.Starred)]
    for argument in plain[:2]:
        edit.put(edit.text(argument), CHANGE)
    if len(everything) == len(plain) == 1 and not edit.run.sorts(node):
        edit.put(f"{called}[{arguments[0]}]", CHANGE)
    if not everything and isinstance(node.func, ast.Attribute):
        edit.put(called, SLIP)
    match plain:
        case [ast.BinOp(left, operator, right)] if len(everything) == 1:  # f(a / b) for f(a) / b
            edit.put(ast.unparse(ast.BinOp(ast.Call(node.func, [left], []), operator, right)), SLIP)
    if isinstance(node.func, ast.Attribute) and len(everything) == len(plain) == 1:
        receiver, method = edit.text(node.func.value), node.func.attr
        are_alike = edit.run.sorts(node.func.value) == edit.run.sorts(node.args[0])
        edit.put(
            f"{edit.bracketed(node.args[0])}.{method}({receiver})", SLIP if are_alike else CHANGE
        )


def _kind_of_swap(edit: Editor, call: ast.Call, one: ast.expr, other: ast.expr) -> ChangeKind:
    """Not every swap that cures shows that the arguments were in the wrong order."""
    are_steps = edit.run.sorts(one) == edit.run.sorts(other) == {"function"}  # as in a pipe
    # A recursion that goes down one of two lists goes down both, if it swaps them at each step.
    is_recursive = call in edit.scopes.recursive_calls(edit.site) and edit.run.sorts(call)
    return "swap" if are_steps or is_recursive else "swap-arguments"


def _are_alike(edit: Editor, one: ast.expr, other: ast.expr) -> bool:
    sorts, others = edit.run.sorts(one), edit.run.sorts(other)
    return bool(sorts & others or {"attribute", "class"} <= sorts | others)


def _missing_argument(edit: Editor, node: ast.Call, known: Vocabulary) -> None:
    """The call raises at once, leaves a curried function waiting for more, or takes a default."""
    called, given = edit.text(node.func), [edit.text(one) for one in _given(node)]
    is_cut_short = edit.run.sorts(node) <= {"function"}
    tier = CHANGE if is_cut_short or known.takes_more_than(node) else LONG_SHOT
    for name in edit.names:
        for at in range(len(node.args)) if is_cut_short else ():
            edit.put(f"{called}({', '.join([*given[:at], name, *given[at:]])})", CHANGE)
        add_argument(edit, node, name, tier)


def _keywords(edit: Editor, node: ast.Call, known: Vocabulary) -> None:
    """A field is set under another's name, or a word that the homework needs is never set."""
    given = [keyword.arg for keyword in node.keywords]
    others = [name for name in known.keywords if name not in given]
    for keyword in node.keywords:
        for name in others if keyword.arg in known.keywords else ():
            edit.put(f"{name}={edit.text(keyword.value)}", CHANGE, at=keyword)
    if node.args and known.is_own(node) and edit.run.sorts(node) <= NODES:
        for name in others:
            last_argument = edit.run.code.span(node.args[-1])
            changes = [(last_argument, f"{name}={edit.text(node.args[-1])}")]
            edit.change(changes, CHANGE, "other", node.args[-1].lineno)
    if (known.is_own(node) or node.keywords) and edit.run.sorts(node) & NODES:
        for word in known.marks:
            add_argument(edit, node, repr(word), REWRITE)
        for name, word in [*product(others, known.marks), *known.settings]:
            if name not in given:
                add_argument(edit, node, repr(word), REWRITE, name)


def add_argument(
    edit: Editor, node: ast.Call, value: str, tier: int, name: str = "", kind: ChangeKind = "other"
) -> None:
    """Add the candidate with one more argument, which is given by name if it has one."""
    by_place = [edit.text(one) for one in node.args]
    by_name = [edit.text(one) for one in node.keywords]
    given = [*by_place, *by_name, f"{name}={value}"] if name else [*by_place, value, *by_name]
    last = _given(node)[-1] if _given(node) else node
    if isinstance(last, ast.GeneratorExp):  # whose brackets may be those of the call
        last = last.elt
    edit.put(f"{edit.text(node.func)}({', '.join(given)})", tier, kind, line=last.end_lineno or 0)


def _given(call: ast.Call) -> list[ast.expr | ast.keyword]:
    return [*call.args, *call.keywords]
