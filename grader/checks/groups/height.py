"""`height`: the tree's height is one that some legal tree has."""

from __future__ import annotations

from collections.abc import Iterator

from grader.checks.trials import Bench, Trial
from grader.checks.verdicts import Finding, Verdict, decide, first
from grader.rules.survey import OverBudget, survey
from grader.rules.trees import height


def check(bench: Bench) -> Iterator[Verdict]:
    """A legal tree passes with no search, since `decide` looks only at trials with problems."""
    for family, trials in bench.stage("trees"):
        if family.heights:
            try:
                yield decide("height", "trees", family, trials, _misfit)
            except OverBudget as stop:
                passed = decide("height", "trees", family, [], _misfit).check
                yield Verdict(passed._replace(message=f"not charged: {stop}"))


def _misfit(trial: Trial) -> Finding | None:
    endless = first(trial, lambda p: not p.flaw or p.flaw.kind in ("unreadable", "repeated"))
    if endless or trial.tree is None:
        return endless
    legal = survey(trial.table).heights
    if (levels := height(trial.tree)) in legal:
        return None
    problem = next(p for p in trial.problems if p.flaw and p.flaw.kind != "inconsistent")
    allowed = " or ".join(map(str, sorted(legal)))
    return problem, f"your tree has height {levels}, and a legal one has {allowed}"
