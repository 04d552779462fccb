"""Telling an edit that mends a fault from one that only avoids a fault further up.

Putting the right entropy in place of `-sum(terms)` cures any fault in the line that made `terms`.
So it counts only if each value of the student's that it drops was seen to be right. A value
is vouched for when a right quantity in its place changes no answer.
"""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable

from grader.engine.lines.candidates import LONG_SHOT, SLIP, Candidate
from grader.engine.lines.goal import Goal
from grader.engine.lines.sites import Run, Site, Sorts, parameters
from grader.engine.listing import bound_by, nodes_in

Variable = tuple[ast.stmt | None, str]  # the top-level statement that it is local to, and its name
MAX_VOUCHERS = 3  # that are tested for one value


class Bypass:
    """`changes_nothing` tells whether an edit leaves the answers as they were."""

    def __init__(self, run: Run, goal: Goal, changes_nothing: Callable[[Candidate], bool]) -> None:
        self.run, self.changes_nothing = run, changes_nothing
        trusted = {(None, name) for statement in goal.trusted for name in bound_by(statement)}
        self.trusted_helpers = {one for one in goal.trusted if one in goal.suspects}
        # A helper's numeric parameter may be a running total, which is the student's work too.
        self.totals: set[Variable] = {
            (site.statement, name)
            for site in run.sites
            if isinstance(site.node, ast.FunctionDef) and site.node.name not in run.listing.graded
            for name in parameters(site.node)
            if run.is_number(site, name)
        }
        made = {variable for site in run.sites for variable in _made_by(site)}
        self.made = (made | self.totals) - trusted
        names = [
            site
            for site in run.sites
            if isinstance(site.node, ast.Name) or _is_method_call(site)
            if not _is_only_named(site, run.sorts(site.node))
        ]
        self.spans = [(site, run.code.span(site.node)) for site in names]
        self.uses: dict[Variable, list[Site]] = defaultdict(list)
        for site in names:
            self.uses[_variable(site)].append(site)
        self.vouchers: dict[Variable | ast.AST, list[Candidate]] = defaultdict(list)
        fault = goal.example.problems[0].fault
        self.unfinished = fault.within if fault else ()  # these functions never returned

    def note_harmless(self, candidate: Candidate) -> None:
        """This right quantity did not change the example's answer, so the old one may be right."""
        site = candidate.site
        if not self.run.sorts(site.node):  # it raised, before the edit and after
            return
        if isinstance(site.node, ast.Name) and site.node.id in candidate.words:
            return  # it is made from the value that it would check
        self.vouchers[site.node].append(candidate)
        if variable := self._wholly_made_by(site):
            self.vouchers[variable].append(candidate)

    def tier_of(self, candidate: Candidate) -> int:
        """An edit that goes round a trusted helper waits for the edits inside that helper."""
        if candidate.kind != "right-value":
            return candidate.tier
        avoided = {_variable(one)[1] for one in self._covered_by(candidate)} - candidate.words
        reached = set(self.run.listing.reached_from(avoided - set(self.run.listing.graded)))
        return max(LONG_SHOT, candidate.tier) if reached & self.trusted_helpers else candidate.tier

    def is_safe(self, candidate: Candidate) -> bool:
        """Whether all that a right quantity drops is known to be right."""
        if candidate.kind == "add-case":
            return not self._repeats_a_case(candidate)
        # A wrong value seldom shows in one test alone, so a test that cures all was itself wrong.
        is_a_test = self.run.sorts(candidate.site.node) == {"truth"}
        dropped = self.dropped(candidate) if candidate.is_a_quantity and not is_a_test else []
        return all(self._is_vouched_for(use, candidate) for use in dropped)

    def dropped(self, candidate: Candidate) -> list[Site]:
        """The uses of the student's own values that the edit takes out and leaves unchecked."""
        if candidate.kind in ("earlier-definition", "removal"):  # all that goes is the fault
            return []
        covered = self._covered_by(candidate)
        if not covered:
            return []
        kept = candidate.words
        brought_in = set(self.run.listing.reached_from(kept)) - {candidate.site.statement}
        kept |= {name for statement in brought_in for name in bound_by(statement)}
        gone = [
            site
            for site in covered
            if _variable(site) in self.made and _variable(site)[1] not in kept
        ]
        return [site for site in gone if not self._is_checked_elsewhere(site, gone, candidate)]

    def _covered_by(self, candidate: Candidate) -> list[Site]:
        return [site for site, span in self.spans if candidate.covers(span)]

    def _is_checked_elsewhere(self, use: Site, gone: list[Site], candidate: Candidate) -> bool:
        """Whether a use that the edit leaves shows that this value is right."""
        others = [
            site
            for site in self.uses[_variable(use)]
            if site not in gone and not _is_recursive(site)
        ]
        if _variable(use)[0] is None:  # a function may be right for one caller and not for another
            return bool(others) and candidate.kind != "right-value"
        if candidate.kind == "right-value" and use.node is candidate.site.node:
            return False  # it is wrong here, whatever its other uses make of it
        is_mix_up = candidate.kind == "other-name" and candidate.tier == SLIP
        is_beside = any(site.node.lineno == use.node.lineno for site in others)
        return bool(others) and (is_mix_up or is_beside or self._is_steady(use))

    def _is_steady(self, use: Site) -> bool:
        statement, name = variable = _variable(use)
        return variable not in self.totals and (
            not statement or self.run.times_changed(statement, name) <= 1
        )

    def _is_vouched_for(self, use: Site, candidate: Candidate) -> bool:
        value = use.parent if use.is_called and use.parent else use.node
        # If the cure replaces just this value, it is known to be wrong here.
        here = [] if value is candidate.site.node else self.vouchers[value]
        return any(
            map(self.changes_nothing, [*here, *self.vouchers[_variable(use)]][:MAX_VOUCHERS])
        )

    def _repeats_a_case(self, candidate: Candidate) -> bool:
        """Whether the code already makes this test, so the new case only hides a faulty one."""
        [(_, case)] = candidate.changes
        tests = [getattr(site.node, "test", None) for site in self.run.sites]
        vouchers = [one for test in tests if test for one in self.vouchers[test]]
        return any(
            one.changes[0][1][1:-1] in case and self.changes_nothing(one) for one in vouchers
        )

    def _wholly_made_by(self, site: Site) -> Variable | None:
        """The variable or function that has this expression's value, and never another."""
        makers = [one for one in site.parents if isinstance(one, ast.FunctionDef | ast.Assign)]
        if not makers or not isinstance(site.parent, ast.Return | ast.Lambda | ast.Assign):
            return None
        maker, names = makers[-1], bound_by(makers[-1])
        if len(names) != 1 or names & set(self.unfinished):
            return None
        [name] = names
        is_local = maker is not site.statement and maker not in _methods(site.statement)
        if isinstance(maker, ast.FunctionDef):
            is_only = sum(isinstance(node, ast.Return) for node in nodes_in(maker)) == 1
        else:
            is_only = self.run.times_changed(site.statement, name) == 1
        return (site.statement if is_local else None, name) if is_only else None


def _made_by(site: Site) -> list[Variable]:
    """What a statement of the student's gives a value to."""
    if not isinstance(site.node, ast.Assign | ast.AnnAssign | ast.FunctionDef | ast.Match):
        return []
    is_local = bool(site.parents) and not isinstance(site.parent, ast.ClassDef)
    return [(site.statement if is_local else None, name) for name in bound_by(site.node)]


def _methods(statement: ast.stmt) -> list[ast.stmt]:
    return statement.body if isinstance(statement, ast.ClassDef) else []


def _is_method_call(site: Site) -> bool:
    return isinstance(site.node, ast.Attribute) and site.is_called


def _is_only_named(use: Site, sorts: Sorts) -> bool:
    """Whether it is a function that is neither called nor passed on, so that it does no work."""
    return sorts == {"function"} and not isinstance(use.parent, ast.Call | ast.keyword)


def _is_recursive(use: Site) -> bool:
    """Whether a function's name stands inside that function."""
    return any(getattr(parent, "name", None) == _variable(use)[1] for parent in use.parents)


def _variable(site: Site) -> Variable:
    if isinstance(site.node, ast.Attribute):  # a method, which is known by its name alone
        return None, site.node.attr
    assert isinstance(site.node, ast.Name)
    return (site.statement if site.node.id in site.names else None), site.node.id
