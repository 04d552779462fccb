"""`structure`: the accessors agree, the parts are the declared ones, and mixed rows are split."""

from __future__ import annotations

from grader.checks.trials import Bench, Trial
from grader.checks.verdicts import Finding, Verdict, decide, first, staged
from grader.rules.structure import STRUCTURAL


def check(bench: Bench) -> list[Verdict]:
    return [
        staged(decide("structure", "trees", family, trials, _malformed), family.any_order)
        for family, trials in bench.stage("trees")
    ]


def _malformed(trial: Trial) -> Finding | None:
    return first(trial, lambda problem: not problem.flaw or problem.flaw.kind in STRUCTURAL)
