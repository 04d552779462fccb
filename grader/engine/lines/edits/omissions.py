"""Something left out around an expression, as the sort of its value suggests."""

from __future__ import annotations

import ast
from itertools import product

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP
from grader.engine.lines.edits.containers import SEQUENCES, edit_collection
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.engine.lines.sites import last_name, name_called
from grader.engine.listing import names_in


def complete(edit: Editor, node: ast.expr, known: Vocabulary) -> None:
    """Add the candidates that keep this expression and put something around it."""
    sorts, parent = edit.run.sorts(node), edit.site.parent
    is_whole = isinstance(parent, ast.stmt | ast.Lambda | ast.IfExp | ast.keyword)
    if not isinstance(parent, ast.Attribute):
        _parts(edit, node, known, is_whole)
    if "iterator" in sorts:
        _never_read(edit, node, known)
    if sorts & {"iterator", "collection"} and _is_an_item(node, parent):
        spread = (edit.run.code.span(node), f"*{edit.bracketed(node)}")
        edit.change([spread], CHANGE if "iterator" in sorts else REWRITE, "other", node.lineno)
    is_used_up = is_whole or node in getattr(parent, "ifs", ()) or isinstance(node, ast.Attribute)
    if "function" in sorts and (is_used_up or _takes_nothing(edit)):
        tier = SLIP if isinstance(parent, ast.Return | ast.Expr) else CHANGE
        edit.put(f"{edit.bracketed(node)}()", tier)
    if is_whole and not isinstance(parent, ast.If | ast.Expr):
        _only_if_any(edit, node)
    if isinstance(parent, ast.Return | ast.Lambda):
        _last_step(edit, node)
        _other_answer(edit, node, known)
    if "truth" in sorts or getattr(parent, "test", None) is node:
        edit.put(f"not {edit.bracketed(node)}", SLIP)
    if "text" in sorts and isinstance(parent, ast.Return | ast.Lambda | ast.IfExp):
        edit.put(f"{edit.bracketed(node)},", CHANGE)
    if "number" in sorts:
        _terms(edit, node, is_whole)
    edit_collection(edit, node, is_whole)


def _never_read(edit: Editor, node: ast.expr, known: Vocabulary) -> None:
    """An iterator is taken for its items."""
    text = edit.bracketed(node)
    # Better where the iterator is made than where it is passed on.
    tier = REWRITE if isinstance(node, ast.Name) or _is_own_result(node, known) else SLIP
    edit.put(f"list({text})", tier, "read-into-list")
    edit.put(f"__import__('pyrsistent').pvector({text})", tier + 1, "read-into-list")


def _other_answer(edit: Editor, node: ast.expr, known: Vocabulary) -> None:
    """A function's yes or no misses a case, or its word is in the wrong letters."""
    sorts, text = edit.run.sorts(node), edit.bracketed(node)
    if "truth" in sorts:
        for name, kind in product(edit.names[:1], (*known.classes, "str")):
            edit.put(f"isinstance({name}, {kind})", REWRITE)
    if sorts <= {"truth", "function"}:  # it may have raised
        for name in edit.names:
            edit.put(f"{name} is not None and {text}", CHANGE)
            edit.put(f"{name} is not None", REWRITE)
    if "text" in sorts:
        edit.put(f"{text}.lower()", LONG_SHOT)


def _takes_nothing(edit: Editor) -> bool:
    """Whether it names a function of the student's that has no parameters."""
    around = [line for one in edit.site.functions for line in one.body]
    return any(
        isinstance(one, ast.FunctionDef) and not one.args.args
        for one in around
        if getattr(one, "name", None) == last_name(edit.site.node)
    )


def _only_if_any(edit: Editor, node: ast.expr) -> None:
    """A term should be 0 where a part that it reads is empty."""
    if edit.run.sorts(node) <= {"number"}:
        for name in edit.names:
            if name in names_in(node) and "empty" in edit.run.sorts_of(edit.site, name):
                edit.put(f"{edit.bracketed(node)} if {name} else 0", CHANGE)


def _last_step(edit: Editor, node: ast.expr) -> None:
    """A name that nothing reads should be looked up in the result, or be given to it."""
    for name in edit.names:
        if edit.run.is_unused(edit.site, name):
            edit.put(f"{edit.bracketed(node)}[{name}]", CHANGE)
            edit.put(f"{edit.bracketed(node)}({name})", CHANGE)


def _is_an_item(node: ast.expr, parent: ast.AST | None) -> bool:
    """Whether a `*` could spread it among the items of a tuple or a list, or among arguments."""
    items = parent.args if isinstance(parent, ast.Call) else getattr(parent, "elts", ())
    return len(items) > 1 and node in items


def _parts(edit: Editor, node: ast.expr, known: Vocabulary, is_whole: bool) -> None:
    """The whole is used where one of its parts is meant."""
    sorts, text = edit.run.sorts(node), edit.bracketed(node)
    if (
        sorts & {"attribute", "class"}
        and name_called(edit.site.parent) not in edit.run.listing.graded
    ):
        # A variable that is called a name was meant to get one.
        edit.put(f"{text}.name", CHANGE if "name" in last_name(node) else SLIP, "add-name")
        edit.put(f"{text}.values", SLIP, "add-values")
    if sorts & {"mapping", "counts"}:
        for view in (
            "values",
            "items",
        ):  # a function that gives a mapping leaves that to its caller
            edit.put(
                f"{text}.{view}()", REWRITE if isinstance(edit.site.parent, ast.Return) else SLIP
            )
    if sorts & SEQUENCES and (is_whole or not isinstance(node, ast.Name)):
        is_a_helpers = _is_own_result(node, known) and not edit.gives_a_tasks_result
        is_made_elsewhere = is_a_helpers or edit.is_local(node)
        for place in (0, 1, -1):
            edit.put(f"[*{text}][{place}]", REWRITE if is_made_elsewhere else CHANGE)
    if sorts & {"labels", "collection", "other", "mapping"} and is_whole:
        for field in (*known.own_fields, "value"):  # an Enum's member has its text there
            edit.put(f"{text}.{field}", CHANGE)
    if "mapping" in sorts and is_whole:
        for word in known.words_near(""):
            edit.put(f"{text}[{word!r}]", CHANGE)


def _is_own_result(node: ast.expr, known: Vocabulary) -> bool:
    """Whether a function of the student's made this value, so that it is better mended there."""
    name = last_name(node.func if isinstance(node, ast.Call) else node)
    return name in known.own_functions or name in known.methods


def _terms(edit: Editor, node: ast.expr, is_whole: bool) -> None:
    """A sign, a term or a factor is missing. A name that nothing reads may be the one."""
    text = edit.bracketed(node)
    if is_whole:
        is_a_sum = name_called(node) == "sum"  # which has the sign more often than its terms do
        if edit.is_local(node) and edit.gives_a_tasks_result:
            edit.put(f"-{text}", SLIP, "turn-round")
        edit.put(f"-{text}", SLIP if is_a_sum else CHANGE)
        edit.put(f"1 - {text}", CHANGE)
    is_a_place = isinstance(edit.site.parent, ast.Slice | ast.Subscript)
    if is_a_place or name_called(edit.site.parent) == "range":
        for step in ("+ 1", "- 1"):
            edit.put(f"{text} {step}", CHANGE)
    for name in edit.names:
        if edit.run.is_unused(edit.site, name) and (is_whole or not isinstance(node, ast.Name)):
            for operator in "+-*":
                edit.put(f"{name} {operator} {text}", CHANGE)
            edit.put(f"{text} / {name}", CHANGE)
    if is_whole or isinstance(edit.site.parent, ast.Call):
        for name in edit.names_like(frozenset({"number"})):
            for operator in "+-":
                edit.put(f"{name} {operator} {text}", REWRITE)
