"""Larger changes: the right quantity in place of an expression, and a case that was left out."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice, product
from string import Formatter

from grader.engine.lines.candidates import LONG_SHOT, REWRITE, SLIP, ChangeKind, Editor, Repairs
from grader.engine.lines.sites import Site, Sorts, bound_in, parameters
from grader.engine.listing import bound_by, changed_by
from grader.engine.style.loops import COMPREHENSIONS
from grader.sandbox.calls import RIGHT_VALUES
from grader.sandbox.sorts import Sort

# The sorts of value that can fill each hole of a homework's texts.
HOLES: dict[str, Sorts] = {
    "rows": frozenset({"rows"}),
    "other_rows": frozenset({"rows"}),
    "classes": frozenset({"rows", "labels", "counts"}),  # anything that tells the rows' classes
    "example": frozenset({"example"}),
    "attribute": frozenset({"attribute", "name"}),
    "attributes": frozenset({"attributes"}),
    "class_attr": frozenset({"class"}),
    "value": frozenset({"text", "number"}),
    "cell": frozenset({"text", "number", "none"}),  # a value that may be missing
    "number": frozenset({"number"}),
    "tree": frozenset({"tree"}),
    "thing": frozenset({"other", "mapping", "collection", "function", "labels", "numbers"}),
}
ITSELF = "itself"  # the hole for the expression that is replaced
MAX_FILLINGS = 8  # of one text at one site
ODD_SORTS: set[Sort] = {"none", "other", "collection"}
COLLECTIONS: tuple[Sort, ...] = ("rows", "attributes", "parts", "numbers", "labels")


def right_values(edit: Editor, node: ast.expr, repairs: Repairs) -> None:
    """Add a candidate for each right quantity that the names in scope can give."""
    if isinstance(node, ast.Attribute):
        _other_fields(edit, node, repairs)
    if not _may_be_replaced(edit, node):
        return
    sorts, parent = _sorts_wanted(edit, node), edit.site.parent
    is_whole = isinstance(parent, ast.stmt | ast.Lambda) or getattr(parent, "elt", None) is node
    is_detail = not is_whole and isinstance(node, ast.Name | ast.Constant | ast.Attribute)
    # An expression that raised, or gave the wrong sort of thing, could stand for anything.
    could_be_anything = is_whole and (sorts <= ODD_SORTS or isinstance(parent, ast.Return))
    # An expression of several lines waits, since a cure inside it would say which line.
    is_long = node.lineno != node.end_lineno
    for sort, patterns in repairs.values.items():
        if sort in sorts or could_be_anything:
            is_likely = sort in sorts and not is_long and not (is_detail and sort == "number")
            for pattern in patterns:
                _right_value(edit, node, pattern, sort, REWRITE if is_likely else LONG_SHOT)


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
    for text in _filled(edit, [pattern], edit.bracketed(node)):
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


def right_results(edit: Editor, node: ast.stmt, results: Iterable[str]) -> None:
    """Add a candidate for each whole result that this `return`, or a missing one, could give."""
    if isinstance(node, ast.Return) and node.value:
        for text in _filled(edit, results):
            edit.put(text, REWRITE, "right-value", at=node.value)
    if isinstance(node, ast.If | ast.Match | ast.For) and _ends_a_function(edit.site):
        for text in _filled(edit, results):
            edit.append(f"return {text}", [node], REWRITE, "add-return")


def _ends_a_function(site: Site) -> bool:
    return isinstance(site.parent, ast.FunctionDef) and site.parent.body[-1] is site.node


def _varies(text: str, site: Site) -> bool:
    """Whether it changes from round to round. A sum's total, put in each term, can cure by luck."""
    loops = [one for one in site.parents if isinstance(one, (ast.Lambda, *COMPREHENSIONS))]
    own = {name for loop in loops for name in bound_in(loop)}
    return not own or bool(own & set(re.findall(r"\w+", text)))


def _other_fields(edit: Editor, node: ast.Attribute, repairs: Repairs) -> None:
    for group in repairs.fields:
        for field in group:
            if node.attr in group and field != node.attr:
                edit.put(f"{edit.bracketed(node.value)}.{field}", SLIP)


def right_definition(edit: Editor, node: ast.stmt, repairs: Repairs) -> None:
    """Add the candidates for a top-level variable whose right value the homework can make."""
    if not isinstance(node, ast.Assign | ast.AnnAssign) or not node.value:
        return
    for name in bound_by(node) & repairs.definitions.keys():
        whole, pieces = repairs.definitions[name]
        _right_pieces(edit, node.value, pieces)
        # If later statements add to it, the fault may be in any of them.
        if not any(name in changed_by(one) for one in edit.run.listing.statements):
            is_long = node.value.lineno != node.value.end_lineno
            edit.put(whole, LONG_SHOT if is_long else REWRITE, at=node.value)


def _right_pieces(edit: Editor, value: ast.expr, pieces: Mapping[str, str]) -> None:
    """Each expression that holds just one of the words is replaced: alone, and with its like."""
    level = [value]
    while level:
        changes = []
        for node in level:
            words = {one.value for one in ast.walk(node) if isinstance(one, ast.Constant)}
            held = [text for word, text in pieces.items() if word in words]
            if len(held) == 1 and node.lineno == node.end_lineno:
                edit.put(held[0], REWRITE, at=node)
                changes.append((node.lineno, (edit.run.code.span(node), f"({held[0]})")))
        if len(changes) > 1:
            edit.change([change for _, change in changes], REWRITE, "other", changes[0][0])
        level = [part for node in level for part in _parts_of(node)]


def _parts_of(node: ast.AST) -> Iterator[ast.expr]:
    for child in ast.iter_child_nodes(node):
        yield from [child] if isinstance(child, ast.expr) else _parts_of(child)


def missing_cases(edit: Editor, node: ast.stmt, cases: Iterable[str]) -> None:
    """Add a candidate for each case that could come just before this statement."""
    if not isinstance(edit.site.parent, ast.FunctionDef | ast.For):
        return
    for text in _filled(edit, cases):
        edit.insert(text, node, LONG_SHOT, "add-case")
        for case in node.cases if isinstance(node, ast.Match) else ():
            start, _ = edit.run.code.span(case.pattern)
            indent = edit.run.code.indent_of(case.pattern).partition("case")[0]
            added = f"_ {text}\n{indent}case "
            edit.change([((start, start), added)], LONG_SHOT, "add-case", case.pattern.lineno)


def _filled(edit: Editor, texts: Iterable[str], itself: str = "") -> Iterator[str]:
    """Each text, with each choice of different names for its holes."""
    for text in texts:
        holes = _holes_in(text)
        choices = product(*(edit.scopes.fillers(edit.site, HOLES[hole]) for hole in holes))
        different = (names for names in choices if len(set(names)) == len(names))
        for names in islice(different, MAX_FILLINGS):
            yield text.format(**dict(zip(holes, names, strict=True)), **{ITSELF: itself})


@cache
def _holes_in(text: str) -> list[str]:
    fields = (field for _, field, _, _ in Formatter().parse(text))
    return [hole for hole in dict.fromkeys(fields) if hole and hole != ITSELF]
