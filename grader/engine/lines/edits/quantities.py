"""The right quantity in place of an expression."""

from __future__ import annotations

import ast
import re

from grader.engine.lines.candidates import LONG_SHOT, REWRITE, SLIP, ChangeKind
from grader.engine.lines.edits.calls import add_argument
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
    # An expression that raised, or gave the wrong sort of thing, could stand for anything.
    could_be_anything = is_whole and (sorts <= ODD_SORTS or isinstance(parent, ast.Return))
    for sort, patterns in repairs.values.items():
        for pattern in patterns:
            if sort in sorts:
                is_likely = _is_a_likely_place(edit, node, pattern, is_whole)
                _right_value(edit, node, pattern, sort, REWRITE if is_likely else LONG_SHOT)
            elif could_be_anything and (ITSELF not in pattern or not sorts):
                _right_value(edit, node, pattern, sort, LONG_SHOT)


def _is_a_likely_place(edit: Editor, node: ast.expr, pattern: str, is_whole: bool) -> bool:
    if node.lineno != node.end_lineno:  # a cure inside it would say which line
        return False
    parent = edit.site.parent
    if isinstance(parent, ast.comprehension) and parent.iter is node and parent.ifs:
        return False  # with the right items to go over, a wrong filter does no harm
    if isinstance(node, ast.Name) and ITSELF in pattern:  # a factor that it lacks
        return True
    is_detail = not is_whole and isinstance(node, ast.Name | ast.Constant | ast.Attribute)
    is_small_number = is_detail and "number" in edit.run.sorts(node)
    return not is_small_number and not _is_a_start(edit, node)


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
    """Whether the text mends a value that is better mended where it is made, or is received."""
    listing, sorts = edit.run.listing, edit.run.sorts(node)
    if "number" in sorts:
        return False
    helper = getattr(getattr(node, "func", None), "id", "")
    if helper not in listing.graded and listing.definitions(helper) and edit.text(node) in text:
        return not sorts & {"truth", "parts"}
    match node:
        case ast.Name(id=name) | ast.Call(args=[ast.Name(id=name)]):  # as in `pvector(found)`
            functions = edit.site.functions
            is_made_here = any(name in bound_in(one)[len(parameters(one)) :] for one in functions)
            receiver = getattr(getattr(edit.site.parent, "func", None), "id", "")
            is_received = isinstance(node, ast.Name) and bool(listing.definitions(receiver))
            return name in re.findall(r"\w+", text) and (is_made_here or is_received)
    return False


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


def right_starts(edit: Editor, node: ast.expr, repairs: Repairs) -> None:
    """Add a candidate for each right number that a `reduce` without a start could start from."""
    match node:
        case ast.Call(ast.Name("reduce") | ast.Attribute(attr="reduce"), [_, _]):
            patterns = [one for one in repairs.values.get("number", ()) if ITSELF not in one]
            for text in filled(edit, patterns):
                add_argument(edit, node, text, REWRITE)


def other_fields(edit: Editor, node: ast.expr, repairs: Repairs) -> None:
    """Add a candidate for each of the homework's fields that this one is taken for."""
    if not isinstance(node, ast.Attribute):
        return
    for group in repairs.fields:
        for field in group:
            if node.attr in group and field != node.attr:
                edit.put(f"{edit.bracketed(node.value)}.{field}", SLIP)
