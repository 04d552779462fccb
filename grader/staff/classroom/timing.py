"""When each student handed in, from the worksheet or the TA's list, and what that costs."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from grader.common.errors import Refusal
from grader.common.sheets import STUDENT, has_columns, read_sheet
from grader.engine.late import Late
from grader.staff.classroom.gradebook import Gradebook
from grader.staff.classroom.moments import read_moments
from grader.staff.classroom.roster import Directory, Student, named_in, who
from grader.staff.lateness import Lateness, assess

SUBMITTED = (
    *("submitted", "submitted at", "submission time", "last modified submission"),
    *("timestamp", "submission date"),
)
IN_PARTS = ("date", "time")


class Timing(NamedTuple):
    submitted: datetime  # in the rubric's time zone
    lateness: Lateness


def time_class(
    students: Sequence[Student],
    people: Directory[str],
    late: Late,
    book: Gradebook | None,
    listed: Path | None,
) -> tuple[dict[str, Timing], list[str]]:
    """The timing of each student whose time is known, and notices for the TA."""
    if late.due is None:
        if listed:
            raise Refusal(f"{listed} gives times, but the rubric has no late.due. Set it there.")
        return {}, []
    extended, notices = _extensions(late, people)
    own, strangers = _from_list(listed, people, late) if listed else ({}, [])
    times = _from_worksheet([one for one in students if one.name not in own], book, late) | own
    if strangers:
        notices.append(f"{listed} has times for nobody in the class: {', '.join(strangers)}.")
    if not times:
        notices.append(
            "No submission time is known, so no late penalty was applied. "
            "Give Moodle's worksheet with --gradebook, or a list with --times."
        )
    zone = ZoneInfo(late.time_zone)
    return {
        name: Timing(when.astimezone(zone), assess(late, extended.get(name, ()), when))
        for name, when in times.items()
    }, notices


def _extensions(late: Late, people: Directory[str]) -> tuple[dict[str, list[str]], list[str]]:
    """Each student's keys in the rubric's extensions, and notices of those that fit nobody."""
    keys: dict[str, list[str]] = {}
    notices = []
    for key in late.extensions:
        found = people.find(key)
        if len(found) > 1:
            raise Refusal(
                f'The rubric\'s extension for "{key}" could be for {" or ".join(found[:5])}. '
                "Write one of these."
            )
        if found:
            keys.setdefault(found[0], []).append(key)
        else:
            notices.append(f'The extension for "{key}" fits nobody in the class.')
    return keys, notices


def _from_worksheet(
    students: Sequence[Student], book: Gradebook | None, late: Late
) -> dict[str, datetime]:
    if book is None or book.submitted is None:
        return {}
    names = {one.seat.line: one.name for one in students if one.seat}
    moments = read_moments(book.sheet, {line: line.cell(book.submitted) for line in names}, late)
    return {names[line]: when for line, when in moments.items()}


def _from_list(
    path: Path, people: Directory[str], late: Late
) -> tuple[dict[str, datetime], list[str]]:
    expected = "It needs the columns student and submitted."
    sheet = read_sheet(path, has_columns(STUDENT, SUBMITTED + IN_PARTS), expected)
    whole = sheet.column(*SUBMITTED)
    columns = [whole] if whole is not None else [sheet.column(title) for title in IN_PARTS]
    cells = {line: " ".join(map(line.cell, columns)).strip() for line in sheet.lines}
    times: dict[str, datetime] = {}
    strangers = []
    for line, when in read_moments(sheet, cells, late).items():
        if (name := who(sheet, line, people)) is None:
            strangers.append(named_in(sheet, line))
        elif times.setdefault(name, when) != when:
            raise sheet.refusal(line, f"{name} has two times. Keep the one of the file to grade")
    return times, strangers
