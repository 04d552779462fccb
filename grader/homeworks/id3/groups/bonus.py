"""`bonus`: special leaves have the right type and class."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from grader.engine.attempt import Attempt
from grader.engine.checks import Decision, Failure, decide, first_failure
from grader.engine.questions import Family, Problem, Symptom, Trial
from grader.engine.tasks import Task
from grader.homeworks.id3.groups.tree import TreeFamily
from grader.rules.legal import special_type
from grader.rules.measures import commonest
from grader.rules.structure import sites

BOTH = {"default", "majority"}


def mark_bonus(core: Sequence[Family[Any]], task: Task, attempt: Attempt) -> list[Decision]:
    """The trees must be legal, but for what the tree task has charged on its tables, `core`."""
    families = [family for family in task.families if isinstance(family, TreeFamily)]
    charged: set[tuple[Symptom, int]] = set()
    if attempt.failures(*families):
        shown = [problem for trial in attempt.trials(*core) for problem in trial.problems]
        charged = {_identity(problem) for problem in shown if not _is_at_special_leaf(problem)}
    # What a faulty builder does on random rows is luck, so then only the fixed tables decide.
    counted = [family for family in families if not (charged and family.random)]
    types = _right_types(attempt.trials(*counted)) if charged else BOTH

    def find(trial: Trial[Any]) -> Failure | None:
        # A mistake costs once. But a builder that never gets as far as the leaves earns nothing.
        own = first_failure(trial, lambda problem: _identity(problem) not in charged)
        return own or (None if types == BOTH else first_failure(trial))

    return [decide("bonus", family, attempt.trials(family), find) for family in counted]


def _is_at_special_leaf(problem: Problem) -> bool:
    """A wrong order of attributes leads to such places on the tree task's tables too."""
    site = problem.flaw.site if problem.flaw else None
    return site is not None and (not site.rows or (site.mixed and not site.unused))


def _identity(problem: Problem) -> tuple[Symptom, int]:
    return problem.symptom, problem.fault.line if problem.fault else 0


def _right_types(trials: Iterable[Trial[Any]]) -> set[str]:
    """The types of special leaf that stand in a right place in some tree, with a right class."""
    return {
        site.node.special
        for trial in trials
        if trial.tree
        for site in sites(trial.tree, trial.table)
        if site.node.special and site.node.special == special_type(site)
        if site.node.label in commonest(site.rows or site.above)
    }
