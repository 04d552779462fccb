"""The TA's changes to scores, each with its reason."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from grader.common.sheets import (
    STUDENT,
    Line,
    Sheet,
    has_columns,
    quoted,
    read_number,
    read_sheet,
)
from grader.staff.classroom.roster import Directory, named_in, who

POINTS = ("points", "adjustment", "change", "delta")
REASON = ("reason", "comment", "note", "why")


class Adjustment(NamedTuple):
    points: float
    reason: str
    file: str = ""  # which of the student's files to grade


def read_adjustments(
    path: Path, people: Directory[str], most: float
) -> dict[str, tuple[Adjustment, ...]]:
    """By student. `most` is all that the homework can earn."""
    expected = "It needs the columns student, points and reason."
    sheet = read_sheet(path, has_columns(STUDENT, POINTS, REASON), expected)
    found: dict[str, tuple[Adjustment, ...]] = defaultdict(tuple)
    for line in sheet.lines:
        if (adjustment := _adjustment(sheet, line, most)) is None:
            continue
        if (name := who(sheet, line, people)) is None:
            cause = f"no student is called {named_in(sheet, line)}"
            raise sheet.refusal(line, f"{cause}. Use a name or an id from grades.csv")
        if adjustment in found[name]:
            raise sheet.refusal(line, f"{name} has this adjustment twice. Remove or reword one")
        if adjustment.file and any(earlier.file for earlier in found[name]):
            raise sheet.refusal(line, f"a second file is chosen for {name}. Keep one")
        found[name] += (adjustment,)
    return dict(found)


def _adjustment(sheet: Sheet, line: Line, most: float) -> Adjustment | None:
    cell, reason, file = (line.cell(sheet.column(*one)) for one in (POINTS, REASON, ("file",)))
    if not (cell or reason or file):
        return None
    points = 0.0 if file and not cell else read_number(cell)
    if points is None or abs(points) > most:
        remedy = f"Give a number from -{most:g} to {most:g}, such as -0.5 or +1"
        raise sheet.refusal(line, f"the points are {quoted(cell)}. {remedy}")
    if not any(map(str.isalpha, reason)):
        raise sheet.refusal(line, f"the reason is {quoted(reason)}. Say why, for the student")
    return Adjustment(points, " ".join(reason.split()), file.replace("\\", "/"))
