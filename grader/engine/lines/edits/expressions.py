"""Small changes to one expression: the slips that anybody can make, undone."""

from __future__ import annotations

import ast
import re
from itertools import combinations
from math import isclose, log, log2, log10

from grader.engine.lines.candidates import CHANGE, SLIP
from grader.engine.lines.edits.arithmetic import edit_arithmetic
from grader.engine.lines.edits.calls import edit_call
from grader.engine.lines.edits.conditions import edit_comparison, edit_logic
from grader.engine.lines.edits.displays import edit_comprehension, edit_dict, edit_sequence
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.lookups import edit_field, edit_subscript
from grader.engine.lines.edits.omissions import complete
from grader.engine.lines.edits.substitutes import COLUMNS, substitute
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.engine.lines.edits.well_known import edit_well_known_call
from grader.engine.lines.sites import Site, last_name, name_called, parameters
from grader.engine.listing import bound_by, names_in, nodes_in
from grader.engine.style.loops import COMPREHENSIONS

LOGARITHMS = (log(2), 1 / log(2), log10(2), log2(10))  # that people type with too few digits
NEAREST = 5  # words that a slip of the hand may have turned into another
TYPES = ("dict", "list", "tuple", "str", "int", "PMap", "PVector")


def edit_expression(edit: Editor, node: ast.expr, known: Vocabulary) -> None:
    """Add the candidates for this expression."""
    if _is_a_setting(edit.site):
        return
    match node:
        case ast.BinOp():
            edit_arithmetic(edit, node)
        case ast.Compare():
            edit_comparison(edit, node, known)
        case ast.BoolOp():
            edit_logic(edit, node)
        case ast.UnaryOp(operand=operand):
            edit.put(edit.text(operand), SLIP)
            if isinstance(node.op, ast.Not):  # 0 is false too
                edit.put(f"{edit.bracketed(operand)} is None", CHANGE)
            if edit.run.sorts(operand) == {"function"}:  # its results are meant
                edit.put(f"lambda *given: not {edit.bracketed(operand)}(*given)", SLIP)
        case ast.IfExp(body=body, orelse=orelse):
            edit.swap(body, orelse, SLIP)
            edit.put(edit.text(body), CHANGE)
            edit.put(edit.text(orelse), CHANGE)
            _order_of_tests(edit, node)
        case ast.Constant():
            _constant(edit, node, known)
        case ast.Attribute():
            edit_field(edit, node, known)
        case ast.Subscript():
            edit_subscript(edit, node, known)
        case ast.Call():
            edit_call(edit, node, known)
            edit_well_known_call(edit, node, known)
        case ast.Tuple() | ast.List():
            edit_sequence(edit, node, known)
        case ast.Dict():
            edit_dict(edit, node, known)
        case ast.Yield(value=ast.expr() as value):
            edit.put(f"yield from {edit.bracketed(value)}", SLIP)
        case ast.Lambda():
            _late_binding(edit, node)
            for one, other in combinations(node.args.args[:3], 2):
                edit.swap(one, other, CHANGE)
    if isinstance(node, COMPREHENSIONS):
        edit_comprehension(edit, node)
    substitute(edit, node, known)
    if not isinstance(node, ast.Constant) and not edit.site.is_called:
        complete(edit, node, known)


def _is_a_setting(site: Site) -> bool:
    """As in `@lru_cache(maxsize=None)`. Another one there would only switch the cache off."""
    keyword = site.parent
    return isinstance(keyword, ast.keyword) and keyword.arg == "maxsize"


def _order_of_tests(edit: Editor, node: ast.IfExp) -> None:
    """In `a if first else b if second else c`, the two cases change places."""
    if isinstance(second := node.orelse, ast.IfExp):
        pairs = [(node.body, second.body), (node.test, second.test)]
        changes = [
            (edit.run.code.span(old), edit.bracketed(new))
            for pair in pairs
            for old, new in (pair, pair[::-1])
        ]
        edit.change(changes, CHANGE, "other", node.lineno)


def _constant(edit: Editor, node: ast.Constant, known: Vocabulary) -> None:
    value = node.value
    others: list[object] = []
    if isinstance(value, bool):
        others = [not value]
    elif isinstance(value, int | float):
        others = [one for one in _numbers_for(value, edit) if one != value]
    elif value is None and not isinstance(edit.site.parent, ast.Compare):
        others = [0, False]
    if isinstance(value, bool) and not edit.site.functions:  # as False for "no"
        others += sorted(known.given)
    for other in others:
        # A count that starts at 0 is seldom wrong, though another start may make up for a slip.
        edit.put(repr(other), CHANGE if value == 0 and _is_a_count(edit.site) else SLIP)
    if not value and isinstance(edit.site.parent, ast.Assign) and not edit.site.functions:
        edit.put("object()", CHANGE)  # a mark, which a table's value may happen to equal
    if isinstance(value, float):
        for exact in (one for one in LOGARITHMS if isclose(value, one, rel_tol=0.05)):
            edit.put(repr(exact), SLIP)
    if isinstance(value, str):
        _other_words(edit, value, known)
        if value in TYPES or value in known.classes:  # as in `type(node) == "dict"`
            edit.put(value, SLIP)
        _separate_words(edit, node)
        for name in edit.names:  # the name of one table's column, where any is meant
            if edit.run.sorts_of(edit.site, name) & COLUMNS or edit.run.is_unused(edit.site, name):
                edit.put(f"{name}.name", CHANGE)


def _other_words(edit: Editor, value: str, known: Vocabulary) -> None:
    """Those that somebody could have meant in this place."""
    parent = edit.site.parent
    has_raised = isinstance(parent, ast.Subscript) and not edit.run.sorts(parent)
    is_a_key = has_raised or name_called(parent) == "itemgetter"
    may_be_given = not edit.site.functions or value in known.given
    for place, word in enumerate(known.words_near(value)):
        if word in known.given and place > 0:
            if may_be_given:
                edit.put(repr(word), SLIP)
        else:
            is_likely = place < NEAREST or word in known.marks or is_a_key
            edit.put(repr(word), SLIP if is_likely else CHANGE)


def _numbers_for(value: float, edit: Editor) -> list[float | None]:
    """Those that somebody could have meant in this place."""
    parent = edit.site.parent
    if isinstance(parent, (*COMPREHENSIONS, ast.AugAssign)):  # it counts the items
        return [1]
    if any(isinstance(one, ast.Subscript) for one in getattr(parent, "targets", ())):
        return [0, 1]  # where an item's count starts
    numbers: list[float | None] = [*dict.fromkeys([0, 1, 2, value + 1, max(0, value - 1)])]
    if not _is_a_count(edit.site) and not isinstance(parent, ast.Compare):
        numbers.append(-1)
    if isinstance(parent, ast.Return | ast.IfExp):
        numbers.append(None)
    if 0 < value < 1:  # a tolerance
        numbers.append(1e-9)
    return numbers


def _is_a_count(site: Site) -> bool:
    """Whether counting starts or ends at this number."""
    counters = {
        last_name(one.target) for one in nodes_in(site.statement) if isinstance(one, ast.AugAssign)
    }
    is_a_start = isinstance(site.parent, ast.Assign) and bound_by(site.parent) & counters
    is_upwards = name_called(site.parent) == "range" and len(getattr(site.parent, "args", ())) < 3
    return bool(is_a_start) or is_upwards


def _separate_words(edit: Editor, node: ast.Constant) -> None:
    """Without a comma, ("a" "b") is one word, and ("a") is no tuple."""
    start, end = edit.run.code.span(node)
    written = edit.run.code.changed((start, end), [])
    with_commas = re.sub(r"""(["'])(\s+["'])""", r"\1,\2", written)
    if with_commas != written:
        edit.change([((start, end), with_commas)], SLIP, "other", node.lineno)
    elif edit.run.code.data[start - 1 : end + 1] == f"({written})".encode():
        edit.put(f"{written},", CHANGE)


def _late_binding(edit: Editor, node: ast.Lambda) -> None:
    """A lambda made in a loop sees only the loop's last value."""
    own = parameters(node)
    outer = [name for name in edit.site.names if name in names_in(node.body) and name not in own]
    if outer and any(isinstance(one, (*COMPREHENSIONS, ast.For)) for one in edit.site.parents):
        names = ", ".join(outer)
        edit.put(f"(lambda {names}: {edit.text(node)})({names})", SLIP, "bind-now")
