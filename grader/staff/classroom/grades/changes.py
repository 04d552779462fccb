"""Which scores moved since the last run, and why."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from grader.intake.choice import NoChoice
from grader.staff.classroom.grades.grade import Course, Grade
from grader.staff.classroom.grades.scoring import added_points, set_score
from grader.staff.classroom.store.records import PastGrade, PastRun


class Change(NamedTuple):
    """One score that moved. None stands for no score."""

    student: str
    old: float | None
    new: float | None
    cause: str


def record_run(
    course: Course, seed: int, grades: Iterable[Grade], digests: Mapping[str, str]
) -> PastRun:
    """This run, as later ones will see it. `digests` has that of each student's feedback."""
    past = {one.student.key: _record(one, digests.get(one.student.key, "")) for one in grades}
    return PastRun(seed, past, course.rubric.points, course.rubric.maximum)


def _record(grade: Grade, feedback_digest: str) -> PastGrade:
    result, row = grade.result, grade.student.row
    return PastGrade(
        name=grade.student.name,
        score=grade.score,
        status=grade.status,
        code_score=result.score if result else None,
        source_key="" if isinstance(grade.work, NoChoice) else grade.work.source_key,
        shares=tuple(group.share for group in result.groups.values()) if result else (),
        adjusted=added_points(grade.adjustments),
        set_score=set_score(grade.adjustments),
        by_hand=grade.by_hand,
        lateness=grade.lateness,
        gradebook_before=row.grade if row else "",
        gradebook_after=grade.entered,
        feedback_digest=feedback_digest,
    )


def changes_between(before: PastRun, now: PastRun) -> list[Change]:
    """In the order of the class, and then those who have left it."""
    # A student's key changes when their work turns up, so the name serves where the key fails.
    left = {old.name: old for key, old in before.grades.items() if key not in now.grades}
    changes = []
    for key, new in now.grades.items():
        old = before.grades.get(key) or left.pop(new.name, None)
        if old is None and new.score is not None:
            changes.append(Change(new.name, None, new.score, "new in the class"))
        elif old is not None and old.score != new.score:
            cause = "; ".join(_causes(old, new, before, now)) or "the rubric changed"
            changes.append(Change(new.name, old.score, new.score, cause))
    for old in left.values():
        if old.score is not None:
            changes.append(Change(old.name, old.score, None, "no longer in the download"))
    return changes


def _causes(old: PastGrade, new: PastGrade, before: PastRun, now: PastRun) -> list[str]:
    if old.set_score != new.set_score:
        removed = new.set_score is None
        return [
            "an adjustment no longer sets the score" if removed else "an adjustment sets the score"
        ]
    if new.score is None:
        return [new.status]
    if old.score is None:
        return [f"graded now; before: {old.status}"]
    causes = _causes_in_the_code(old, new, before, now) if old.code_score != new.code_score else []
    if old.by_hand != new.by_hand:
        causes.append(f"marks by hand went from {old.by_hand:g} to {new.by_hand:g}")
    if old.adjusted != new.adjusted:
        causes.append(f"adjustments went from {old.adjusted:g} to {new.adjusted:g}")
    if old.lateness != new.lateness:
        causes.append(_lateness_cause(old, new))
    if before.maximum != now.maximum:
        causes.append("a new maximum")
    return causes


def _causes_in_the_code(old: PastGrade, new: PastGrade, before: PastRun, now: PastRun) -> list[str]:
    causes = []
    if old.source_key and old.source_key != new.source_key:
        causes.append("another file was graded")
    elif old.shares != new.shares and before.seed != now.seed:
        causes.append("a new seed")
    elif not old.source_key:
        causes.append("a newer grader, or another file or rubric")
    elif old.shares != new.shares:
        causes.append("new tables or limits, or a newer grader")
    if before.points is not None and before.points != now.points:
        causes.append("new weights")
    return causes


def _lateness_cause(old: PastGrade, new: PastGrade) -> str:
    if old.lateness.refused != new.lateness.refused:
        return "lateness: now refused" if new.lateness.refused else "lateness: no longer refused"
    if old.lateness.days != new.lateness.days:
        return f"days late went from {old.lateness.days} to {new.lateness.days}"
    return "lateness: a new penalty for each day"
