"""Telling an edit that mends a fault from one that only avoids a fault further up.

Putting the right entropy in place of `-sum(terms)` cures any fault in the line that made `terms`.
So an edit counts only if all that it leaves unused was seen to be right.
"""

from __future__ import annotations

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache

from grader.engine.lines.candidates import Candidate
from grader.engine.lines.goal import Goal
from grader.engine.lines.sites import Run, Site, parameters
from grader.engine.listing import bound_by

Variable = tuple[ast.stmt | None, str]  # the top-level statement that it is local to, and its name
MAX_VOUCHERS = 3  # that are tested for one variable


class Bypass:
    """`changes_nothing` tells whether an edit leaves the answers as they were."""

    def __init__(self, run: Run, goal: Goal, changes_nothing: Callable[[Candidate], bool]) -> None:
        self.run, self.changes_nothing = run, cache(changes_nothing)
        self.trusted: set[Variable] = {
            (None, name) for one in goal.trusted for name in bound_by(one)
        }
        self.goal = goal
        self.made = {variable for site in run.sites for variable in _made_by(site)}
        # A helper's numeric parameter, such as a running total, is the student's work too.
        for site in run.sites:
            if isinstance(site.node, ast.FunctionDef):
                numbers = [name for name in parameters(site.node) if run.is_number(site, name)]
                self.made.update((site.statement, name) for name in numbers)
        self.vouchers: dict[Variable, list[Candidate]] = defaultdict(list)
        self.names = [site for site in run.sites if isinstance(site.node, ast.Name)]
        self.uses = Counter(map(_variable, self.names))

    def note_harmless(self, candidate: Candidate) -> None:
        """This right quantity did not change the example's answer, so the old one may be right."""
        site = candidate.site
        if isinstance(site.parent, ast.Return | ast.Lambda):  # it stands for the whole function
            makers = [one for one in site.parents if isinstance(one, ast.FunctionDef | ast.Assign)]
        else:
            makers = [site.parent] if isinstance(site.parent, ast.Assign) else []
        for maker in makers[-1:]:
            for name in bound_by(maker):
                self.vouchers[None if maker is site.statement else site.statement, name].append(
                    candidate
                )

    def is_safe(self, candidate: Candidate) -> bool:
        """Whether all that the edit leaves unused is known to be right."""
        return all(
            any(map(self.changes_nothing, self.vouchers[variable][:MAX_VOUCHERS]))
            for variable in self._orphans(candidate) - self.trusted
        )

    def rank(self, candidate: Candidate) -> tuple[int, ...]:
        """Lower is better: it uses a forgotten name, drops nothing, may cure more, and is small."""
        site = candidate.site
        if candidate.kind == "add-case":  # as late as it can be, which is where it was needed
            return candidate.tier, 1, 0, -candidate.line
        if (
            candidate.kind == "add-filter"
        ):  # as early as it can be, which is where the value is made
            return candidate.tier, 0, 0, -2, candidate.line
        forgotten = any(self.run.is_unused(site, name) for name in _words(candidate))
        size = sum(end - start for (start, end), _ in candidate.changes)
        # Code that a passing task relies on is less suspect, and code that a failing one does more.
        standing = (site.statement in self.goal.passed) - (site.statement in self.goal.shared)
        if candidate.kind in ("drop-statement", "earlier-definition"):
            size = 0
        return candidate.tier, -forgotten, len(self._orphans(candidate)), standing, size

    def _orphans(self, candidate: Candidate) -> set[Variable]:
        """The student's variables and functions that nothing uses after the edit."""
        if candidate.kind == "earlier-definition":  # the whole of the later one is the fault
            return set()
        kept, dropped = _words(candidate), Counter[Variable]()
        brought_in = set(self.run.listing.reached_from(kept)) - {candidate.site.statement}
        kept |= {name for statement in brought_in for name in bound_by(statement)}
        for site in self.names:
            variable, (place, _) = _variable(site), self.run.code.span(site.node)
            if variable[1] not in kept and any(
                start <= place < end for (start, end), _ in candidate.changes
            ):
                dropped[variable] += 1
        return {
            one for one, count in dropped.items() if count == self.uses[one] and one in self.made
        }


def _words(candidate: Candidate) -> set[str]:
    return {word for _, text in candidate.changes for word in re.findall(r"(?<![.\w])\w+", text)}


def _variable(site: Site) -> Variable:
    assert isinstance(site.node, ast.Name)
    return (site.statement if site.node.id in site.names else None), site.node.id


def _made_by(site: Site) -> list[Variable]:
    """What a statement of the student's gives a value to."""
    if not isinstance(site.node, ast.Assign | ast.AnnAssign | ast.FunctionDef):
        return []
    return [(site.statement if site.parents else None, name) for name in bound_by(site.node)]
