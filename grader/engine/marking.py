"""From a homework's tasks to points. Nothing here depends on an explanation."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.engine.attempt import Attempt
from grader.engine.checks import Decision
from grader.engine.results import BONUS, Check, Group
from grader.engine.tasks import Task


class Marked(NamedTuple):
    """The decisions on one task, and the attempt that they come from."""

    task: Task
    attempt: Attempt
    decisions: list[Decision]


def mark_task(task: Task, attempt: Attempt) -> Marked:
    """Run a task's checks. The bonus is marked only when it is claimed."""
    if BONUS in task.groups and not attempt.runner.claims_bonus:
        ids = (f"{BONUS}/{family.name}" for family in task.families)
        return Marked(
            task, attempt, [Decision(Check(id, BONUS, "skipped", "not claimed")) for id in ids]
        )
    return Marked(task, attempt, list(task.mark(task, attempt)))


def earns_unclaimed_bonus(tasks: Iterable[Task], attempt: Attempt) -> bool:
    """Whether the bonus is not claimed, though all its checks would pass."""
    if attempt.runner.claims_bonus or attempt.runner.stops:
        return False
    families = [family for task in tasks if BONUS in task.groups for family in task.families]
    # The first family alone usually shows that the bonus was not attempted.
    return not attempt.failures(*families[:1]) and not attempt.failures(*families)


def group_of(checks: Sequence[Check], max_points: float) -> Group:
    """A group earns the share of its checks that pass."""
    counted = [check for check in checks if check.counts]
    if not counted:
        return Group(0, max_points, "not graded", left_out=True)
    if all(check.status == "skipped" for check in counted):
        return Group(0, max_points, counted[0].message)
    return Group(sum(check.status == "passed" for check in counted) / len(counted), max_points)
