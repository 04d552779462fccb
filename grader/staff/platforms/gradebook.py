"""A platform's gradebook, as the TA downloaded it, and the same with cells filled in."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from grader.common.errors import Refusal
from grader.common.sheets import Line, Sheet, quoted
from grader.common.spelling import folded

# Canvas calls a column "Title (123)", in some languages with wide brackets.
NUMBERED_TITLE = re.compile(r"(.*)[(\uff08](\d+)[)\uff09]", re.S)


class RowDates(NamedTuple):
    """One student's dates, as Moodle writes them. Any may be empty."""

    submitted: str = ""
    due: str = ""
    cut_off: str = ""
    extension: str = ""


class GradebookRow(NamedTuple):
    """One student's row."""

    line: Line
    id: str
    name: str
    aliases: tuple[str, ...]  # e-mail address, login and other ids
    grade: str  # empty if there is none yet
    closed: Literal["locked", "excused"] | None = None  # why the grade must stay as it is
    stand_in_name: str = ""  # what an anonymous download calls this student: "Participant"
    groups: tuple[str, ...] = ()  # the cells that may name the student's team
    dates: RowDates = RowDates()
    is_draft: bool = False


class Gradebook(NamedTuple):
    """Moodle's grading worksheet, or Canvas's gradebook export."""

    platform: Literal["Moodle", "Canvas"]
    sheet: Sheet
    rows: tuple[GradebookRow, ...]
    grade_column: int
    maximum: float | None  # Canvas may give none
    decimal_mark: str
    comment_column: int | None = None
    has_teams: bool = False


def decimal_mark_of(number: str) -> str:
    """The mark that the sheet's own numbers use, which is the one that the platform expects."""
    return "," if "," in number else "."


def choose_column(sheet: Sheet, wanted: str, columns: Sequence[int]) -> int:
    """The one of `columns` that has this header, or in Canvas this title or this number."""
    headers = sheet.header.cells
    found = [
        column for column in columns if not wanted or folded(wanted) in _names(headers[column])
    ]
    if len(found) == 1:
        return found[0]
    cause = f"{len(found)} columns match {quoted(wanted)}" if wanted else "it has several grades"
    choices = ", ".join(quoted(headers[column]) for column in found or columns)
    raise Refusal(f"{sheet.name}: {cause}. Give --column with one of: {choices}.")


def _names(header: str) -> list[str]:
    numbered = NUMBERED_TITLE.fullmatch(header)
    names = [header, *numbered.groups()] if numbered else [header]
    return [folded(name) for name in names]


def filled_text(sheet: Sheet, values: Mapping[Line, Mapping[int, str]]) -> str:
    """The file with these cells replaced, and every other character of its table kept.

    `values` gives, for a row, the new text of some columns. A title above the header is left out,
    since no platform would import it.
    """
    pieces, done = [], sheet.header.start
    for line in sorted(values):
        cells = _as_written(sheet, line)
        end = line.start + len(sheet.separator.join(cells))
        for column, value in values[line].items():
            cells += [""] * (column + 1 - len(cells))  # a spreadsheet may drop the last empty ones
            cells[column] = _written_like(cells[column], value, sheet.separator)
        pieces += [sheet.text[done : line.start], sheet.separator.join(cells)]
        done = end
    return "".join(pieces) + sheet.text[done:]


def _as_written(sheet: Sheet, line: Line) -> list[str]:
    """A row's cells, with their quotation marks and spaces."""
    pattern = re.compile(rf' *("[^"]*")*[^{re.escape(sheet.separator)}\r\n]*')
    cells, position = [], line.start
    for _ in line.cells:
        match = pattern.match(sheet.text, position)
        assert match  # every part of the pattern may be empty
        cells.append(match[0])
        position = match.end() + 1
    return cells


def _written_like(old: str, value: str, separator: str) -> str:
    if old.startswith('"') or any(mark in value for mark in (separator, '"', "\r", "\n")):
        return '"' + value.replace('"', '""') + '"'
    return value
