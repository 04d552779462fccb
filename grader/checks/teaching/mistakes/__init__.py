"""Naming misconceptions. A wrong name is worse than none, so each must fit every failing table."""

from __future__ import annotations

from itertools import chain

from grader.checks.teaching.mistakes import errors, experiments, formulas, leaves, splits
from grader.checks.teaching.mistakes.case import Case
from grader.engine.results import Mistake

# Each is a generator of the mistakes that fit; the surest kinds of evidence come first.
DETECTIVES = {
    "accessors": (errors,),
    "entropy": (errors, formulas, experiments),
    "gain": (errors, formulas, experiments),
    "trees": (errors, splits, experiments, leaves),
    "bonus": (errors, leaves, splits, experiments),
}


def name_mistake(case: Case) -> Mistake | None:
    if not case.failing or any(problem.kind == "halted" for problem in case.problems):
        return None
    return next(
        chain.from_iterable(module.fitting(case) for module in DETECTIVES[case.stage]), None
    )
