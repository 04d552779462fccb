"""What a cure for one task must do, and where it may be."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from grader.engine.attempt import Attempt
from grader.engine.lines.top_level import building_calls
from grader.engine.listing import Listing, bound_by, changed_by
from grader.engine.marking import Marker
from grader.engine.questions import Question, Trial
from grader.engine.tasks import Task

MAX_CELLS = 100  # a larger table is slow, and is left out unless it failed
MAX_LARGE_FAILURES = 2
SAMPLED_FAILING, SAMPLED_PASSING = 24, 16  # of the task's own small tables
FROM_EACH_EARLIER_TASK = 8  # questions
FROM_EACH_LATER_TASK = 4
# A task that passes with one of these may not have used the part that is at fault.
OF_MANY_PARTS = (ast.ClassDef, ast.Import, ast.ImportFrom)


class Later(NamedTuple):
    """Some questions of a later task that reuses this one's code, and how they were asked."""

    attempt: Attempt
    questions: Sequence[Question]


class Goal(NamedTuple):
    """What a cure must do."""

    example: Trial[Any]  # the smallest failure, which it must cure
    failing: Sequence[Question]  # these should pass
    passing: Sequence[Question]  # these must still pass
    sample: Sequence[Question]  # of both; an edit that passes these is taken to pass all
    later_failing: Sequence[Later]  # these have the example's problem too, which should go
    later_passing: Sequence[Later]
    suspects: Sequence[ast.stmt]  # the statements that may be edited
    trusted: Collection[ast.stmt]  # those that a task which passed uses too
    tested: Collection[ast.stmt]  # those of a reused task that passed, which show no fault here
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
    used += building_calls(listing) if task.function in _variables(listing) else []
    passing, of_others = list(filter(_is_small, passing)), []
    for one in passed + _sharing_a_helper(task, used, marker, listing):
        seen = [q for family in one.families if not family.secret for q in family.questions]
        of_others += _spread(seen, FROM_EACH_EARLIER_TASK)
    for one in earlier:  # what is right in one that failed must stay right too
        if one not in passed and one.name in task.reuses:
            done = marker.mark_task(one)[0].attempt.finished(one.families)
            right_ones = [t.question for t in done if not t.problems and not t.question.secret]
            of_others += _spread(right_ones, FROM_EACH_EARLIER_TASK)
    right = [one.function for one in passed if one.name in task.builds_on]
    reused = [name for one in passed if one.name in task.reuses for name in one.read_with]
    defined = [statement for name in right for statement in listing.definitions(name)]
    innocent = {*defined, *(one for one in used if _is_defined_again(one, listing))}
    later = [one for one in marker.marked_tasks if task.name in (*one.builds_on, *one.reuses)]
    later_passed = [one.function for one in later if _passed_in_public(one, marker)]
    later_failed = [
        name
        for one in later
        if one.function not in later_passed
        for name in (one.function, *one.read_with)
    ]
    return Goal(
        example=example,
        failing=[*filter(_is_small, failing), *large[:MAX_LARGE_FAILURES]],
        passing=passing + of_others,
        sample=[
            *_spread(failing, SAMPLED_FAILING),
            *large[:MAX_LARGE_FAILURES],
            *_spread(passing, SAMPLED_PASSING),
            *of_others,
        ],
        later_failing=_later(task, marker, lambda trial: _has_same_problem(trial, example)),
        later_passing=_later(task, marker, lambda trial: not trial.problems),
        suspects=[statement for statement in used if statement not in innocent],
        passed=set(listing.reached_from(later_passed, except_through=task.function)),
        shared=set(listing.reached_from(later_failed, except_through=task.function)),
        tested=set(listing.reached_from(reused)) if _is_only_a_wrong_answer(example) else set(),
        trusted={one for one in listing.reached_from(right) if not isinstance(one, OF_MANY_PARTS)},
    )


def _is_only_a_wrong_answer(example: Trial[Any]) -> bool:
    fault = example.problems[0].fault
    return fault is None or fault.function == example.question.function


def _is_defined_again(statement: ast.stmt, listing: Listing) -> bool:
    """Whether a later function takes its place. A variant of it would take that place back."""
    if not isinstance(statement, ast.FunctionDef):
        return False
    last = listing.definitions(statement.name)[-1]
    return last is not statement and isinstance(last, ast.FunctionDef) and not changed_by(last)


def _later(task: Task, marker: Marker, is_wanted: Callable[[Trial[Any]], bool]) -> list[Later]:
    found = []
    for other in marker.marked_tasks:
        if task.name in other.reuses:
            attempt = marker.mark_task(other)[0].attempt
            public = [one for one in attempt.finished(other.families) if not one.question.secret]
            wanted = [one.question for one in public if is_wanted(one)]
            found.append(Later(attempt, _spread(wanted, FROM_EACH_LATER_TASK)))
    return found


def _has_same_problem(trial: Trial[Any], example: Trial[Any]) -> bool:
    problem = example.problems[0]
    twin = trial.like(problem.symptom)
    if twin and twin.fault and problem.fault:
        return twin.fault.line == problem.fault.line
    return twin is not None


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


def _spread(questions: Sequence[Question], most: int) -> list[Question]:
    """So many of the small ones, evenly spaced."""
    small = list(filter(_is_small, questions))
    count = min(most, len(small))
    return [small[at * len(small) // count] for at in range(count)]


def _variables(listing: Listing) -> set[str]:
    made = [one for one in listing.reachable if isinstance(one, ast.Assign | ast.AnnAssign)]
    return {name for one in made for name in bound_by(one)}


def _cells(question: Question) -> int:
    return len(question.table.rows) * len(question.table.columns)


def _is_small(question: Question) -> bool:
    return _cells(question) <= MAX_CELLS
