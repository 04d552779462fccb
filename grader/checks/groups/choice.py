"""`choice`: every node splits or stops as the rules say."""

from __future__ import annotations

from grader.checks.trials import Bench, Trial
from grader.checks.verdicts import Finding, Verdict, decide, first


def check(bench: Bench) -> list[Verdict]:
    return [
        decide("choice", "trees", family, trials, _against_rules if family.any_order else first)
        for family, trials in bench.stage("trees")
    ]


def _against_rules(trial: Trial) -> Finding | None:
    # On these tables `structure` has charged for accessors that disagree.
    return first(trial, lambda problem: not problem.flaw or problem.flaw.kind != "inconsistent")
