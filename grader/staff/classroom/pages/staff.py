"""The staff's page about one student: the code, the README, the report and the closest file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from grader.common.pages import render_page
from grader.common.sheets import show_number
from grader.common.text import clip
from grader.engine.source import read_source
from grader.intake.choice import NoChoice
from grader.staff.classroom.grades.grade import Course, Grade
from grader.staff.classroom.grades.notes import VERY_ALIKE, how_alike, notes_on
from grader.staff.classroom.pages.code_analysis import Analysis, Sources, analyse
from grader.staff.classroom.pages.feedback import feedback_for
from grader.staff.classroom.pages.listing import CodeLine, compared_listing, listing, remarks_on
from grader.staff.classroom.pages.rendering import TEMPLATES
from grader.staff.classroom.pages.scripts import script_of
from grader.staff.classroom.store.database import Store
from grader.staff.classroom.store.records import Match
from grader.staff.copies.fingerprints import Starter
from grader.staff.copies.lines import MatchingLines
from grader.staff.processes import map_quick_work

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

    def pages(self, wanted: Sequence[tuple[Grade, Neighbours]], jobs: int) -> Iterator[str]:
        """A self-contained page for each, made on up to so many cores."""
        sources = (self._sources(grade) for grade, _ in wanted)
        analyses = map_quick_work(partial(analyse, self._starter), sources, len(wanted), jobs)
        for (grade, neighbours), analysis in zip(wanted, analyses, strict=True):
            values = self._values(grade, neighbours, analysis)
            yield render_page(f"{TEMPLATES}/staff.html", script=script_of(KEYS_SCRIPT), **values)

    def values(self, grade: Grade, neighbours: Neighbours) -> dict[str, object]:
        """What staff.html shows, for any template that extends it."""
        return self._values(grade, neighbours, analyse(self._starter, self._sources(grade)))

    def _sources(self, grade: Grade) -> Sources:
        if isinstance(grade.work, NoChoice):
            return Sources("", "")
        other = self._store.text(_shown_match(grade).source_key) if grade.matches else ""
        return Sources(self._store.text(grade.work.source_key), other)

    def _values(
        self, grade: Grade, neighbours: Neighbours, analysis: Analysis
    ) -> dict[str, object]:
        work, store = grade.work, self._store
        report, code, readme, side_by_side = None, [], "", None
        if not isinstance(work, NoChoice):
            if grade.result:
                report = store.report(work.report_key).with_points(grade.course.rubric.points)
            code = listing(analysis.coloured, remarks_on(report) if report else {})
            if work.readme_key:
                text = clip(store.text(work.readme_key), MAX_README)
                readme = "\n".join(text.strip().splitlines())
            if grade.matches:
                side_by_side = self._side_by_side(grade, analysis.matching)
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

    def _side_by_side(self, grade: Grade, matching: MatchingLines) -> SideBySide:
        own, other = self._sources(grade)
        return SideBySide(
            _shown_match(grade),
            compared_listing(own, set(matching.left)),
            compared_listing(other, set(matching.right)),
        )


def _shown_match(grade: Grade) -> Match:
    return max(grade.matches, key=lambda one: one.stands_out)  # the first of equals is the closest
