"""What all the sheets say about one student. Where they differ, nothing is guessed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.common.sheets import show_number
from grader.staff.classroom.marks.sheet import ADJUSTMENT, Row
from grader.staff.classroom.sheets.adjustments import Adjustment


class Seen(NamedTuple):
    """A number that was typed into a sheet, and the version of the work when it was first read."""

    number: float
    code: str


class Marks(NamedTuple):
    """One student's marks by hand."""

    rows: tuple[Row, ...] = ()
    points: Mapping[str, float] = {}  # of each group on which the sheets agree
    adjustments: tuple[Adjustment, ...] = ()  # the one agreed on, and the comments
    disputes: Mapping[str, str] = {}  # for each column on which they differ, who gave what
    outdated: tuple[str, ...] = ()  # the columns that were marked on another version of the work


def merge(rows: Sequence[Row], code: str, seen: Mapping[str, Seen]) -> Marks:
    """`code` is the work's present version. `seen` stands in where a row names none."""
    agreed, disputes, outdated = {}, {}, []
    for column in dict.fromkeys(column for row in rows for column in row.numbers):
        giving = [row for row in rows if column in row.numbers]
        if len({row.numbers[column] for row in giving}) > 1:
            given = [f"{show_number(row.numbers[column])} in {row.sheet}.csv" for row in giving]
            disputes[column] = " and ".join(given)
            continue
        agreed[column] = giving[0].numbers[column]
        first = seen.get(column)
        presumed = first.code if first and first.number == agreed[column] else code
        if code not in [row.code or presumed for row in giving]:
            outdated.append(column)
    adjustments = _adjustments(rows, agreed.pop(ADJUSTMENT, 0))
    return Marks(tuple(rows), agreed, adjustments, disputes, tuple(outdated))


def _adjustments(rows: Sequence[Row], points: float) -> tuple[Adjustment, ...]:
    comments = dict.fromkeys(row.comment for row in rows if row.comment)
    adjustments = [Adjustment(comment) for comment in comments]
    if points:
        giving = [row for row in rows if ADJUSTMENT in row.numbers]
        reasons = "; ".join(dict.fromkeys(row.reason for row in giving if row.reason))
        adjustments.insert(0, Adjustment(reasons or "an adjustment by hand", points))
    return tuple(adjustments)


def first_seen(rows: Sequence[Row], code: str, before: Mapping[str, Seen]) -> dict[str, Seen]:
    """`before`, with each number that is new, and names no version, taken as made on `code`."""
    seen = dict(before)
    for column in {column for row in rows if not row.code for column in row.numbers}:
        numbers = [row.numbers[column] for row in rows if column in row.numbers]
        if column not in seen or seen[column].number not in numbers:
            seen[column] = Seen(numbers[0], code)
    return seen
