"""What a cure for one task must do, and where it may be."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from grader.engine.attempt import Attempt
from grader.engine.lines.top_level import building_calls
from grader.engine.listing import Listing, changed_by
from grader.engine.marking import Marker
from grader.engine.questions import Question, Trial
from grader.engine.tasks import Task

MAX_CELLS = 40  # a larger table is slow, and seldom shows more
FEWEST_FAILURES = 4  # that are kept, however large they are
LARGER_FAILURES, MAX_CELLS_OF_THOSE = 3, 120  # on small tables, many gains tie
FROM_EACH_FAMILY, FROM_THE_FAILURES = 2, 10  # questions, in the sample
FROM_EACH_OTHER_TASK = 8  # questions
FROM_EACH_LATER_TASK = 4
# A task that passes with one of these may not have used the part that is at fault.
OF_MANY_PARTS = (ast.ClassDef, ast.Import, ast.ImportFrom)


class Later(NamedTuple):
    """Some questions of a later task that reuses this one's code, and how they were asked."""

    attempt: Attempt
    questions: Sequence[Question]


class Other(NamedTuple):
    """Some questions that another task has passed, and the statements that it uses."""

    statements: Collection[ast.stmt]
    questions: Sequence[Question]


class Goal(NamedTuple):
    """What a cure must do."""

    example: Trial[Any]  # the smallest failure, which it must cure
    failing: Sequence[Question]  # these should pass
    passing: Sequence[Question]  # these must still pass
    sample: Sequence[Question]  # of both; an edit that passes these is taken to pass all
    others: Sequence[Other]  # these must still pass too
    later_failing: Sequence[Later]  # these have the example's problem too, which should go
    later_passing: Sequence[Later]
    suspects: Sequence[ast.stmt]  # the statements that may be edited
    trusted: Collection[ast.stmt]  # those that a task which passed uses too
    tested: Collection[ast.stmt]  # those of a reused task that passed, if they raise nothing here
    passed: Collection[ast.stmt]  # those that a later task which passed uses
    shared: Collection[ast.stmt]  # those that a later task which failed uses directly


def goal_for(
    task: Task, example: Trial[Any], trials: Sequence[Trial[Any]], marker: Marker, listing: Listing
) -> Goal:
    """`trials` are the task's on public tables. No staff-only table steers the search."""
    failing, passing = _own_questions(task, trials)
    earlier = [marker.tasks[name] for name in (*task.builds_on, *task.reuses)]
    passed = [one for one in earlier if _passed_in_public(one, marker)]
    used = listing.reached_from([task.function, example.question.function, *task.read_with])
    if example.question.call().arguments is None:  # a variable, which calls may go on to build
        used += building_calls(listing)
    others = [one for one in earlier if one in passed or one.name in task.reuses]
    others += _sharing_a_helper(task, used, marker, listing)

    right = [one.function for one in passed if one.name in task.builds_on]
    readers = [name for one in passed if one.name in task.reuses for name in one.read_with]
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
        failing=failing,
        passing=passing,
        sample=list(dict.fromkeys([*_sample(task, failing, passing), *_larger_failures(trials)])),
        others=[_other(one, marker, listing) for one in others],
        later_failing=_later(task, marker, lambda trial: _has_same_problem(trial, example)),
        later_passing=_later(task, marker, lambda trial: not trial.problems),
        suspects=[statement for statement in used if statement not in innocent],
        trusted={one for one in listing.reached_from(right) if not isinstance(one, OF_MANY_PARTS)},
        tested=set(listing.reached_from(readers if _is_only_a_wrong_answer(example) else ())),
        passed=set(listing.reached_from(later_passed, except_through=task.function)),
        shared=set(listing.reached_from(later_failed, except_through=task.function)),
    )


def _own_questions(
    task: Task, trials: Sequence[Trial[Any]]
) -> tuple[list[Question], list[Question]]:
    """Those that should pass, and those that do. The smallest come first."""
    asked = {trial.question: trial for trial in trials}
    # A family's questions after its first fault were never asked, and may fail too.
    public = [one for family in task.families if not family.secret for one in family.questions]
    questions = sorted(dict.fromkeys([*asked, *public]), key=_cells)
    failed = [one for one in questions if one in asked and asked[one].problems]
    kept = [one for one in questions if _is_small(one) or one in failed[:FEWEST_FAILURES]]
    passing = {one for one in kept if one in asked and not asked[one].problems}
    return [one for one in kept if one not in passing], [one for one in kept if one in passing]


def _sample(task: Task, failing: list[Question], passing: list[Question]) -> list[Question]:
    """Each family is aimed at mistakes of its own, which a false cure may make."""
    taken = {one for family in task.families for one in family.questions[:FROM_EACH_FAMILY]}
    taken.update(_spread(failing, FROM_THE_FAILURES))
    return [one for one in (*failing, *passing) if one in taken]


def _larger_failures(trials: Sequence[Trial[Any]]) -> list[Question]:
    failed = sorted((one.question for one in trials if one.problems), key=_cells)
    larger = [one for one in failed if MAX_CELLS < _cells(one) <= MAX_CELLS_OF_THOSE]
    return _spread(larger, LARGER_FAILURES)


def _other(task: Task, marker: Marker, listing: Listing) -> Other:
    trials = marker.mark_task(task)[0].attempt.finished(task.families)
    right = [one.question for one in trials if not one.problems and not one.question.secret]
    return Other(
        set(listing.reached_from([task.function, *task.read_with])),
        _spread(list(filter(_is_small, right)), FROM_EACH_OTHER_TASK),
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
            wanted = [one.question for one in public if is_wanted(one) and _is_small(one.question)]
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
    """So many of them, evenly spaced from the first to the last."""
    if len(questions) <= most:
        return list(questions)
    return [questions[at * (len(questions) - 1) // (most - 1)] for at in range(most)]


def _cells(question: Question) -> int:
    return len(question.table.rows) * len(question.table.columns)


def _is_small(question: Question) -> bool:
    return _cells(question) <= MAX_CELLS
