"""`bonus`: on tables that need special leaves, the tree is legal."""

from __future__ import annotations

from grader.checks.trials import Bench, Trial
from grader.checks.verdicts import Finding, Verdict, decide, first
from grader.engine.results import Check


def check(bench: Bench) -> list[Verdict]:
    if not bench.runner.claims_bonus:
        skipped = (
            Check(f"bonus/{f.name}", "bonus", "skipped", "not claimed") for f in bench.plan.bonus
        )
        return [Verdict(one) for one in skipped]
    charged = any(trial.shows("not-best") for trial in bench.trials("trees"))

    def find(trial: Trial) -> Finding | None:
        # A poor choice of attribute costs once: under `choice` if it showed there, else here.
        return first(trial, lambda problem: not (charged and problem.kind == "not-best"))

    return [decide("bonus", "bonus", f, trials, find) for f, trials in bench.stage("bonus")]


def earned_unclaimed(bench: Bench) -> bool:
    if bench.runner.claims_bonus or bench.runner.strikes:
        return False
    # The first table alone usually shows that the bonus was not attempted.
    [(_, trials)] = bench.families("bonus", bench.plan.bonus[:1])
    return not any(trial.problems for trial in trials) and not bench.failures("bonus")
