"""The pages of `review`: those of `class`, with the form and the marker's progress."""

from __future__ import annotations

from grader.common.pages import render_page
from grader.common.text import plural
from grader.staff.classroom.grades.outcome import Outcome
from grader.staff.classroom.pages import rendering
from grader.staff.classroom.pages.feedback import feedback_for, shown_report
from grader.staff.classroom.pages.scripts import script_of
from grader.staff.classroom.pages.staff import KEYS_SCRIPT, neighbours_of, standing_values
from grader.staff.classroom.pages.summary import summary_values
from grader.staff.review.live import LiveClass
from grader.staff.review.saving import own_row, own_sheet

TEMPLATES = "grader/staff/review/templates"


def summary_page(live: LiveClass, marker: str, written: Outcome | None = None) -> str:
    """`written` is what writing the results gave, if that has just happened."""
    values = summary_values(written or live.outcome(), live.store)
    values["script"] = script_of(f"{rendering.TEMPLATES}/summary.js", KEYS_SCRIPT)
    return render_page(
        f"{TEMPLATES}/summary.html", live=live, marker=marker, written=written, **values
    )


def marking_page(live: LiveClass, marker: str, place: int) -> str:
    """One student's page, with the form."""
    grade = live.grades[place]
    sheet = own_sheet(live.marks, marker)
    return render_page(
        f"{TEMPLATES}/marking.html",
        live=live,
        sheet=sheet,
        own=own_row(live.marks, marker, grade.student.name),
        others=[row for row in grade.marks.rows if row.sheet != sheet.stem],
        authors=live.authors.get(grade.student.name, []),
        plural=plural,
        script=script_of(KEYS_SCRIPT, f"{TEMPLATES}/marking.js"),
        **live.pages.values(grade, neighbours_of(place, live.grades)),
    )


def parts_after_saving(live: LiveClass, place: int) -> dict[str, str]:
    """The parts of that page that a mark can change, by the id of their element."""
    values = standing_values(live.grades[place], live.store)
    return {
        "standing": render_page(f"{rendering.TEMPLATES}/standing.html", **values),
        "notes": render_page(f"{rendering.TEMPLATES}/notes.html", **values),
        "progress": render_page(f"{TEMPLATES}/progress.html", live=live),
    }


def feedback_page(live: LiveClass, place: int) -> bytes:
    """What the student would get with the marks as they are now."""
    grade = live.grades[place]
    feedback, report = feedback_for(grade, live.store), shown_report(grade, live.store)
    return rendering.PageWriter().page(feedback, report)


def refusal_page(message: str) -> str:
    """In place of any page, while a sheet cannot be read."""
    return render_page(f"{TEMPLATES}/refusal.html", message=message)
