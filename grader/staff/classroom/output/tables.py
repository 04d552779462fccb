"""The CSV files: the grades, the changes, the closest files, and the TA's gradebook filled in."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence

from grader.common.sheets import as_text, read_number, show_number
from grader.common.text import printable
from grader.intake.choice import NoChoice
from grader.staff.classroom.grades.changes import Change
from grader.staff.classroom.grades.grade import Course, Grade
from grader.staff.classroom.grades.notes import notes_on
from grader.staff.classroom.grades.scoring import added_points
from grader.staff.classroom.pages.feedback import short_comment
from grader.staff.platforms.gradebook import Gradebook, filled_text
from grader.staff.platforms.moodle.upload import with_comment

Cell = str | float | None


def grades_csv(course: Course, grades: Iterable[Grade]) -> bytes:
    """One row for each student."""
    # `id` is first, so that a reader that trips on a byte-order mark still finds the rest.
    header = ["id", "student", "score", *course.rubric.points, *course.rubric.manual]
    header += [
        "adjustment",
        "days_late",
        "penalty",
        "status",
        "main_mistake",
        "notes",
        "file",
        "feedback",
    ]
    # Excel needs that mark to read any script.
    return _csv(header, map(_grade_cells, grades)).encode("utf-8-sig")


def changes_csv(changes: Iterable[Change]) -> bytes:
    """One row for each score that moved."""
    return _encoded(_csv(Change._fields, changes))


def similar_csv(grades: Sequence[Grade]) -> bytes:
    """One row for each student, the most alike first. Those with no closest file come last."""
    closest = [(grade.student.name, grade.matches[0]) for grade in grades if grade.matches]
    closest.sort(key=lambda pair: (-pair[1].similarity, not pair[1].same_text))
    rows = [(name, match.name, f"{match.similarity:g}") for name, match in closest]
    rows += [(grade.student.name, "", "") for grade in grades if not grade.matches]
    return _encoded(_csv(("student", "closest", "similarity"), rows))


def _encoded(text: str) -> bytes:
    """Where `student` is first, the byte-order mark is left out if Excel can do without it."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def gradebook_csv(book: Gradebook, grades: Iterable[Grade]) -> bytes:
    """Only the grades and comments of rows that are final and open differ from the TA's file."""
    values = {}
    for grade in grades:
        row, entered = grade.student.row, grade.entered
        if row is None or row.closed or entered is None:
            continue
        cells = {}
        if read_number(row.grade) != entered:
            cells[book.grade_column] = show_number(entered).replace(".", book.decimal_mark)
        if book.comment_column is not None:
            comment = printable(short_comment(grade))
            cells[book.comment_column] = with_comment(row.line.cell(book.comment_column), comment)
        values[row.line] = cells
    return filled_text(book.sheet, values).encode()


def _grade_cells(grade: Grade) -> list[Cell]:
    result, steps = grade.result, grade.steps
    points = [result.groups[name].points if result else None for name in grade.course.rubric.points]
    points += [grade.marks.points.get(name) for name in grade.course.rubric.manual]
    adjustment = days = penalty = None
    if steps and steps.is_set:
        adjustment = steps.charged - (result.score if result else 0) - grade.by_hand
    elif steps:
        adjustment = added_points(grade.adjustments)
    if steps and grade.timing:
        days = grade.lateness.days
        penalty = 0 if steps.is_set else grade.lateness.penalty(steps.adjusted)
    return [
        grade.student.id,
        grade.student.name,
        grade.score,
        *points,
        adjustment,
        days,
        penalty,
        grade.status,
        result.main_mistake if result else "",
        " | ".join(map(str, notes_on(grade))),
        "" if isinstance(grade.work, NoChoice) else grade.work.path,
        grade.page,
    ]


def _csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows([_shown(cell) for cell in row] for row in rows)
    return text.getvalue()


def _shown(cell: Cell) -> str:
    if cell is None:
        return ""
    return as_text(cell) if isinstance(cell, str) else show_number(cell)
