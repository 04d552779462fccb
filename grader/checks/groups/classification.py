"""`classification`: every training row gets its class, and every test example its recorded one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from grader.checks.trials import Bench, Trial
from grader.checks.verdicts import Finding, Verdict, decide, first, staged
from grader.rules.structure import misclassified

HARMLESS = ("inconsistent", "not-best", "needless-split", "leaf-type")  # cost no row its class


def check(bench: Bench) -> Iterator[Verdict]:
    for family, trials in bench.stage("trees"):
        verdict = decide("classification", "trees", family, trials, partial(_miss, tests=False))
        yield staged(verdict, family.any_order)
        if verdict.failure:
            continue
        # Legal trees agree on the test examples. So a tree that fits its training rows and
        # misses one of them has split wrongly, which is for `choice` to charge.
        late = decide("classification", "trees", family, trials, partial(_miss, tests=True))
        if late.failure:
            shown = late.check._replace(id=f"{late.check.id}/test-examples")
            yield staged(late._replace(check=shown), any_order=False)


def _miss(trial: Trial, tests: bool) -> Finding | None:
    if trial.tree is None:
        return first(trial)
    miss = misclassified(trial.tree, trial.table, trial.table.tests if tests else trial.table.rows)
    if miss is None:
        return None
    harmful = (p for p in trial.problems if p.flaw and p.flaw.kind not in HARMLESS)
    problem = next(harmful, trial.problems[0])
    if problem.fault:
        return first(trial, problem.__eq__)
    return problem, f"the {'test example' if tests else 'row'} {miss}"
