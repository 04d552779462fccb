"""What a group's file returns for each check, before any teaching is added."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from grader.checks.evidence import summary
from grader.checks.trials import Problem, Trial
from grader.engine.results import Check
from grader.homeworks.id3.families import Family
from grader.rules.accessors import UNWRITTEN


class Verdict(NamedTuple):
    check: Check
    stage: str = ""
    failure: tuple[Trial, Problem] | None = None


Finding = tuple[Problem, str]  # what to teach, and the check's own message


def decide(
    group: str,
    stage: str,
    family: Family,
    trials: Iterable[Trial],
    find: Callable[[Trial], Finding | None],
) -> Verdict:
    """A family passes only in full. `find` says what this group holds against a trial."""
    check = Check(f"{group}/{family.name}", group, "passed", secret=family.secret)
    for trial in trials:
        if trial.problems and (finding := find(trial)):
            problem, message = finding
            unwritten = problem.fault and problem.fault.kind in UNWRITTEN
            failed = check._replace(status="todo" if unwritten else "failed", message=message)
            return Verdict(failed, stage, (trial, problem))
    return Verdict(check)


def first(trial: Trial, wanted: Callable[[Problem], bool] = lambda _: True) -> Finding | None:
    return next(((p, summary(trial, p)) for p in trial.problems if wanted(p)), None)


def staged(verdict: Verdict, any_order: bool) -> Verdict:
    """Where a wrong order alone could fail the check, it is shown, and `choice` takes the cost."""
    if any_order:
        return verdict
    return verdict._replace(check=verdict.check._replace(group="choice", counts=False))
