"""Which of several curing edits is the likeliest to be at the fault."""

from __future__ import annotations

import ast
from typing import NamedTuple

from grader.engine.lines.bypass import Bypass
from grader.engine.lines.candidates import SLIP, Candidate
from grader.engine.lines.goal import Goal
from grader.engine.lines.sites import Run, Site
from grader.engine.listing import bound_by

WITHOUT_NEW_TEXT = (
    "statement",
    "earlier-definition",
    "base-class",
    "default-anew",
    "removal",
    "rename",
    "keep-result",
    "swap",
    "swap-arguments",
)


class Doubts(NamedTuple):
    """What speaks against an edit's being at the fault. Lower is better, field by field."""

    tier: int
    is_a_quantity: bool
    leaves_forgotten: bool  # it uses no name that the student made and never read
    drops: int  # values of the student's


class Rank(NamedTuple):
    """The doubts, and then what breaks a tie."""

    doubts: Doubts
    standing: int  # whether a later task that passed, or one that failed, relies on this code
    is_elsewhere: bool  # than in the reader that could not use a value
    size: float

    def is_as_likely_as(self, other: Rank) -> bool:
        """Whether nothing but the breaking of a tie puts the other first."""
        return self.doubts <= other.doubts


def rank(candidate: Candidate, bypass: Bypass, goal: Goal) -> Rank:
    """Where this edit comes among those that cure the example."""
    site = candidate.site
    forgotten = any(bypass.run.is_unused(site, name) for name in candidate.words)
    return Rank(
        Doubts(
            tier=bypass.tier_of(candidate),
            is_a_quantity=candidate.is_a_quantity,
            leaves_forgotten=not forgotten and candidate.kind != "rename",
            drops=len(bypass.dropped(candidate)),
        ),
        standing=(site.statement in goal.passed) - (site.statement in goal.shared),
        is_elsewhere=_is_elsewhere(candidate, goal),
        size=_size(candidate, bypass.run),
    )


def needs_no_second_look(cure: Candidate) -> bool:
    """A slip or a last step mostly wins a tie rightly, and a filter can go on either line."""
    return (
        cure.tier == SLIP or isinstance(cure.site.parent, ast.Return) or cure.kind == "add-filter"
    )


def _is_elsewhere(candidate: Candidate, goal: Goal) -> bool:
    """Where a maker of values and a reader disagree, the reader is more often the one at fault."""
    fault = goal.example.problems[0].fault
    readers = {fault.function, *fault.within[-1:]} if fault else set()
    readers.discard(goal.example.question.function)
    return bool(readers) and readers.isdisjoint(bound_by(candidate.site.statement))


def _is_a_number_by_itself(site: Site) -> bool:
    """As in `return 1`, or in `LEAF = 1` outside any function."""
    is_named = isinstance(site.parent, ast.Assign) and not site.functions
    is_number = type(getattr(site.node, "value", None)) in (int, float)
    return is_number and (is_named or isinstance(site.parent, ast.Return))


def _size(candidate: Candidate, run: Run) -> float:
    """The length of the replaced text, but for edits of which that says nothing."""
    if candidate.kind == "add-filter":  # the earlier the better, since the value is made there
        return -1 / candidate.line
    if candidate.kind == "wrap" and "number" in run.sorts(candidate.site.node):
        return -candidate.line  # a factor that is missing from a sum could also go in each term
    # A missing case would have come after the others. Of two numbers, the later is a copy.
    if candidate.kind == "widen" or _is_a_number_by_itself(candidate.site):
        return 1 / candidate.line
    if candidate.kind == "add-case":  # as early as it can be, but after the other cases
        block = getattr(candidate.site.parent, "body", [])
        before = [one for one in block if one.lineno < candidate.line]
        return (not before or not isinstance(before[-1], ast.If)) - 1 / candidate.line
    if candidate.kind == "turn-round":  # as small as an edit with new text can be
        return 0.5
    if candidate.kind in WITHOUT_NEW_TEXT:
        return 0
    return sum(end - start for (start, end), _ in candidate.changes)
