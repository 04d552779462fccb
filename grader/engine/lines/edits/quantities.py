"""The right quantity in place of an expression."""

from __future__ import annotations

import ast
import re

from grader.engine.lines.candidates import LONG_SHOT, REWRITE, SLIP, ChangeKind
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.holes import ITSELF, filled
from grader.engine.lines.repairs import Repairs
from grader.engine.lines.sites import Site, bound_in, parameters
from grader.engine.style.loops import COMPREHENSIONS
from grader.sandbox.calls import RIGHT_VALUES
from grader.sandbox.sorts import Sort

ODD_SORTS: set[Sort] = {"none", "other", "collection"}
COLLECTIONS: tuple[Sort, ...] = ("rows", "attributes", "parts", "numbers", "labels")


def right_values(edit: Editor, node: ast.expr, repairs: Repairs) -> None:
    """Add a candidate for each right quantity that the names in scope can give."""
    if not _may_be_replaced(edit, node):
        return
    sorts, parent = _sorts_wanted(edit, node), edit.site.parent
    is_whole = isinstance(parent, ast.stmt | ast.Lambda) or getattr(parent, "elt", None) is node
    is_detail = not is_whole and isinstance(node, ast.Name | ast.Constant | ast.Attribute)
    # An expression that raised, or gave the wrong sort of thing, could stand for anything.
    could_be_anything = is_whole and (sorts <= ODD_SORTS or isinstance(parent, ast.Return))
    # An expression of several lines waits, since a cure inside it would say which line.
    is_long = node.lineno != node.end_lineno
    is_start = _is_a_start(edit, node)
    for sort, patterns in repairs.values.items():
        if sort in sorts or could_be_anything:
            is_likely = sort in sorts and not (
                is_long or is_start or (is_detail and sort == "number")
            )
            for pattern in patterns:
                _right_value(edit, node, pattern, sort, REWRITE if is_likely else LONG_SHOT)


def _is_a_start(edit: Editor, node: ast.expr) -> bool:
    """As in `found = []`. With the right result there, the lines that add to it may not matter."""
    is_blank = edit.text(node) in ("0", "0.0", "None", "[]", "{}", "()")
    return is_blank and isinstance(edit.site.parent, ast.Assign)


def _sorts_wanted(edit: Editor, node: ast.expr) -> set[Sort]:
    """The sorts of value that this place had, or that it asks for."""
    sorts, parent = set(edit.run.sorts(node)), edit.site.parent
    if getattr(parent, "test", None) is node:
        return {"truth"}
    if isinstance(parent, ast.BoolOp) or node in getattr(parent, "ifs", ()):
        sorts.add("truth")
    if sorts & {"empty", "iterator"}:
        sorts.update(COLLECTIONS)
    if getattr(parent, "iter", None) is node:
        sorts.add("collection")
    return sorts


def _right_value(edit: Editor, node: ast.expr, pattern: str, sort: Sort, tier: int) -> None:
    # What keeps the old expression is no right quantity, and can vouch for nothing.
    kind: ChangeKind = "wrap" if ITSELF in pattern else "right-value"
    if kind == "right-value" and _is_another_tasks_work(edit, node):
        tier = LONG_SHOT
    for text in filled(edit, [pattern], edit.bracketed(node)):
        is_a_total = sort in ("number", "attribute") and pattern.startswith(RIGHT_VALUES)
        if not is_a_total or _varies(text, edit.site):
            edit.put(text, LONG_SHOT if _is_only_passed_on(edit, node, text) else tier, kind)


def _is_only_passed_on(edit: Editor, node: ast.expr, text: str) -> bool:
    """Whether the text mends a name that is better mended where it is made, or is received."""
    if isinstance(node, ast.Call) and edit.text(node) in text:  # a helper's result
        helper = getattr(node.func, "id", "")
        is_own = helper not in edit.run.listing.graded and edit.run.listing.definitions(helper)
        return bool(is_own) and not edit.run.sorts(node) & {"number", "truth", "parts"}
    if not isinstance(node, ast.Name) or "number" in edit.run.sorts(node):
        return False
    if node.id not in re.findall(r"\w+", text):
        return False
    called = getattr(getattr(edit.site.parent, "func", None), "id", "")
    functions = [one for one in edit.site.parents if isinstance(one, ast.FunctionDef)]
    is_made_here = any(node.id in bound_in(one)[len(parameters(one)) :] for one in functions)
    return is_made_here or bool(edit.run.listing.definitions(called))


def _may_be_replaced(edit: Editor, node: ast.expr) -> bool:
    is_function = edit.run.sorts(node) == {"function"}
    return not is_function and not isinstance(edit.site.parent, ast.Attribute | ast.Expr)


def _is_another_tasks_work(edit: Editor, node: ast.expr) -> bool:
    called = getattr(getattr(node, "func", None), "id", "")
    return called in edit.run.listing.graded and edit.run.sorts(node) == {"number"}


def _varies(text: str, site: Site) -> bool:
    """Whether it changes from round to round. A sum's total, put in each term, can cure by luck."""
    loops = [one for one in site.parents if isinstance(one, (ast.Lambda, *COMPREHENSIONS))]
    own = {name for loop in loops for name in bound_in(loop)}
    return not own or bool(own & set(re.findall(r"\w+", text)))


def other_fields(edit: Editor, node: ast.expr, repairs: Repairs) -> None:
    """Add a candidate for each of the homework's fields that this one is taken for."""
    if not isinstance(node, ast.Attribute):
        return
    for group in repairs.fields:
        for field in group:
            if node.attr in group and field != node.attr:
                edit.put(f"{edit.bracketed(node.value)}.{field}", SLIP)
