"""What a cure for one task must do, and where it may be."""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from grader.engine.listing import Listing
from grader.engine.marking import Marker
from grader.engine.questions import Question, Trial
from grader.engine.tasks import Task

MAX_CELLS = 100  # a larger table is slow, and is left out unless it failed
MAX_LARGE_FAILURES = 2
FROM_EACH_EARLIER_TASK = 8  # questions


class Goal(NamedTuple):
    """What a cure must do."""

    example: Trial[Any]  # the smallest failure, which it must cure
    failing: Sequence[Question]  # these should pass
    passing: Sequence[Question]  # these must still pass
    suspects: Sequence[ast.stmt]  # the statements that may be edited
    trusted: Collection[ast.stmt]  # those that a task which passed uses too
    passed: Collection[ast.stmt]  # those that a later task which passed uses
    shared: Collection[ast.stmt]  # those that a later task which failed uses directly


def goal_for(
    task: Task, example: Trial[Any], trials: Sequence[Trial[Any]], marker: Marker, listing: Listing
) -> Goal:
    """`trials` are the task's on public tables. No staff-only table steers the search."""
    asked = {trial.question: trial for trial in trials}
    # A family's questions after its first fault were never asked, and may fail too.
    public = [one for family in task.families if not family.secret for one in family.questions]
    questions = sorted(dict.fromkeys([*asked, *public]), key=_cells)
    failing = [one for one in questions if one not in asked or asked[one].problems]
    passing = [one for one in questions if one in asked and not asked[one].problems]
    large = [one for one in failing if one in asked and not _is_small(one)]

    earlier = [marker.tasks[name] for name in (*task.builds_on, *task.reuses)]
    passed = [one for one in earlier if _passed_in_public(one, marker)]
    used = listing.reached_from([task.function, example.question.function, *task.read_with])
    for one in passed + _sharing_a_helper(task, used, marker, listing):
        seen = [q for family in one.families if not family.secret for q in family.questions]
        small = list(filter(_is_small, seen))
        passing += small[:: max(1, len(small) // FROM_EACH_EARLIER_TASK)]
    right = [one.function for one in passed if one.name in task.builds_on]
    defined = [statement for name in right for statement in listing.definitions(name)]
    later = [one for one in marker.marked_tasks if task.name in (*one.builds_on, *one.reuses)]
    later_passed = [one.function for one in later if _passed_in_public(one, marker)]
    later_failed = [one.function for one in later if one.function not in later_passed]
    return Goal(
        example=example,
        failing=[*filter(_is_small, failing), *large[:MAX_LARGE_FAILURES]],
        passing=list(filter(_is_small, passing)),
        suspects=[statement for statement in used if statement not in defined],
        passed=set(listing.reached_from(later_passed, except_through=task.function)),
        shared=set(listing.reached_from(later_failed, except_through=task.function)),
        trusted=set(listing.reached_from(right)),
    )


def _sharing_a_helper(
    task: Task, used: Sequence[ast.stmt], marker: Marker, listing: Listing
) -> list[Task]:
    """Other tasks that pass with some of the same code. A cure must not break them."""
    related = (task.name, *task.builds_on, *task.reuses)
    stand_ins = marker.mark_task(task)[0].attempt.stand_ins
    found = []
    for other in marker.marked_tasks:
        marks = marker.mark_task(other)
        is_related = other.name in related or task.name in other.reuses
        if is_related or any(one.attempt.stand_ins != stand_ins for one in marks):
            continue
        checks = [one.check for marked in marks for one in marked.decisions]
        has_passed = all(check.status == "passed" for check in checks if not check.secret)
        if has_passed and set(used) & set(listing.reached_from([other.function])):
            found.append(other)
    return found


def _passed_in_public(task: Task, marker: Marker) -> bool:
    checks = [one.check for marked in marker.mark_task(task) for one in marked.decisions]
    return all(check.status in ("passed", "skipped") for check in checks if not check.secret)


def _cells(question: Question) -> int:
    return len(question.table.rows) * len(question.table.columns)


def _is_small(question: Question) -> bool:
    return _cells(question) <= MAX_CELLS
