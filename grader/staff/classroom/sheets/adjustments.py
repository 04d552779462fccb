"""The TA's changes to scores, each with its reason."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.common.sheets import Line, Sheet, has_columns, quoted, read_number, read_sheet, title_of
from grader.staff.classroom.people.student import STUDENT_COLUMNS, Roster, named_in
from grader.staff.classroom.store.options import InputFile

POINTS = ("points", "adjustment", "change", "delta")
REASON = ("reason", "comment", "note", "why")
KNOWN = {*STUDENT_COLUMNS, *POINTS, *REASON, "score", "file"}
COLUMNS = "student and reason, and any of points, score and file"


class Adjustment(NamedTuple):
    """One row. With only a reason, it is a comment."""

    reason: str
    points: float | None = None  # added to the code's score
    score: float | None = None  # the final score, whatever else applies
    file: str = ""  # one of the student's files, or the path of the TA's own copy
    folder: Path = Path()  # where a relative path to the TA's copy starts


def read_adjustments(
    sheets: Sequence[InputFile], roster: Roster, most: float
) -> Mapping[str, Sequence[Adjustment]]:
    """By student, from all the sheets together. `most` is all that the homework can earn."""
    found: dict[str, list[Adjustment]] = defaultdict(list)
    places: dict[tuple[str, Adjustment], str] = {}
    for file in sheets:
        is_header = has_columns(STUDENT_COLUMNS, REASON)
        sheet = read_sheet(file.path, is_header, f"It needs the columns {COLUMNS}.")
        _check_columns(sheet)
        for line in sheet.lines:
            adjustment = _read_row(sheet, line, most)
            if adjustment is None:
                continue
            names = roster.meant_by(sheet, line)
            if not names:
                cause = f"no student is called {named_in(sheet, line)}"
                raise sheet.refusal(line, f"{cause}. Use a name or an id from grades.csv")
            for name in names:
                _check_against_earlier(sheet, line, name, adjustment, found[name], places)
                found[name].append(adjustment._replace(folder=file.given.parent))
                places[name, found[name][-1]] = f"{sheet.name}, line {line.number}"
    return dict(found)


def _check_columns(sheet: Sheet) -> None:
    """A misspelt title would otherwise drop a whole column of changes."""
    for column, cell in enumerate(sheet.header.cells):
        is_used = bool(cell) or any(line.cell(column) for line in sheet.lines)
        if is_used and title_of(cell) not in KNOWN:
            what = f"the column {quoted(cell)}" if cell else f"column {column + 1}, with no title,"
            raise sheet.refusal(sheet.header, f"{what} is unknown. The columns are {COLUMNS}")
    titles = [title for title in POINTS if sheet.column(title) is not None]
    if len(titles) > 1:
        raise sheet.refusal(sheet.header, f"{' and '.join(titles)} both hold points. Keep one")


def _read_row(sheet: Sheet, line: Line, most: float) -> Adjustment | None:
    points, score = line.cell(sheet.column(*POINTS)), line.cell(sheet.column("score"))
    file = line.cell(sheet.column("file")).replace("\\", "/")
    reason = " ".join(" ".join(line.cell(sheet.column(title)) for title in REASON).split())
    if not (points or score or file or reason):
        return None
    if points and score:
        raise sheet.refusal(line, "it has both points and a score. Keep one")

    def number(cell: str, what: str, least: float) -> float | None:
        value = read_number(cell)
        if cell and (value is None or not least <= value <= most):
            remedy = f"Give a number from {least:g} to {most:g}"
            raise sheet.refusal(line, f"the {what} {quoted(cell)}. {remedy}")
        return value

    adjustment = Adjustment(
        reason, number(points, "points are", -most), number(score, "score is", 0), file
    )
    if not any(map(str.isalpha, reason)):
        raise sheet.refusal(line, f"the reason is {quoted(reason)}. Say why, for the student")
    return adjustment


def _check_against_earlier(
    sheet: Sheet,
    line: Line,
    name: str,
    new: Adjustment,
    earlier: Sequence[Adjustment],
    places: Mapping[tuple[str, Adjustment], str],
) -> None:
    for old in earlier:
        if new._replace(folder=old.folder) == old:
            cause = f"{name} has this adjustment twice"
        elif new.file and old.file:
            cause = f"a second file is chosen for {name}"
        elif new.score is not None and old.score is not None:
            cause = f"a second score is set for {name}"
        else:
            continue
        raise sheet.refusal(
            line,
            f"{cause}: see {places[name, old]}. Remove one. Sheets add up, so to use one in place "
            "of the earlier ones, put `--adjustments none` before it",
        )
