"""A collection of the wrong kind, or one that has too many items or too few."""

from __future__ import annotations

import ast
from itertools import product

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.sites import last_name, name_called
from grader.sandbox.sorts import Sort

SEQUENCES: set[Sort] = {"labels", "collection", "numbers", "attributes", "rows"}
VALUES: set[Sort] = {"labels", "collection", "numbers", "iterator"}  # as a column may look


def edit_collection(edit: Editor, node: ast.expr, is_whole: bool) -> None:
    """Add the candidates for this expression, if its value is a collection."""
    sorts, parent = edit.run.sorts(node), edit.site.parent
    _summed_up(edit, node, is_whole)
    _other_kind(edit, node)
    _without_repeats(edit, node)
    if sorts & (SEQUENCES | {"empty", "mapping"}) and not isinstance(parent, ast.Attribute):
        _more_items(edit, node)
    if getattr(parent, "iter", None) is node:
        for name in edit.names:  # it goes over the wrong collection, of whatever sort
            if edit.run.sorts_of(edit.site, name) & {"mapping", "counts"}:
                edit.put(name, CHANGE)


def _summed_up(edit: Editor, node: ast.expr, is_whole: bool) -> None:
    """Its sum or its length is meant, or the items of its parts."""
    sorts, text = edit.run.sorts(node), edit.bracketed(node)
    if sorts & {"iterator", "numbers"} and is_whole:
        edit.put(f"sum({text})", CHANGE)
    is_an_operand = isinstance(edit.site.parent, ast.BinOp | ast.Compare)
    if sorts & (SEQUENCES | {"counts", "mapping"}) and is_an_operand:
        edit.put(f"len({text})", CHANGE)
    if "parts" in sorts and is_whole:
        edit.put(f"[item for part in {text} for item in part]", CHANGE)


def _other_kind(edit: Editor, node: ast.expr) -> None:
    """What gets it needs one that can be hashed, one that is in order, or a PMap."""
    sorts, text, parent = edit.run.sorts(node), edit.bracketed(node), edit.site.parent
    is_refused = isinstance(parent, ast.Call) and not edit.run.sorts(parent)
    is_a_new_list = isinstance(parent, ast.Assign) and name_called(node) == "list"
    if sorts & SEQUENCES and (is_refused or is_a_new_list):
        edit.put(f"tuple({text})", CHANGE if isinstance(node, ast.Call) else REWRITE)
    if "labels" in sorts or ("collection" in sorts and isinstance(parent, ast.Subscript)):
        edit.put(f"sorted({text})", LONG_SHOT)
    if "mapping" in sorts and isinstance(parent, ast.keyword):
        edit.put(f"__import__('pyrsistent').pmap({text})", SLIP)


def _without_repeats(edit: Editor, node: ast.expr) -> None:
    """Repeats in a variable are better removed where it is made, or else where it is counted."""
    sorts, text = edit.run.sorts(node), edit.bracketed(node)
    if "labels" in sorts:
        is_counted = name_called(edit.site.parent) == "len"
        is_made_here = edit.scopes.origin(edit.site, node) is node
        edit.put(f"set({text})", CHANGE if is_counted or is_made_here else REWRITE)
    if "collection" in sorts and isinstance(edit.site.parent, ast.Assign):
        edit.put(f"list(dict.fromkeys({text}))", CHANGE)
    if sorts & VALUES and _is_gone_over(edit, node):
        edit.put(f"dict.fromkeys({text})", REWRITE if edit.is_local(node) else CHANGE)


def _is_gone_over(edit: Editor, node: ast.expr) -> bool:
    """Whether a loop or the like takes each of its items."""
    match edit.site.parent:
        case ast.Call(func=ast.Name("map" | "reduce"), args=[_, items, *_]):
            return items is node
    return getattr(edit.site.parent, "iter", None) is node


def _more_items(edit: Editor, node: ast.expr) -> None:
    """It lacks the items of another, or is shared where it should be copied."""
    text, parent = edit.bracketed(node), edit.site.parent
    written = node.args[0] if isinstance(node, ast.Call) and len(node.args) == 1 else node
    if isinstance(written, ast.Set | ast.List | ast.Tuple | ast.Dict):  # as `pset([name])` is too
        for name, operator in product(edit.names_like(edit.run.sorts(node) | {"empty"}), "+|"):
            edit.put(f"{name} {operator} {text}", CHANGE)
    elif isinstance(parent, ast.Return | ast.Lambda):  # a fold forgets what it has gathered
        for name in edit.names:
            if edit.run.is_unused(edit.site, name):
                edit.put(f"{name} + {text}", CHANGE)
    is_appended = isinstance(parent, ast.Call) and last_name(parent.func) == "append"
    if isinstance(node, ast.Name) and (is_appended or isinstance(parent, ast.Assign | ast.IfExp)):
        edit.put(f"__import__('copy').copy({text})", CHANGE)
