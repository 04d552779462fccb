"""The staff's page about one student: the code, the README, the report and the closest file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from grader.common.pages import render_page
from grader.common.sheets import show_number
from grader.common.text import clip
from grader.engine.source import read_source
from grader.intake.choice import NoChoice
from grader.staff.classroom.grades.grade import Course, Grade
from grader.staff.classroom.grades.notes import VERY_ALIKE, how_alike, notes_on
from grader.staff.classroom.pages.feedback import feedback_for
from grader.staff.classroom.pages.listing import CodeLine, compared_listing, listing, remarks_on
from grader.staff.classroom.pages.rendering import TEMPLATES
from grader.staff.classroom.pages.scripts import script_of
from grader.staff.classroom.store.database import Store
from grader.staff.classroom.store.records import Match
from grader.staff.copies.fingerprints import Starter
from grader.staff.copies.lines import matching_lines

KEYS_SCRIPT = f"{TEMPLATES}/keys.js"
MAX_README = 100_000  # characters


class Neighbours(NamedTuple):
    """The staff's pages before and after one. Empty at either end."""

    before: str
    after: str


def neighbours_of(position: int, grades: Sequence[Grade]) -> Neighbours:
    """In the order of `grades`."""
    before = grades[position - 1].staff_page if position else ""
    after = grades[position + 1].staff_page if position + 1 < len(grades) else ""
    return Neighbours(before, after)


def standing_values(grade: Grade, store: Store) -> dict[str, object]:
    """What standing.html and notes.html show: all of a page that a mark can change."""
    return {
        "grade": grade,
        "feedback": feedback_for(grade, store),
        "notes": notes_on(grade),
        "very_alike": VERY_ALIKE,
        "quote": quote,
    }


class SideBySide(NamedTuple):
    """A student's file beside another."""

    match: Match
    own: list[CodeLine]
    other: list[CodeLine]


class StaffPages:
    """Makes the pages of one class."""

    def __init__(self, course: Course, store: Store) -> None:
        self._store = store
        self._starter = Starter(read_source(course.rubric.homework.starter))

    def page(self, grade: Grade, neighbours: Neighbours) -> str:
        """One self-contained page."""
        values = self.values(grade, neighbours)
        return render_page(f"{TEMPLATES}/staff.html", script=script_of(KEYS_SCRIPT), **values)

    def values(self, grade: Grade, neighbours: Neighbours) -> dict[str, object]:
        """What staff.html shows, for any template that extends it."""
        work, store = grade.work, self._store
        report, code, readme, side_by_side = None, [], "", None
        if not isinstance(work, NoChoice):
            source = store.text(work.source_key)
            if grade.result:
                report = store.report(work.report_key).with_points(grade.course.rubric.points)
            code = listing(source, remarks_on(report) if report else {})
            if work.readme_key:
                text = clip(store.text(work.readme_key), MAX_README)
                readme = "\n".join(text.strip().splitlines())
            if grade.matches:
                side_by_side = self._side_by_side(source, grade.matches)
        return {
            **standing_values(grade, store),
            "work": None if isinstance(work, NoChoice) else work,
            "report": report,
            "code": code,
            "readme": readme,
            "side_by_side": side_by_side,
            "neighbours": neighbours,
            "how_alike": how_alike,
            "show_number": show_number,
        }

    def _side_by_side(self, source: str, matches: Sequence[Match]) -> SideBySide:
        match = max(matches, key=lambda one: one.stands_out)  # the first of equals is the closest
        other = self._store.text(match.source_key)
        left, right = matching_lines(source, other, self._starter)
        return SideBySide(
            match, compared_listing(source, set(left)), compared_listing(other, set(right))
        )
