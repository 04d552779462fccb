"""Small changes to one call: its arguments, its keywords, and the usual slips with it."""

from __future__ import annotations

import ast
import re
from itertools import combinations, pairwise, product

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP, Editor
from grader.engine.lines.vocabulary import Vocabulary
from grader.sandbox.sorts import Sort

LOGARITHMS = ("log", "log2", "log10")
NODES: set[Sort] = {"other", "mapping", "collection", "labels", "function"}  # as a node may look


def edit_call(edit: Editor, node: ast.Call, known: Vocabulary) -> None:
    """Add the candidates for this call."""
    _arguments(edit, node)
    _keywords(edit, node, known)
    _known_calls(edit, node, known)


def _arguments(edit: Editor, node: ast.Call) -> None:
    called, arguments = edit.text(node.func), [edit.text(one) for one in node.args]
    named = [edit.text(keyword) for keyword in node.keywords]
    everything = arguments + named
    for one, other in [*combinations(node.args[:5], 2), *pairwise(node.args[4:])]:
        edit.swap(one, other, SLIP, "swap-arguments")
    for at, dropped in enumerate(_given(node)):
        rest = ", ".join(everything[:at] + everything[at + 1 :])
        edit.put(f"{called}({rest})", CHANGE, line=dropped.lineno)
    plain = [one for one in node.args if not isinstance(one, ast.Starred)]
    for argument in plain[:2]:
        edit.put(edit.text(argument), CHANGE)
    if len(everything) == len(plain) == 1 and not edit.run.sorts(node):
        edit.put(f"{called}[{arguments[0]}]", CHANGE)
    if not everything:
        edit.put(called, SLIP)
    # A missing argument raises at once, or leaves a curried function waiting for more.
    likely = edit.run.sorts(node) <= {"function"}
    for name in edit.names:
        for at in range(len(arguments) + 1) if likely else [len(arguments)]:
            longer = ", ".join([*arguments[:at], name, *arguments[at:], *named])
            edit.put(f"{called}({longer})", CHANGE if likely else LONG_SHOT)
    if isinstance(node.func, ast.Attribute) and len(everything) == len(plain) == 1:
        receiver, method = edit.text(node.func.value), node.func.attr
        edit.put(f"{edit.bracketed(node.args[0])}.{method}({receiver})", CHANGE)


def _keywords(edit: Editor, node: ast.Call, known: Vocabulary) -> None:
    """A field is set under another's name, or a word that the homework needs is never set."""
    given = [keyword.arg for keyword in node.keywords]
    others = [name for name in known.keywords if name not in given]
    for keyword in node.keywords:
        for name in others if keyword.arg in known.keywords else ():
            edit.put(f"{name}={edit.text(keyword.value)}", CHANGE, at=keyword)
    match node:
        case ast.Call(ast.Name("partial") | ast.Attribute(attr="partial"), [_, ast.Name() as last]):
            changes = [(edit.run.code.span(last), f"{last.id}={last.id}")]
            edit.change(changes, CHANGE, "other", last.lineno)
    if node.args and getattr(node.func, "id", "") in known.classes:
        for name in others:
            last_argument = edit.run.code.span(node.args[-1])
            changes = [(last_argument, f"{name}={edit.text(node.args[-1])}")]
            edit.change(changes, CHANGE, "other", node.args[-1].lineno)
    is_own = getattr(node.func, "id", "") in (*known.classes, *known.own_functions)
    if (is_own or node.keywords) and edit.run.sorts(node) & NODES:
        for word in known.marks:
            _with_argument(edit, node, repr(word), REWRITE)
        for name, word in product(others, known.marks):
            _with_argument(edit, node, f"{name}={word!r}", REWRITE)


def _with_argument(edit: Editor, node: ast.Call, argument: str, tier: int) -> None:
    """The call with one more argument, after the last of its sort."""
    by_place, by_name = ([edit.text(one) for one in some] for some in (node.args, node.keywords))
    (by_name if re.match(r"\w+=", argument) else by_place).append(argument)
    line = _given(node)[-1].lineno if _given(node) else node.lineno
    edit.put(f"{edit.text(node.func)}({', '.join(by_place + by_name)})", tier, line=line)


def _given(call: ast.Call) -> list[ast.expr | ast.keyword]:
    return [*call.args, *call.keywords]


def _known_calls(edit: Editor, node: ast.Call, known: Vocabulary) -> None:
    """The usual slips with functions that many solutions use."""
    name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
    first = node.args[0] if node.args else None
    if name == "sort" and all(keyword.arg != "reverse" for keyword in node.keywords):
        _with_argument(edit, node, "reverse=True", SLIP)
    if first is None or isinstance(first, ast.Starred):
        return

    if name == "isinstance" and len(node.args) == 2:
        for kind in known.classes:
            edit.put(f"{edit.text(node.args[1])}, {kind}", CHANGE, at=node.args[1])
    elif name in LOGARITHMS:
        edit.put(f"__import__('math').log2({edit.text(first)})", SLIP)
        edit.put(f"{edit.bracketed(first)} or 1", CHANGE, at=first)
    elif name == "sorted" and all(keyword.arg != "reverse" for keyword in node.keywords):
        _with_argument(edit, node, "reverse=True", SLIP)
    elif name in ("reduce", "get", "sum"):
        _with_argument(edit, node, "0", SLIP)
    elif name in ("list", "tuple", "pvector"):  # of a word, they make its letters
        edit.put(f"{name}([{edit.text(first)}])", CHANGE)
    elif name == "enumerate" and len(_given(node)) == 1:
        _with_argument(edit, node, "1", CHANGE)
    elif name == "len" and edit.run.sorts(first) & {"counts", "mapping"}:
        edit.put(f"sum({edit.bracketed(first)}.values())", CHANGE)
    elif name == "fromkeys" and len(node.args) == 2:
        anew = f"{{key: {edit.text(node.args[1])} for key in {edit.text(first)}}}"
        edit.put(anew, SLIP, "make-each-anew")
    elif name == "hasattr" and len(node.args) == 2:
        edit.put(f"getattr({edit.text(first)}, {edit.text(node.args[1])}, None)", CHANGE)
    elif name == "groupby":
        keys = [edit.text(one) for one in [*node.args[1:], *(k.value for k in node.keywords)]]
        rows = edit.scopes.origin(edit.site, first)
        in_order = f"sorted({edit.text(rows)}, key={keys[0] if keys else None})"
        edit.put(in_order, SLIP, "sort-for-groupby", rows)
    if name in ("max", "min", "sorted") and not node.keywords:
        for key in (
            f"{edit.bracketed(first)}.get",
            f"list({edit.text(first)}).count",
            "lambda pair: pair[0]",
            "lambda pair: pair[1]",
        ):
            _with_argument(edit, node, f"key={key}", SLIP)
