"""Deciding one check from the trials of its family."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from grader.common.faults import UNWRITTEN, Fault, sentence
from grader.engine.questions import Family, Problem, Q, Trial
from grader.engine.results import Check, Status


class Failure(NamedTuple):
    """What a group holds against a trial."""

    trial: Trial[Any]
    problem: Problem
    message: str


class Ceiling(NamedTuple):
    """The most of its points that a group can earn, and the rule that says so."""

    share: float
    reason: str


class Decision(NamedTuple):
    """A check as it was marked, with the failure that is still to be explained."""

    check: Check
    failure: Failure | None = None
    ceiling: Ceiling | None = None  # on the check's group
    load_fault: Fault | None = None  # in place of a failure, for a top-level statement


def first_failure(
    trial: Trial[Any], matters: Callable[[Problem], bool] = lambda problem: True
) -> Failure | None:
    """The trial's first problem that matters to a group."""
    for problem in filter(matters, trial.problems):
        return Failure(trial, problem, describe(trial, problem))
    return None


def describe(trial: Trial[Any], problem: Problem) -> str:
    """A problem in one line."""
    if problem.fault and not problem.flaw:
        return sentence(problem.fault)
    return str(trial.question.describe(trial.answer, problem))


def decide(
    group: str,
    family: Family[Q],
    trials: Iterable[Trial[Q]],
    find: Callable[[Trial[Q]], Failure | None] = first_failure,
) -> Decision:
    """The check passes unless `find` holds something against one of the trials."""
    check = Check(f"{group}/{family.name}", group, "passed", secret=family.secret)
    for trial in trials:
        if trial.problems and (failure := find(trial)):
            fault = failure.problem.fault
            status: Status = "todo" if fault and fault.kind in UNWRITTEN else "failed"
            return Decision(check._replace(status=status, message=failure.message), failure)
    return Decision(check)
