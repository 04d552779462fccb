"""Where each student's feedback goes in the zip, and whether Canvas has it already."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import Literal

from grader.common.sheets import read_number
from grader.staff.classroom.grades.grade import Grade
from grader.staff.classroom.store.records import PastGrade, PastRun
from grader.staff.platforms.canvas import upload as canvas
from grader.staff.platforms.gradebook import Gradebook
from grader.staff.platforms.moodle import upload as moodle

Destination = Literal["Moodle", "Canvas"] | None


def destination_of(grades: Sequence[Grade], book: Gradebook | None) -> Destination:
    """The platform that takes the zip. Canvas takes feedback only on its own download's files."""
    platforms = {one.student.submission.owner.platform for one in grades if one.student.submission}
    if "Moodle" in platforms or (book and book.platform == "Moodle"):
        return "Moodle"
    return "Canvas" if "Canvas" in platforms else None


def by_address(grades: Sequence[Grade], destination: Destination) -> dict[str | None, list[Grade]]:
    """Who gets each file of the zip. A team may share one. None has those who can get none."""
    has_teams = any(_is_moodle_team(grade) for grade in grades)
    found = defaultdict(list)
    for grade in grades:
        if destination == "Moodle":
            address = _in_moodle(grade, has_teams)
        elif destination == "Canvas":
            address = _in_canvas(grade)
        else:
            address = PurePosixPath(grade.page).name
        found[address].append(grade)
    return found


def _is_moodle_team(grade: Grade) -> bool:
    submission = grade.student.submission
    is_moodles = submission is not None and submission.owner.platform == "Moodle"
    return is_moodles and grade.student.handed_in_by == "team"


def _in_moodle(grade: Grade, has_teams: bool) -> str | None:
    student, book = grade.student, grade.course.book
    owner = student.submission.owner if student.submission else None
    if owner and owner.platform == "Moodle" and student.handed_in_by != "teammate":
        return moodle.feedback_path(owner.name, owner.id) if owner.id else None
    if student.row is None or book is None or book.platform != "Moodle":
        return None
    # Where teams hand in, Moodle would take a participant's id for a team's.
    if has_teams or book.has_teams:
        return None
    # The download may be one section's: tell nobody who did hand in that they did not.
    if grade.status == "no submission" and (student.row.grade or student.row.dates.submitted):
        return None
    return moodle.feedback_path(student.row.name, student.row.id)


def _in_canvas(grade: Grade) -> str | None:
    submission = grade.student.submission
    if submission is None or submission.owner.platform != "Canvas":
        return None
    return canvas.feedback_path(submission.owner, submission.attachments)


def already_uploaded(runs: Iterable[PastRun], grades: Sequence[Grade]) -> dict[str, str]:
    """The digest of the feedback that each student has, as far as the gradebook shows it.

    A TA runs the command many times between uploads, so a run counts as uploaded only when a
    newer export holds grades that it filled in. Of several such runs the best fit counts, and of
    equals the first: feedback sent twice does less harm than feedback never sent.
    """
    cells = {
        one.student.key: read_number(one.student.row.grade) for one in grades if one.student.row
    }
    uploaded: dict[str, str] = {}
    best_fit = 0
    for run in runs:
        fitting = {key: one for key, one in run.grades.items() if _as_left(one) == cells.get(key)}
        has_arrived = any(
            _as_left(one) != read_number(one.gradebook_before) for one in fitting.values()
        )
        if has_arrived and len(fitting) > best_fit:
            best_fit = len(fitting)
            uploaded = {key: one.feedback_digest for key, one in fitting.items()}
    return uploaded


def _as_left(past: PastGrade) -> float | None:
    """The student's cell in the gradebook that the run wrote."""
    return (
        read_number(past.gradebook_before) if past.gradebook_after is None else past.gradebook_after
    )
