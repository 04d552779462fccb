"""When each student handed in, and when their work was due."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from grader.common.errors import Refusal
from grader.common.sheets import has_columns, read_sheet
from grader.engine.late import Late
from grader.staff.classroom.people.student import STUDENT_COLUMNS, Roster, Student, named_in
from grader.staff.classroom.sheets.dates import TimeReader, in_home_zone
from grader.staff.lateness import Lateness, assess
from grader.staff.platforms.gradebook import Gradebook, RowDates

SUBMITTED = (
    "submitted",
    "submitted at",
    "submission time",
    "last modified submission",
    "timestamp",
    "submission date",
)
IN_PARTS = ("date", "time")
MINUTE = timedelta(minutes=1)  # Moodle shows no seconds


class Timing(NamedTuple):
    """Both times are in the rubric's time zone."""

    submitted: datetime
    due: datetime  # the student's own
    lateness: Lateness


class Timings(NamedTuple):
    """The timing of each student whose time is known."""

    by_student: dict[str, Timing]
    notices: list[str]  # for the TA


def time_class(
    roster: Roster, reader: TimeReader, book: Gradebook | None, listed: Path | None
) -> Timings:
    """A time in the TA's list overrides the worksheet's, and that the download's."""
    late = reader.late
    if late.due is None:
        return _without_due_date(book, listed)
    notices: list[str] = []
    extensions = _rubric_extensions(late, roster, notices)
    submitted = _from_list(listed, roster, reader, notices) if listed else {}
    worksheet = _Worksheet(roster, book, reader, have_times=submitted.keys())
    notices += worksheet.notices()
    for student in roster.students:
        if when := worksheet.submitted(student) or _from_download(student, late):
            submitted.setdefault(student.name, when)
    _share_within_teams(roster, submitted)
    if not submitted and late.can_cost:
        notices.append(
            "No submission time is known, so no late penalty was applied. "
            "Give Moodle's worksheet with --gradebook, or a list with --times."
        )

    zone = ZoneInfo(late.time_zone)
    timings = {}
    for student in roster.students:
        if when := submitted.get(student.name):
            due = max([worksheet.due(student), *extensions[student.name]])
            own = late._replace(due=due, final=worksheet.final(student))
            lateness = assess(own, (), when)
            timings[student.name] = Timing(when.astimezone(zone), due.astimezone(zone), lateness)
    return Timings(timings, notices)


def _without_due_date(book: Gradebook | None, listed: Path | None) -> Timings:
    if listed:
        raise Refusal(f"{listed} gives times, but the rubric has no late.due. Set it there.")
    if book and any(row.dates.due or row.dates.extension for row in book.rows):
        notice = "The worksheet has due dates, but the rubric has no late.due, so nobody is late."
        return Timings({}, [notice])
    return Timings({}, [])


class _Worksheet:
    """The dates in Moodle's worksheet, beside the rubric's. Without one, the rubric's stand."""

    def __init__(
        self, roster: Roster, book: Gradebook | None, reader: TimeReader, have_times: Iterable[str]
    ) -> None:
        self._late = late = reader.late
        self._dates: dict[str, RowDates] = defaultdict(RowDates)
        overridden = set(have_times)
        places: dict[str, str] = {}
        for student in roster.students:
            if book and student.row:
                dates = student.row.dates
                if student.name in overridden:
                    dates = dates._replace(submitted="")
                self._dates[student.name] = dates
                for text in filter(None, dates):
                    places.setdefault(text, f"{book.sheet.name}, line {student.row.line.number}")
        self._times = reader.read(places)
        self._has_rubrics_due = self._has(late.due, [one.due for one in self._dates.values()])
        self._has_rubrics_final = self._has(
            late.final, [one.cut_off for one in self._dates.values()]
        )

    def _has(self, wanted: datetime | None, texts: list[str]) -> bool:
        times = [self._times[text] for text in texts if text]
        return wanted is not None and any(abs(when - wanted) < MINUTE for when in times)

    def submitted(self, student: Student) -> datetime | None:
        return self._times.get(self._dates[student.name].submitted)

    def due(self, student: Student) -> datetime:
        assert self._late.due
        dates = self._dates[student.name]
        due = _own_deadline(self._late.due, self._times.get(dates.due), self._has_rubrics_due)
        return max(due, self._times.get(dates.extension, due))

    def final(self, student: Student) -> datetime | None:
        cut_off = self._times.get(self._dates[student.name].cut_off)
        if self._late.final is None:
            return cut_off
        return _own_deadline(self._late.final, cut_off, self._has_rubrics_final)

    def notices(self) -> list[str]:
        if self._has_rubrics_due or not all(dates.due for dates in self._dates.values()):
            return []
        notice = (
            "No due date in the worksheet is the rubric's, so each student got the later of the "
            "two. Check late.due, and that late.time_zone is that of your Moodle profile."
        )
        return [notice] if self._dates else []


def _own_deadline(rubrics: datetime, moodles: datetime | None, others_agree: bool) -> datetime:
    """A later date in Moodle is the one that the student saw, so it always counts.

    An earlier one is an override only where Moodle shows others the rubric's date. Otherwise the
    rubric has moved the deadline for everyone.
    """
    if moodles is None or abs(moodles - rubrics) < MINUTE:
        return rubrics
    return moodles if moodles > rubrics or others_agree else rubrics


def _from_download(student: Student, late: Late) -> datetime | None:
    when = student.submission.submitted if student.submission else None
    try:
        return in_home_zone(when, late) if when else None
    except ValueError as error:
        raise Refusal(f"The download's time for {student.name} {error}.") from None


def _share_within_teams(roster: Roster, submitted: dict[str, datetime]) -> None:
    """A member with no time of their own takes the latest one known for the same submission."""
    sharing = defaultdict(list)
    for student in roster.students:
        if student.submission:
            sharing[student.submission.owner].append(student.name)
    for names in sharing.values():
        if known := [submitted[name] for name in names if name in submitted]:
            for name in names:
                submitted.setdefault(name, max(known))


def _rubric_extensions(late: Late, roster: Roster, notices: list[str]) -> dict[str, list[datetime]]:
    extensions = defaultdict(list)
    for who, when in late.extensions.items():
        found = roster.find(who)
        if len(found) > 1:
            choices = " or ".join(names[0] for names in found[:5])
            raise Refusal(
                f'The rubric\'s extension for "{who}" could be for {choices}. Write one of these.'
            )
        if not found:
            notices.append(f'The extension for "{who}" fits nobody in the class.')
            continue
        for name in found[0]:
            extensions[name].append(when)
    return extensions


def _from_list(
    path: Path, roster: Roster, reader: TimeReader, notices: list[str]
) -> dict[str, datetime]:
    expected = "It needs the columns student and submitted."
    sheet = read_sheet(path, has_columns(STUDENT_COLUMNS, SUBMITTED + IN_PARTS), expected)
    whole = sheet.column(*SUBMITTED)
    columns = [sheet.column(title) for title in IN_PARTS] if whole is None else [whole]
    texts = {line: " ".join(map(line.cell, columns)).strip() for line in sheet.lines}
    texts = {line: text for line, text in texts.items() if text not in ("", "-")}
    places: dict[str, str] = {}
    for line, text in texts.items():
        places.setdefault(text, f"{sheet.name}, line {line.number}")
    times = reader.read(places)

    submitted: dict[str, datetime] = {}
    strangers = []
    for line, text in texts.items():
        names = roster.meant_by(sheet, line)
        if not names:
            strangers.append(named_in(sheet, line))
        for name in names:
            if submitted.setdefault(name, times[text]) != times[text]:
                raise sheet.refusal(
                    line, f"{name} has two times. Keep the one of the file to grade"
                )
    if strangers:
        notices.append(f"{path} has times for nobody in the class: {', '.join(strangers)}.")
    return submitted
