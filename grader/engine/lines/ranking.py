"""Which of several curing edits is the likeliest to be at the fault."""

from __future__ import annotations

import ast
from typing import NamedTuple

from grader.engine.lines.bypass import Bypass
from grader.engine.lines.candidates import Candidate
from grader.engine.lines.goal import Goal


class Rank(NamedTuple):
    """Lower is better, field by field."""

    tier: int
    leaves_forgotten: bool  # it uses no name that the student made and never read
    drops: int  # values of the student's
    standing: int  # whether a later task that passed, or one that failed, relies on this code
    size: float


def rank(candidate: Candidate, bypass: Bypass, goal: Goal) -> Rank:
    """Where this edit comes among those that cure the example."""
    site = candidate.site
    forgotten = any(bypass.run.is_unused(site, name) for name in candidate.words)
    standing = (site.statement in goal.passed) - (site.statement in goal.shared)
    return Rank(
        candidate.tier, not forgotten, len(bypass.dropped(candidate)), standing, _size(candidate)
    )


def _size(candidate: Candidate) -> float:
    """The length of the replaced text, but for edits of which that says nothing."""
    if candidate.kind == "add-filter":  # the earlier the better, since the value is made there
        return -1 / candidate.line
    if candidate.kind == "add-case":  # beside the other cases, or else just where it was needed
        block = getattr(candidate.site.parent, "body", [])
        before = [one for one in block if one.lineno < candidate.line]
        return (not before or not isinstance(before[-1], ast.If)) + 1 / candidate.line
    if candidate.kind in ("statement", "earlier-definition"):
        return 0
    return sum(end - start for (start, end), _ in candidate.changes)
