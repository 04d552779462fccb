"""The four groups of the tree task."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from grader.engine.attempt import Attempt
from grader.engine.checks import Ceiling, Decision, Failure, decide, first_failure
from grader.engine.questions import Family, Problem, Trial
from grader.engine.tasks import Task
from grader.homeworks.id3.questions import ID3Question
from grader.homeworks.id3.tables.sets import TableSet
from grader.homeworks.id3.variants import Variant
from grader.rules.structure import STRUCTURAL, FlawKind, misclassified
from grader.rules.survey import OverBudget, survey
from grader.rules.trees import height

TreeTrial = Trial[ID3Question]
# These flaws cost no row its class.
HARMLESS: tuple[FlawKind, ...] = ("inconsistent", "not-best", "needless-split")


class TreeFamily(Family[ID3Question]):
    """A tree to build for each table of a set."""

    def __init__(self, tables: TableSet, variant: Variant, special: bool) -> None:
        build = partial(
            ID3Question, "create_tree", secret=tables.secret, special=special, variant=variant
        )
        super().__init__(tables.name, map(build, tables.tables))
        self.any_order, self.heights = tables.any_order, tables.heights
        self.clear, self.random = tables.clear, tables.random


def mark_tree(task: Task, attempt: Attempt) -> list[Decision]:
    """The checks of `structure`, `classification`, `height` and `choice`."""
    families = [family for family in task.families if isinstance(family, TreeFamily)]
    # A loop that only a later stage of the work provokes must not cost the earlier one.
    first_stage = attempt.trials(*(family for family in families if family.any_order))
    attempt.trials(*families)
    decisions = [
        decision
        for group in (_structure, _classification, _height, _choice)
        for family in families
        for decision in group(family, attempt.trials(family))
    ]
    return [_blame_the_order(decision, first_stage) for decision in decisions]


def _structure(family: TreeFamily, trials: Sequence[TreeTrial]) -> Iterator[Decision]:
    """The accessors agree, the parts are the declared ones, and mixed rows are split."""

    def is_structural(problem: Problem) -> bool:
        return not problem.flaw or problem.flaw.kind in STRUCTURAL

    decision = decide("structure", family, trials, partial(first_failure, matters=is_structural))
    yield decision if family.any_order else _charged_to_choice(decision)


def _classification(family: TreeFamily, trials: Sequence[TreeTrial]) -> Iterator[Decision]:
    """Every training row gets its class, and every test example its recorded one."""
    on_rows = decide("classification", family, trials, partial(_first_miss, tests=False))
    yield on_rows if family.any_order else _charged_to_choice(on_rows)
    if on_rows.failure:
        return
    # Legal trees agree on the test examples. So a tree that fits its training rows and
    # misses one of them has split wrongly, which is for `choice` to charge.
    check, failure, *_ = decide("classification", family, trials, partial(_first_miss, tests=True))
    if failure:
        yield _charged_to_choice(Decision(check._replace(id=f"{check.id}/test-examples"), failure))


def _first_miss(trial: TreeTrial, tests: bool) -> Failure | None:
    if trial.tree is None:
        return first_failure(trial)
    miss = misclassified(trial.tree, trial.table, trial.table.tests if tests else trial.table.rows)
    if miss is None:
        return None
    harmful = [one for one in trial.problems if one.flaw and one.flaw.kind not in HARMLESS]
    cause = (harmful or trial.problems)[0]
    if cause.fault:
        return first_failure(trial, lambda problem: problem is cause)
    return Failure(trial, cause, f"the {'test example' if tests else 'row'} {miss}")


def _height(family: TreeFamily, trials: Sequence[TreeTrial]) -> Iterator[Decision]:
    """The height is one that some legal tree has. A legal tree passes with no search."""
    if not family.heights:
        return
    try:
        yield _limited(decide("height", family, trials, _wrong_height), family, trials)
    except OverBudget as stop:
        passed = decide("height", family, []).check
        yield Decision(passed._replace(message=f"not charged: {stop}"))


def _wrong_height(trial: TreeTrial) -> Failure | None:
    def has_no_height(problem: Problem) -> bool:
        return not problem.flaw or problem.flaw.kind in ("unreadable", "repeated")

    failure = first_failure(trial, has_no_height)
    if failure or trial.tree is None:
        return failure
    levels = height(trial.tree)
    legal = survey(trial.table, trial.question.variant.criterion).heights
    if levels in legal:
        return None
    cause = trial.problems[0]
    allowed = " or ".join(map(str, sorted(legal)))
    return Failure(trial, cause, f"your tree has height {levels}, and a legal one has {allowed}")


def _choice(family: TreeFamily, trials: Sequence[TreeTrial]) -> Iterator[Decision]:
    """Every node splits or stops as the rules say."""
    yield _limited(decide("choice", family, trials), family, trials)


def _limited(decision: Decision, family: TreeFamily, trials: Sequence[TreeTrial]) -> Decision:
    """A wrong root where one attribute plainly settles the class shows that no score has a say."""
    flaws = [problem.flaw for trial in trials for problem in trial.problems if problem.flaw]
    if family.clear and any(flaw.kind == "not-best" and not flaw.site.path for flaw in flaws):
        score = trials[0].question.variant.score
        reason = f"a builder that does not choose by {score} keeps at most a fifth"
        return decision._replace(ceiling=Ceiling(0.2, reason))
    return decision


def _charged_to_choice(decision: Decision) -> Decision:
    """Where a wrong order alone could fail the check, it is shown, and `choice` takes the cost."""
    return decision._replace(check=decision.check._replace(group="choice", counts=False))


def _blame_the_order(decision: Decision, first_stage: Sequence[TreeTrial]) -> Decision:
    """A builder that takes any order also raises where that order needs the bonus."""
    if not decision.failure or decision.failure.problem.kind != "raised":
        return decision
    failing = [trial for trial in first_stage if trial.problems]
    if {problem.kind for trial in failing for problem in trial.problems} != {"not-best"}:
        return decision
    return decision._replace(failure=first_failure(failing[0]))
