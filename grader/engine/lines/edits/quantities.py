"""The right quantity in place of an expression."""

from __future__ import annotations

import ast
import re

from grader.engine.lines.candidates import LONG_SHOT, REWRITE, SLIP, WAY_ROUND, ChangeKind
from grader.engine.lines.edits.calls import add_argument
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.holes import ITSELF, filled
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.engine.lines.repairs import Repairs
from grader.engine.lines.sites import Site, bound_in, last_name, name_called, parameters
from grader.engine.listing import bound_by, nodes_in
from grader.engine.style.loops import COMPREHENSIONS
from grader.sandbox.calls import RIGHT_VALUES
from grader.sandbox.sorts import Sort

SUMS = ("sum", "fsum", "reduce")
ODD_SORTS: set[Sort] = {"none", "other", "collection"}
COLLECTIONS: tuple[Sort, ...] = ("rows", "attributes", "parts", "numbers", "labels")


def right_values(edit: Editor, node: ast.expr, repairs: Repairs) -> None:
    """Add a candidate for each right quantity that the names in scope can give."""
    if not _may_be_replaced(edit, node):
        return
    sorts, is_whole = _sorts_wanted(edit, node), _is_whole(edit.site)
    # An expression that raised, or gave the wrong sort of thing, could stand for anything.
    could_be_anything = is_whole and (
        sorts <= ODD_SORTS or isinstance(edit.site.parent, ast.Return)
    )
    for sort, patterns in repairs.values.items():
        for pattern in patterns:
            if pattern in repairs.broad and (sort in sorts or could_be_anything):
                _right_value(edit, node, pattern, sort, WAY_ROUND)
            elif pattern in repairs.last_steps and sort in sorts:
                for text in filled(edit, [pattern], edit.bracketed(node)):
                    tier = REWRITE if edit.gives_a_tasks_result else LONG_SHOT
                    edit.put(text, tier, "wrap", pattern=pattern)
            elif sort in sorts:
                is_a_detail = _is_a_small_number(edit, node) and not _is_a_factor(node, pattern)
                _right_value(edit, node, pattern, sort, LONG_SHOT if is_a_detail else REWRITE)
            elif could_be_anything and (ITSELF not in pattern or not sorts):
                _right_value(edit, node, pattern, sort, LONG_SHOT)


def _is_whole(site: Site) -> bool:
    """Whether it is all that a statement or a lambda gives, or each item of a comprehension."""
    is_item = getattr(site.parent, "elt", None) is site.node
    return is_item or isinstance(site.parent, ast.stmt | ast.Lambda)


def _is_a_small_number(edit: Editor, node: ast.expr) -> bool:
    is_small = isinstance(node, ast.Name | ast.Constant | ast.Attribute)
    return is_small and not _is_whole(edit.site) and "number" in edit.run.sorts(node)


def _is_a_factor(node: ast.expr, pattern: str) -> bool:
    """Whether the pattern adds what a variable lacks."""
    return isinstance(node, ast.Name) and ITSELF in pattern


def _may_go_round(edit: Editor, node: ast.expr) -> bool:
    """Whether the right quantity here would also cure a fault on another line."""
    return node.lineno != node.end_lineno or _is_filtered(edit.site) or _is_a_start(edit)


def _is_filtered(site: Site) -> bool:
    """With just the right items to go over, a wrong test of each one does no harm."""
    match site.parent:
        case ast.comprehension(iter=items, ifs=[_, *_]) | ast.For(iter=items, body=[ast.If()]):
            return items is site.node
    return False


def _is_a_start(edit: Editor) -> bool:
    """As in `found = []`. With the right result there, the lines that change it may not matter."""
    made = [one for one in edit.site.parents if isinstance(one, ast.Assign)]
    if not made:
        return False
    names = bound_by(made[-1]) - {last_name(one) for one in nodes_in(made[-1].value)}
    return any(edit.run.times_changed(edit.site.statement, name) > 1 for name in names)


def _sorts_wanted(edit: Editor, node: ast.expr) -> set[Sort]:
    """The sorts of value that this place had, or that it asks for."""
    sorts, parent = set(edit.run.sorts(node)), edit.site.parent
    if getattr(parent, "test", None) is node or node in getattr(parent, "ifs", ()):
        return {"truth"}
    if isinstance(parent, ast.BoolOp):
        sorts.add("truth")
    if isinstance(node, ast.Constant) and node.value is None:  # it is given for want of a class
        sorts.add("text")
    if isinstance(parent, ast.Lambda):
        given_to = edit.site.parents[-2]
        if getattr(given_to, "arg", "") == "key":
            sorts.add("number")
        if isinstance(given_to, ast.Call) and last_name(given_to.func) == "filter":
            sorts.add("truth")
    if sorts & {"empty", "iterator"}:
        sorts.update(COLLECTIONS)
    if getattr(parent, "iter", None) is node:
        sorts.add("collection")
    return sorts


def _right_value(edit: Editor, node: ast.expr, pattern: str, sort: Sort, tier: int) -> None:
    # What keeps the old expression is no right quantity, and can vouch for nothing.
    kind: ChangeKind = "wrap" if ITSELF in pattern else "right-value"
    if _may_go_round(edit, node) or (kind == "right-value" and _is_another_tasks_work(edit, node)):
        is_result = sort == "number" and isinstance(edit.site.parent, ast.Return)
        tier = max(tier, LONG_SHOT) if is_result else WAY_ROUND
    if kind == "wrap" and sort == "truth" and isinstance(node, ast.Constant):
        return  # it would only make up for the test that leads here
    for text in filled(edit, [pattern], edit.bracketed(node)):
        is_a_total = sort in ("number", "attribute") and pattern.startswith(RIGHT_VALUES)
        if not is_a_total or _varies(text, edit.site):
            is_unlikely = _is_only_passed_on(edit, node, text) or _makes_up_for_repeats(
                edit, node, text
            )
            edit.put(text, max(tier, LONG_SHOT) if is_unlikely else tier, kind, pattern=pattern)


def _makes_up_for_repeats(edit: Editor, node: ast.expr, text: str) -> bool:
    """Dividing a term by the size of its own part hides a loop that takes it once for each row."""
    divisor = text.removeprefix(f"{edit.bracketed(node)} / ")
    is_a_term = any(isinstance(one, (ast.For, *COMPREHENSIONS)) for one in edit.site.parents)
    if divisor == text or not is_a_term:
        return False
    given = {name for function in edit.site.functions for name in parameters(function)}
    return bool(set(re.findall(r"\w+", divisor)) & set(edit.names) - given)


def _is_only_passed_on(edit: Editor, node: ast.expr, text: str) -> bool:
    """Whether the text mends a value that is better mended where it is made, or is received."""
    listing, sorts = edit.run.listing, edit.run.sorts(node)
    helper = name_called(node)
    is_own = any(not isinstance(one, ast.ImportFrom) for one in listing.definitions(helper))
    if is_own and helper not in listing.graded and edit.text(node) in text:
        return not sorts & {"truth", "parts"}
    if "number" in sorts:
        made = edit.scopes.origin(edit.site, node)
        return made is not node and last_name(getattr(made, "func", made)) in SUMS
    match node:
        case ast.Name(id=name) | ast.Call(args=[ast.Name(id=name)]):  # as in `pvector(found)`
            functions = edit.site.functions
            is_made_here = any(name in bound_in(one)[len(parameters(one)) :] for one in functions)
            receiver = name_called(edit.site.parent)
            is_received = isinstance(node, ast.Name) and bool(listing.definitions(receiver))
            return name in re.findall(r"\w+", text) and (is_made_here or is_received)
    return False


def _may_be_replaced(edit: Editor, node: ast.expr) -> bool:
    is_function = edit.run.sorts(node) == {"function"}
    return not is_function and not isinstance(edit.site.parent, ast.Attribute | ast.Expr)


def _is_another_tasks_work(edit: Editor, node: ast.expr) -> bool:
    called = name_called(node)
    return called in edit.run.listing.graded and edit.run.sorts(node) == {"number"}


def _varies(text: str, site: Site) -> bool:
    """Whether it changes from round to round. A sum's total, put in each term, can cure by luck."""
    loops = [one for one in site.parents if isinstance(one, (ast.Lambda, *COMPREHENSIONS))]
    own = {name for loop in loops for name in bound_in(loop)}
    return not own or bool(own & set(re.findall(r"\w+", text)))


def right_arguments(edit: Editor, node: ast.Call, known: Vocabulary, repairs: Repairs) -> None:
    """Add a candidate for each right quantity that the call could have had as its last argument."""
    if last_name(node.func) == "reduce" and len(node.args) == 2:
        patterns = repairs.values.get("number", ())
    else:
        patterns = repairs.values.get("text", ()) if known.takes_more_than(node) else ()
    for text in filled(edit, [one for one in patterns if ITSELF not in one]):
        add_argument(edit, node, text, REWRITE)


def other_fields(edit: Editor, node: ast.expr, repairs: Repairs) -> None:
    """Add a candidate for each of the homework's fields that this one is taken for."""
    if not isinstance(node, ast.Attribute):
        return
    for group in repairs.fields:
        for field in group:
            if node.attr in group and field != node.attr:
                edit.put(f"{edit.bracketed(node.value)}.{field}", SLIP)
