"""Something else of the student's own in place of an expression: a name, a term or a call."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import islice, permutations

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP
from grader.engine.lines.edits.containers import SEQUENCES
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.vocabulary import NOT_IMPORTED, Vocabulary
from grader.engine.lines.sites import Site, last_name, parameters
from grader.engine.listing import nodes_in
from grader.sandbox.sorts import Sort

SETS = ("set", "frozenset", "pset")
TESTS = (ast.If, ast.IfExp, ast.BoolOp, ast.UnaryOp)
COLUMNS: set[Sort] = {"attribute", "class"}  # one is easily taken for the other
PASSED_DOWN: set[Sort] = {"rows", "attributes"}
FIELD = re.compile(r"\w+\.\w+")  # as `state.rows`, which is as easily mixed up as a variable
MAX_CALLS = 60  # that are tried for a function which is only named
MAX_PARAMETERS = 8  # of a helper, which it could call itself on the rest of


def substitute(edit: Editor, node: ast.expr, known: Vocabulary) -> None:
    """Add the candidates that put something else in this expression's place."""
    if isinstance(node, ast.Name):
        _other_names(edit, node, known)
    elif not edit.site.is_called:
        _names_for_a_term(edit, node)
    if not edit.site.is_called and not isinstance(edit.site.parent, ast.Attribute):
        _other_terms(edit, node)
    if isinstance(node, ast.Compare | ast.BinOp | ast.BoolOp):
        _other_name_throughout(edit, node)
    _other_constants(edit, node, known)
    if meant := NOT_IMPORTED.get(last_name(node)):
        edit.put(meant, SLIP)
    if isinstance(edit.site.parent, ast.Return) and isinstance(node, ast.Constant | ast.Name):
        _going_on(edit)
    if isinstance(edit.site.parent, ast.Assign) and isinstance(node, ast.Subscript | ast.Call):
        for call in _calls_on_the_rest(edit):  # it looks at the second item alone
            edit.put(call, CHANGE)
    if isinstance(edit.site.parent, ast.Return) and "number" in edit.run.sorts(node):
        for call in _calls_on_the_rest(edit):  # it gives the first term alone
            edit.put(f"{edit.bracketed(node)} + {call}", CHANGE)


def _other_names(edit: Editor, node: ast.Name, known: Vocabulary) -> None:
    sorts, site = edit.run.sorts(node), edit.site
    is_used_as_function = "function" in sorts and isinstance(site.parent, ast.Call | ast.keyword)
    if node.id in site.names or not is_used_as_function:
        alike = edit.names_like(sorts) if sorts else edit.names
        for name in edit.names:
            if name != node.id and not _is_a_filter(site):
                is_likely = name in alike or edit.run.is_unused(site, name)
                edit.put(
                    name, SLIP if is_likely else _tier_of_unlike(edit, node, name), "other-name"
                )
    for name in known.functions_like(node.id, is_defined=bool(sorts)):
        # Of two functions of one's own, the wrong one is seldom called unless they are named alike.
        is_likely = name not in known.own_functions or name in known.named_like(node.id)
        edit.put(name, SLIP if is_likely else CHANGE)
    if node.id in site.names and "function" in sorts and isinstance(site.parent, TESTS):
        for name in edit.names:
            edit.put(f"{node.id}({name})", CHANGE)
    if node.id in known.own_functions and isinstance(site.parent, (*TESTS, ast.Return)):
        for names in islice(permutations(edit.names, known.own_functions[node.id]), MAX_CALLS):
            edit.put(f"{node.id}({', '.join(names)})", CHANGE)  # it was never called
    if node.id in SETS:
        _list_for_set(edit, node)


def _other_name_throughout(edit: Editor, node: ast.expr) -> None:
    """As `examples` for `rows`, on both sides of a comparison."""
    used = [one for one in nodes_in(node) if isinstance(one, ast.Name) and one.id in edit.names]
    for name in dict.fromkeys(one.id for one in used):
        first, *others = (one for one in used if one.id == name)
        for other in edit.names_like(edit.run.sorts(first)) if others else ():
            changes = [(edit.run.code.span(one), other) for one in (first, *others)]
            if other != name:
                edit.change(changes, CHANGE, "other-name", first.lineno)


def _other_constants(edit: Editor, node: ast.expr, known: Vocabulary) -> None:
    text = edit.text(node)
    is_compared = isinstance(node, ast.Constant) and isinstance(edit.site.parent, ast.Compare)
    for other in known.constants if text in known.constants or is_compared else ():
        if other != text:
            is_its_name = other.rpartition(".")[2] == getattr(node, "value", None)
            edit.put(other, CHANGE if is_compared and not is_its_name else SLIP)


def _is_a_filter(site: Site) -> bool:
    """As `part` in `... if len(part) > 0`. Another name there only switches the filter off."""
    loops = [one for one in site.parents if isinstance(one, ast.comprehension)]
    return any(
        last_name(loop.target) == last_name(site.node) and site.node in nodes_in(test)
        for loop in loops
        for test in loop.ifs
    )


def _tier_of_unlike(edit: Editor, node: ast.Name, other: str) -> int:
    are_columns = edit.run.sorts(node) & COLUMNS and edit.run.sorts_of(edit.site, other) & COLUMNS
    return CHANGE if are_columns else LONG_SHOT


def _list_for_set(edit: Editor, node: ast.Name) -> None:
    """A list keeps both the order and the repeats, so the order alone is tried first."""
    edit.put("lambda items: list(dict.fromkeys(items))", SLIP, "keep-order")
    edit.put("list", SLIP, "keep-repeats")
    span = edit.run.code.span
    if adding := edit.scopes.methods_called(edit.site, "add"):
        changes = [(span(one), f"{edit.text(one.value)}.append") for one in adding]
        edit.change([(span(node), "list"), *changes], SLIP, "keep-repeats", node.lineno)


def _names_for_a_term(edit: Editor, node: ast.expr) -> None:
    """As `best` for `i - 1`. A name that nothing reads may belong anywhere."""
    sorts = edit.run.sorts(node)
    is_result = isinstance(edit.site.parent, ast.Return | ast.IfExp)
    alike = edit.names_like(sorts) if sorts - {"truth"} else []
    for name in edit.names:
        if isinstance(node, ast.Constant) and is_result and name in alike:
            edit.put(name, SLIP)
        elif edit.run.is_unused(edit.site, name):
            edit.put(name, CHANGE)
        elif name in alike:
            edit.put(name, REWRITE if isinstance(node, ast.Constant) else CHANGE, "substitute")


def _other_terms(edit: Editor, node: ast.expr) -> None:
    sorts = edit.run.sorts(node) - {"truth"}
    for text in edit.scopes.terms_like(edit.site, sorts):
        is_a_field = FIELD.fullmatch(text) and isinstance(node, ast.Name) and sorts & PASSED_DOWN
        edit.put(text, CHANGE if is_a_field else LONG_SHOT, "substitute")
    if isinstance(node, ast.Constant) and "number" in sorts:
        for name in edit.names_like(frozenset(SEQUENCES)):
            edit.put(f"len({name})", REWRITE, "substitute")


def _going_on(edit: Editor) -> None:
    """A recursion gives its result where it should go on with the rest."""
    functions = edit.site.functions
    own = parameters(functions[-1]) if functions else []
    for call in edit.scopes.recursive_calls(edit.site):
        given = [edit.text(one) for one in call.args]
        edit.put(edit.text(call), CHANGE)
        for at, name in enumerate(own[: len(given)]):  # as a total that stays as it is
            arguments = ", ".join([*given[:at], name, *given[at + 1 :]])
            edit.put(f"{edit.text(call.func)}({arguments})", CHANGE)


def _calls_on_the_rest(edit: Editor) -> Iterator[str]:
    """The calls that a helper could make of itself, on all but the first of some items."""
    functions = edit.site.functions
    for function in functions[-1:]:
        own = parameters(function) if function.name not in edit.run.listing.graded else []
        for name in own[:MAX_PARAMETERS]:
            if edit.run.sorts_of(edit.site, name) & SEQUENCES:
                given = [f"{one}[1:]" if one == name else one for one in own]
                yield f"{function.name}({', '.join(given)})"
