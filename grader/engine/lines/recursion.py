"""Where to look first when a function recurses without end, which soon uses up the budget."""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence

from grader.engine.lines.candidates import SLIP, WAY_ROUND, Candidate
from grader.engine.lines.edits.gathering import Gathering
from grader.engine.lines.goal import Goal
from grader.engine.lines.sites import Run, Site, last_name
from grader.engine.listing import bound_by, changed_by, names_in, nodes_in
from grader.sandbox.sorts import Sort

# A recursion ends by what is left to test or, failing that, by the rows that are left.
SHRINKING: tuple[set[Sort], ...] = ({"attributes", "collection", "labels", "numbers"}, {"rows"})


def feeding_the_recursion(gathering: Gathering, goal: Goal) -> list[list[Candidate]]:
    """Those that change a collection which the recursive call gets: a group for each collection."""
    if goal.example.problems[0].kind not in ("recursion", "repeated"):
        return []
    candidates = [one for tier in range(WAY_ROUND + 1) for one in gathering.of_tier(tier)]
    candidates.sort(key=lambda one: not one.is_of_a_known_kind)
    return [_changing(candidates, gathering.run, sorts) for sorts in SHRINKING]


def _changing(candidates: Sequence[Candidate], run: Run, sorts: set[Sort]) -> list[Candidate]:
    collections = [site for site in run.sites if run.sorts(site.node) & sorts]
    nodes: set[ast.AST] = {site.node for site in collections if _is_passed_down(site)}
    for _ in range(2):  # the variables that it gets, and then the helpers that make those
        read = {name for node in nodes for name in names_in(node)}
        for site in collections:
            if site.parent and _makes(site, read):
                nodes.add(site.parent)
    inside = {one for node in nodes for one in nodes_in(node)}
    whole = {site.node for site in collections}
    return [
        one
        for one in candidates
        if one.site.node in inside
        if one.tier == SLIP or one.site.node in whole
    ]


def _is_passed_down(site: Site) -> bool:
    """Whether it is an argument of a function that it stands in."""
    around = {function.name for function in site.functions}
    call = site.parents[-2] if isinstance(site.parent, ast.keyword) else site.parent
    if not isinstance(call, ast.Call):
        return False
    is_partial = last_name(call.func) == "partial" and call.args
    return last_name(call.args[0] if is_partial else call.func) in around


def _makes(site: Site, names: Collection[str]) -> bool:
    """Whether it makes or changes one of these variables, or the result of such a function."""
    if isinstance(site.parent, ast.Assign | ast.Expr):
        made = bound_by(site.parent) | changed_by(site.parent)
    else:
        made = (
            bound_by(site.statement)
            if isinstance(site.parent, ast.Return | ast.Lambda)
            else frozenset()
        )
    return not made.isdisjoint(names)
