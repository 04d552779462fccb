"""Something left out around an expression, as the sort of its value suggests."""

from __future__ import annotations

import ast

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP, Editor
from grader.engine.lines.vocabulary import Vocabulary
from grader.sandbox.sorts import Sort

SEQUENCES: set[Sort] = {"labels", "collection", "numbers", "attributes", "rows"}


def complete(edit: Editor, node: ast.expr, known: Vocabulary) -> None:
    """Add the candidates that keep this expression and put something around it."""
    sorts, text, parent = edit.run.sorts(node), edit.bracketed(node), edit.site.parent
    is_whole = isinstance(parent, ast.stmt | ast.Lambda | ast.IfExp | ast.keyword)
    if not isinstance(parent, ast.Attribute):
        _parts(edit, node, known, is_whole)
    if "iterator" in sorts:
        # Better where the iterator is made than where it is passed on.
        called = getattr(getattr(node, "func", None), "id", "")
        tier = REWRITE if isinstance(node, ast.Name) or called in known.own_functions else SLIP
        edit.put(f"list({text})", tier, "read-into-list")
        edit.put(f"__import__('pyrsistent').pvector({text})", tier + 1, "read-into-list")
    if sorts & {"iterator", "numbers"} and is_whole:
        edit.put(f"sum({text})", CHANGE)
    if "function" in sorts and is_whole:
        edit.put(f"{text}()", CHANGE)
    if "truth" in sorts or getattr(parent, "test", None) is node:
        edit.put(f"not {text}", SLIP)
    if "truth" in sorts and isinstance(parent, ast.Return | ast.Lambda):
        for name in edit.site.names[:1]:
            for kind in (*known.classes, "str"):
                edit.put(f"isinstance({name}, {kind})", REWRITE)
    if sorts <= {"truth"} and isinstance(parent, ast.Return | ast.Lambda):  # it may have raised
        for name in edit.site.names:
            edit.put(f"{name} is not None and {text}", CHANGE)
    if "number" in sorts:
        _terms(edit, node, is_whole)
    if sorts & (SEQUENCES | {"counts", "mapping"}) and isinstance(parent, ast.BinOp | ast.Compare):
        edit.put(f"len({text})", CHANGE)
    if "labels" in sorts:
        edit.put(f"set({text})", CHANGE)
        edit.put(f"sorted({text})", LONG_SHOT)


def _parts(edit: Editor, node: ast.expr, known: Vocabulary, is_whole: bool) -> None:
    """The whole is used where one of its parts is meant."""
    sorts, text = edit.run.sorts(node), edit.bracketed(node)
    if sorts & {"attribute", "class"}:
        edit.put(f"{text}.name", SLIP, "add-name")
        edit.put(f"{text}.values", SLIP, "add-values")
    if sorts & {"mapping", "counts"}:
        for view in ("values", "items"):
            edit.put(f"{text}.{view}()", SLIP)
    if sorts & SEQUENCES and (is_whole or not isinstance(node, ast.Name)):
        for place in (0, 1, -1):
            edit.put(f"{text}[{place}]", CHANGE)
    if sorts & {"labels", "collection", "other", "mapping"} and is_whole:
        for field in (*known.own_fields, "value"):  # an Enum's member has its text there
            edit.put(f"{text}.{field}", CHANGE)
    if "mapping" in sorts and is_whole:
        for word in known.words_near(""):
            edit.put(f"{text}[{word!r}]", CHANGE)


def _terms(edit: Editor, node: ast.expr, is_whole: bool) -> None:
    """A sign, a term or a factor is missing. A name that nothing reads may be the one."""
    text = edit.bracketed(node)
    if is_whole:
        edit.put(f"-{text}", CHANGE)
    for name in edit.site.names:
        if edit.run.is_unused(edit.site, name) and not isinstance(node, ast.Name):
            for operator in "+-*":
                edit.put(f"{name} {operator} {text}", CHANGE)
            edit.put(f"{text} / {name}", CHANGE)
    if is_whole or isinstance(edit.site.parent, ast.Call):
        for name in edit.run.names_like(edit.site, frozenset({"number"})):
            for operator in "+-":
                edit.put(f"{name} {operator} {text}", REWRITE)
