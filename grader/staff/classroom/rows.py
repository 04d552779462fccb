"""One student's outcome: the result, the TA's adjustments and lateness put together."""

from __future__ import annotations

import csv
import hashlib
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.common.sheets import BOM, as_text, show_number
from grader.common.spelling import spellings
from grader.engine.rubric import load_rubric
from grader.intake.choice import NoChoice
from grader.intake.choice import Note as Remark
from grader.staff.classroom.adjustments import Adjustment
from grader.staff.classroom.download import Submission
from grader.staff.classroom.gradebook import Seat
from grader.staff.classroom.results import Result
from grader.staff.classroom.roster import Student
from grader.staff.classroom.run import Found
from grader.staff.classroom.timing import Timing

GROUPS = tuple(load_rubric().points)
FAULT = "grader fault"
ABSENT = "no submission"
COLUMNS = (
    *("id", "student", "score", *GROUPS, "adjustment", "days_late", "penalty"),
    *("status", "main_mistake", "notes", "file", "feedback"),
)


class Row(NamedTuple):
    student: Student
    found: Found | NoChoice
    result: Result | None  # after a fault, that of an earlier run if there is one
    fault: str
    adjustments: tuple[Adjustment, ...]
    timing: Timing | None
    time_expected: bool  # the rubric has a due date
    entered: tuple[Remark, ...] = ()  # on how the score went into the gradebook

    @property
    def adjustment(self) -> float:
        return sum(one.points for one in self.adjustments)

    @property
    def score(self) -> float | None:
        if self.result is None:
            return None
        earned = max(0.0, round(self.result.score + self.adjustment, 2))
        return self.timing.lateness.charge(earned) if self.timing else earned

    @property
    def status(self) -> str:
        if isinstance(self.found, NoChoice):
            return self.found.status
        if self.fault:
            return FAULT
        if self.timing:
            return "refused, too late" if self.timing.lateness.refused else "graded"
        submission = self.student.submission
        if submission and submission.owner.platform == "Canvas":  # it marks all who are late
            return "late, time unknown" if submission.late else "graded"
        return "time unknown" if self.time_expected else "graded"

    @property
    def remarks(self) -> list[Remark]:
        """All that a person should look at, what the status says first."""
        remarks = [Remark(self.status, self._explanation())] if self.status != "graded" else []
        if isinstance(self.found, Found):
            remarks += self.found.remarks
        if self.student.submission:
            graded = self.found.path if isinstance(self.found, Found) else ""
            remarks += _on_the_download(self.student.submission, self.student.seat, graded)
        if self.result:
            remarks += map(Remark, self.result.flags)
            remarks += [Remark("hit the wall clock, even alone")] * self.result.stalled
            remarks += [Remark("earned nothing", self.result.main_mistake)] * (
                not self.result.score
            )
        elif self.adjustment:
            remarks.append(Remark("adjustment not applied", "There is no score to adjust."))
        return [*remarks, *self.entered]

    def _explanation(self) -> str:
        if isinstance(self.found, NoChoice):
            return self.found.reason
        if self.fault:
            return self.fault + " The score is from an earlier run." * bool(self.result)
        if self.timing:
            return f"Handed in {self.timing.submitted:%Y-%m-%d %H:%M %Z}, after the final date."
        return "No penalty was applied."

    @property
    def page(self) -> str:
        """A name that every file system takes, and that no other student's shares."""
        name = self.student.name.encode(sys.getfilesystemencoding(), "ignore")
        words = "-".join(re.findall(r"[^\W_]+", os.fsdecode(name)))[:50] or "student"
        return f"feedback/{words}-{hashlib.sha256(self.student.key.encode()).hexdigest()[:8]}.html"


def _on_the_download(submission: Submission, seat: Seat | None, graded: str) -> Iterator[Remark]:
    names = {entry.path[0] for entry in submission.replaced}
    chosen = {graded.partition("/")[0]} - {entry.path[0] for entry in submission.entries}
    if passed_over := sorted(names - chosen):
        yield Remark("earlier uploads not graded", ", ".join(passed_over))
    if seat and submission.owner.platform == "Moodle":
        ours, theirs = spellings(submission.owner.name), spellings(seat.name)
        if ours and theirs and not ours & theirs:
            yield Remark("another name in the gradebook", f"{seat.name}. Is it the right sheet?")


def as_csv(rows: Iterable[Row]) -> str:
    # Excel needs the byte-order mark to read any script. `id` is first so that a reader that does
    # not expect the mark still finds `student` and `score`.
    text = io.StringIO()
    csv.writer(text).writerows([COLUMNS, *(map(_cell, _values(row)) for row in rows)])
    return BOM + text.getvalue()


def _values(row: Row) -> tuple[str | float | None, ...]:
    points = row.result.points if row.result else {}
    late = row.timing.lateness if row.timing and row.result else None
    return (
        *(row.student.id, row.student.name, row.score, *map(points.get, GROUPS)),
        row.adjustment if row.result else None,
        *((late.days, late.penalty) if late else (None, None)),
        row.status,
        row.result.main_mistake if row.result else "",
        " | ".join(map(str, row.remarks)),
        row.found.path if isinstance(row.found, Found) else "",
        row.page,
    )


def _cell(value: str | float | None) -> str:
    return as_text(value) if isinstance(value, str) else "" if value is None else show_number(value)
