"""A student's page: their own facts, above the grader's report."""

from __future__ import annotations

from grader.common.markup import page, safe, table
from grader.common.sheets import show_number
from grader.common.text import plural
from grader.intake.choice import Note as Remark
from grader.staff.classroom.results import PREFACE
from grader.staff.classroom.rows import Row
from grader.staff.classroom.run import Found


def feedback(row: Row, report: str | None, full: float) -> str:
    """`report` is the stored page of the student's file, if it has one."""
    if report is None:
        return page(row.student.name, _preface(row, full))
    return report.replace(PREFACE, _preface(row, full), 1)


def _preface(row: Row, full: float) -> str:
    heading = f"<h1>{safe(row.student.name)}</h1>"
    notes = "".join(f"<li>{safe(note)}</li>" for note in _notes(row))
    notes = notes and f"<ul>{notes}</ul>"
    if row.result is None or row.score is None:
        reasons = "".join(f"<p>{safe(one.reason)}</p>" for one in row.adjustments)
        return f"{heading}<p><strong>Not graded.</strong></p>{notes}{reasons}"
    steps = [("Your code", show_number(row.result.score))]
    steps += [(f"From the staff: {one.reason}", f"{one.points:+g}") for one in row.adjustments]
    if row.timing and row.timing.lateness.days:
        days, penalty, refused = row.timing.lateness
        when = f"handed in {row.timing.submitted:%Y-%m-%d %H:%M %Z}"
        steps.append(
            (f"After the final date: {when}", "refused")
            if refused
            else (f"{plural(days, 'day')} late: {when}", f"{-penalty:+g}")
        )
    final = f"<p><strong>Final score: {show_number(row.score)}/{full:g}</strong></p>"
    return heading + final + (table(("From", "Points"), steps) if len(steps) > 1 else "") + notes


def _notes(row: Row) -> list[Remark]:
    """Those that concern the student; a fault's message and the flags are for the staff."""
    if not isinstance(row.found, Found):
        return row.remarks[:1]
    if row.fault:
        return [Remark("The grader failed on this file, which is not your fault.")]
    late = row.student.submission and row.student.submission.late and not row.timing
    return [
        *row.found.remarks,
        *([Remark("marked late", "no penalty is applied yet")] if late else []),
    ]
