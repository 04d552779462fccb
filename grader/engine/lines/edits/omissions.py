"""Something left out around an expression, as the sort of its value suggests."""

from __future__ import annotations

import ast
from itertools import product

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.engine.lines.sites import last_name, name_called
from grader.engine.listing import nodes_in
from grader.sandbox.sorts import Sort

SEQUENCES: set[Sort] = {"labels", "collection", "numbers", "attributes", "rows"}
VALUES: set[Sort] = {"labels", "collection", "numbers", "iterator"}  # as a column may look


def complete(edit: Editor, node: ast.expr, known: Vocabulary) -> None:
    """Add the candidates that keep this expression and put something around it."""
    sorts, text, parent = edit.run.sorts(node), edit.bracketed(node), edit.site.parent
    is_whole = isinstance(parent, ast.stmt | ast.Lambda | ast.IfExp | ast.keyword)
    if not isinstance(parent, ast.Attribute):
        _parts(edit, node, known, is_whole)
    if "iterator" in sorts:
        # Better where the iterator is made than where it is passed on.
        tier = REWRITE if isinstance(node, ast.Name) or _is_own_result(node, known) else SLIP
        edit.put(f"list({text})", tier, "read-into-list")
        edit.put(f"__import__('pyrsistent').pvector({text})", tier + 1, "read-into-list")
    if "iterator" in sorts and _is_an_item(node, parent):
        edit.change([(edit.run.code.span(node), f"*{text}")], CHANGE, "other", node.lineno)
    if sorts & {"iterator", "numbers"} and is_whole:
        edit.put(f"sum({text})", CHANGE)
    if "function" in sorts and (
        is_whole or isinstance(node, ast.Attribute) or _takes_nothing(edit)
    ):
        edit.put(f"{text}()", SLIP if isinstance(parent, ast.Return | ast.Expr) else CHANGE)
    if is_whole and not isinstance(parent, ast.If | ast.Expr):
        _only_if_any(edit, node)
    if sorts & SEQUENCES and isinstance(parent, ast.Call) and not edit.run.sorts(parent):
        edit.put(f"tuple({text})", CHANGE if isinstance(node, ast.Call) else REWRITE)
    elif sorts & SEQUENCES and isinstance(parent, ast.Assign) and name_called(node) == "list":
        edit.put(f"tuple({text})", CHANGE)
    if isinstance(parent, ast.Return | ast.Lambda):
        _last_step(edit, node)
    if "truth" in sorts or getattr(parent, "test", None) is node:
        edit.put(f"not {text}", SLIP)
    if "truth" in sorts and isinstance(parent, ast.Return | ast.Lambda):
        for name in edit.names[:1]:
            for kind in (*known.classes, "str"):
                edit.put(f"isinstance({name}, {kind})", REWRITE)
    if sorts <= {"truth", "function"} and isinstance(
        parent, ast.Return | ast.Lambda
    ):  # it may have raised
        for name in edit.names:
            edit.put(f"{name} is not None and {text}", CHANGE)
            edit.put(f"{name} is not None", REWRITE)
    if "number" in sorts:
        _terms(edit, node, is_whole)
    if sorts & (SEQUENCES | {"counts", "mapping"}) and isinstance(parent, ast.BinOp | ast.Compare):
        edit.put(f"len({text})", CHANGE)
    if "labels" in sorts:
        edit.put(f"set({text})", CHANGE if edit.scopes.origin(edit.site, node) is node else REWRITE)
        edit.put(f"sorted({text})", LONG_SHOT)
    if "collection" in sorts and isinstance(parent, ast.Assign):
        edit.put(f"list(dict.fromkeys({text}))", CHANGE)
    if isinstance(parent, ast.comprehension | ast.For) and parent.iter is node:
        for name in edit.names:  # it goes over the wrong collection, of whatever sort
            if edit.run.sorts_of(edit.site, name) & {"mapping", "counts"}:
                edit.put(name, CHANGE)
    if sorts & VALUES and _is_gone_over_once(edit, node):
        # Repeats in a variable are better removed where it is made.
        edit.put(f"dict.fromkeys({text})", REWRITE if _is_local(edit, node) else CHANGE)
    if "text" in sorts and isinstance(parent, ast.Return | ast.Lambda):
        edit.put(f"{text}.lower()", LONG_SHOT)
    if "mapping" in sorts and isinstance(parent, ast.keyword):  # for a field that must be a PMap
        edit.put(f"__import__('pyrsistent').pmap({text})", SLIP)
    if "parts" in sorts and is_whole:
        edit.put(f"[item for part in {text} for item in part]", CHANGE)
    if "text" in sorts and isinstance(parent, ast.Return | ast.Lambda | ast.IfExp):
        edit.put(f"{text},", CHANGE)
    if sorts & (SEQUENCES | {"empty", "mapping"}) and not isinstance(parent, ast.Attribute):
        _more_items(edit, node)


def _is_gone_over_once(edit: Editor, node: ast.expr) -> bool:
    """Whether a loop or the like takes each of its items, where each different one may be meant."""
    match edit.site.parent:
        case ast.For(iter=items) | ast.comprehension(iter=items):
            return items is node
        case ast.Call(func=ast.Name("map" | "reduce"), args=[_, items, *_]):
            return items is node
    return False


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
        read = {one.id for one in nodes_in(node) if isinstance(one, ast.Name)}
        for name in edit.names:
            if name in read and "empty" in edit.run.sorts_of(edit.site, name):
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


def _more_items(edit: Editor, node: ast.expr) -> None:
    """A collection lacks the items of another, or is shared where it should be copied."""
    text = edit.bracketed(node)
    written = node.args[0] if isinstance(node, ast.Call) and len(node.args) == 1 else node
    if isinstance(written, ast.Set | ast.List | ast.Tuple | ast.Dict):  # as `pset([name])` is too
        for name, operator in product(edit.names_like(edit.run.sorts(node) | {"empty"}), "+|"):
            edit.put(f"{name} {operator} {text}", CHANGE)
    if isinstance(node, ast.Name) and isinstance(edit.site.parent, ast.Assign | ast.IfExp):
        edit.put(f"__import__('copy').copy({text})", CHANGE)
    if (
        isinstance(node, ast.Name)
        and last_name(getattr(edit.site.parent, "func", node)) == "append"
    ):
        edit.put(f"__import__('copy').copy({text})", CHANGE)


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
        is_made_elsewhere = _is_own_result(node, known) or _is_local(edit, node)
        for place in (0, 1, -1):
            edit.put(f"{text}[{place}]", REWRITE if is_made_elsewhere else CHANGE)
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


def _is_local(edit: Editor, node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and bool(edit.run.times_changed(edit.site.statement, node.id))


def _terms(edit: Editor, node: ast.expr, is_whole: bool) -> None:
    """A sign, a term or a factor is missing. A name that nothing reads may be the one."""
    text = edit.bracketed(node)
    if is_whole:
        is_a_sum = name_called(node) == "sum"  # which has the sign more often than its terms do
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
