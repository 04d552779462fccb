"""Small changes to one call: its arguments, its keywords, and the usual slips with it."""

from __future__ import annotations

import ast
from itertools import combinations, pairwise, product

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, SLIP, ChangeKind, Editor
from grader.engine.lines.vocabulary import Vocabulary

LOGARITHMS = ("log", "log2", "log10")


def edit_call(edit: Editor, node: ast.Call, known: Vocabulary) -> None:
    """Add the candidates for this call."""
    _arguments(edit, node)
    _keywords(edit, node, known)
    _known_calls(edit, node)


def _arguments(edit: Editor, node: ast.Call) -> None:
    called, arguments = edit.text(node.func), [edit.text(one) for one in node.args]
    named = [edit.text(keyword) for keyword in node.keywords]
    everything = arguments + named
    for one, other in [*combinations(node.args[:5], 2), *pairwise(node.args[4:])]:
        edit.swap(one, other, SLIP, "swap-arguments")
    for at, dropped in enumerate(_given(node)):
        rest = ", ".join(everything[:at] + everything[at + 1 :])
        edit.change(
            [(edit.run.code.span(node), f"{called}({rest})")], CHANGE, "other", dropped.lineno
        )
    if node.args and not isinstance(node.args[0], ast.Starred):
        edit.put(arguments[0], CHANGE)
    if not everything:
        edit.put(called, SLIP)
    # A missing argument raises at once, or leaves a curried function waiting for more.
    likely = edit.run.sorts(node) <= {"function"}
    for name in edit.site.names:
        for at in range(len(arguments) + 1) if likely else [len(arguments)]:
            longer = ", ".join([*arguments[:at], name, *arguments[at:], *named])
            edit.put(f"{called}({longer})", CHANGE if likely else LONG_SHOT)
    if isinstance(node.func, ast.Attribute) and len(node.args) == 1:
        edit.swap(node.func.value, node.args[0], CHANGE)


def _keywords(edit: Editor, node: ast.Call, known: Vocabulary) -> None:
    """A field is set under another's name, or a word that the homework needs is never set."""
    given = [keyword.arg for keyword in node.keywords]
    others = [name for name in known.keywords if name not in given]
    for keyword in node.keywords:
        for name in others if keyword.arg in known.keywords else ():
            edit.put(f"{name}={edit.text(keyword.value)}", CHANGE, at=keyword)
    if node.args and getattr(node.func, "id", "") in known.classes:
        for name in others:
            last_argument = edit.run.code.span(node.args[-1])
            changes = [(last_argument, f"{name}={edit.text(node.args[-1])}")]
            edit.change(changes, CHANGE, "other", node.args[-1].lineno)
    if isinstance(edit.site.parent, ast.Return) and node.keywords:
        last = node.keywords[-1]
        for name, word in product(others, known.unwritten_words):
            edit.put(f"{edit.text(last)}, {name}={word!r}", CHANGE, at=last)


def _given(call: ast.Call) -> list[ast.expr | ast.keyword]:
    return [*call.args, *call.keywords]


def _known_calls(edit: Editor, node: ast.Call) -> None:
    """The usual slips with functions that many solutions use."""
    name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
    first = node.args[0] if node.args else None
    if first is None:
        return

    def with_argument(argument: str, kind: ChangeKind = "other") -> None:
        given = [edit.text(one) for one in _given(node)]
        edit.put(f"{edit.text(node.func)}({', '.join([*given, argument])})", SLIP, kind)

    if name == "isinstance" and len(node.args) == 2:
        for one in edit.run.listing.statements:
            if isinstance(one, ast.ClassDef):
                edit.put(f"{edit.text(node.args[1])}, {one.name}", CHANGE, at=node.args[1])
    elif name in LOGARITHMS:
        edit.put(f"__import__('math').log2({edit.text(first)})", SLIP)
        edit.put(f"{edit.bracketed(first)} or 1", CHANGE, at=first)
    elif name == "sorted":
        with_argument("reverse=True")
    elif name in ("reduce", "get", "sum"):
        with_argument("0")
    elif name == "groupby":
        keys = [edit.text(one) for one in [*node.args[1:], *(k.value for k in node.keywords)]]
        edit.put(
            f"sorted({edit.text(first)}, key={keys[0] if keys else None})",
            SLIP,
            "sort-for-groupby",
            first,
        )
    if name in ("max", "min", "sorted") and not node.keywords:
        for key in (
            f"{edit.bracketed(first)}.get",
            f"list({edit.text(first)}).count",
            "lambda pair: pair[0]",
            "lambda pair: pair[1]",
        ):
            with_argument(f"key={key}")
