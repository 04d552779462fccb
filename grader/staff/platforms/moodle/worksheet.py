"""Reading Moodle's grading worksheet, in any language.

Moodle writes its columns in this order. Those in brackets depend on the assignment's settings.

    Identifier, [Full name, identity fields], Status,
    [Allow submissions from, Due date, Cut-off date], [Group], [Marker],
    Grade, Maximum Grade, Grade can be changed, Last modified (submission), [Online text],
    Last modified (grade), [Feedback comments]

An English title is found by its name, and a translated one by its place and its cells.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.common.sheets import Line, Sheet, quoted, read_number, title_of
from grader.common.spelling import folded
from grader.staff.platforms.gradebook import (
    Gradebook,
    GradebookRow,
    RowDates,
    choose_column,
    decimal_mark_of,
)

PARTICIPANT = re.compile(r"(?P<word>[^\W\d_][^\d,;\t|]*)(?P<id>\d{1,20})")
CLOCK = re.compile(r"\d[:h.]\d\d")
NOTHING = ("", "-")
# A locked row says No under "Grade can be changed", in the TA's language.
NO = re.compile(
    "no|nein|non|nu|não|nie|ne|nē|nej|nei|nee|ei|nem|hayır|tidak|không"
    "|нет|ні|не|όχι|לא|لا|خیر|नहीं|ไม่|ไม่ใช่|いいえ|否|不|아니오|아니요",
    re.I,
)


class Columns(NamedTuple):
    """Where each fact is. None stands for a column that this worksheet lacks."""

    identifier: int
    name: int | None
    identity: list[int]  # may name the student
    status: list[int]  # may hold the status
    due: int | None
    cut_off: int | None
    group: list[int]  # may name the team
    grade: int
    maximum: int
    changeable: int | None
    submitted: int | None
    comment: int | None


def is_header(line: Line, below: Line) -> bool:
    """Whether this row is a worksheet's header."""
    if {"identifier", "grade"} <= set(map(title_of, line.cells)):
        return True
    titles = [cell for cell in line.cells if cell]
    cells = [cell for cell in below.cells if cell]
    if len(titles) < 4 or not cells:
        return False
    return not PARTICIPANT.fullmatch(titles[0]) and bool(PARTICIPANT.fullmatch(cells[0]))


def read_worksheet(sheet: Sheet, wanted: str) -> Gradebook | None:
    """None if it lists no students. `wanted` is the title of the grade's column, if given."""
    used = [column for column, title in enumerate(sheet.header.cells) if title]
    identifier = _titled(sheet, "identifier", used[0])
    lines = [line for line in sheet.lines if PARTICIPANT.fullmatch(line.cell(identifier))]
    if not lines:
        return None
    columns = _find_columns(sheet, lines, used, wanted)
    maximum = lines[0].cell(columns.maximum)
    for line in lines:
        _check(sheet, line, columns, read_number(maximum))
    return Gradebook(
        platform="Moodle",
        sheet=sheet,
        rows=tuple(_row(line, columns) for line in lines),
        grade_column=columns.grade,
        maximum=read_number(maximum),
        decimal_mark=decimal_mark_of(maximum),
        comment_column=columns.comment,
        has_teams=sheet.column("group") is not None,
    )


def _titled(sheet: Sheet, title: str, otherwise: int | None) -> int | None:
    column = sheet.column(title)
    return otherwise if column is None else column


def _find_columns(sheet: Sheet, lines: list[Line], used: list[int], wanted: str) -> Columns:
    # In every language the two "Last modified" titles end in brackets.
    bracketed = [at for at in used if re.search(r"\(.+\)$", folded(sheet.header.cells[at]))]
    submitted, graded = [None, None, *bracketed][-2:]
    modified = bracketed[-2:]
    before_modified = [column for column in used if not modified or column < modified[0]]

    maximum = _titled(sheet, "maximum grade", _constant_column(lines, before_modified))
    if maximum is None or maximum <= used[1]:
        raise Refusal(
            f"{sheet.name} has no column with the maximum grade. Download the worksheet again; if "
            "the assignment is graded on a scale, first set it to points."
        )
    grade = choose_column(sheet, wanted, used) if wanted else sheet.column("grade")
    if grade is None:
        grade = used[used.index(maximum) - 1]
    changeable = before_modified[-1] if before_modified[-1] > maximum else None
    comment = used[-1] if graded is not None and used[-1] == graded + 1 else None

    identifier = sheet.column("identifier")
    in_english = identifier is not None
    middle = [column for column in used[1:] if column < grade]
    dates = _date_columns(lines, middle)
    name = sheet.column("full name")
    if not in_english and len(middle) > 1 and _looks_like_names(lines, middle[0]):
        name = middle[0]
    others = [column for column in middle if column != name and column not in dates]
    status, group = sheet.column("status"), sheet.column("group")
    if in_english:
        group_columns = [] if group is None else [group]
    else:
        group_columns = others if group is None else [group]
    return Columns(
        identifier=used[0] if identifier is None else identifier,
        name=name,
        identity=[column for column in others if column not in (status, group)],
        status=others if status is None else [status],
        due=_titled(sheet, "due date", dates[1] if dates else None),
        cut_off=_titled(sheet, "cut off date", dates[2] if dates else None),
        group=group_columns,
        grade=grade,
        maximum=maximum,
        changeable=_titled(sheet, "grade can be changed", changeable),
        submitted=_titled(sheet, "last modified submission", submitted),
        comment=_titled(sheet, "feedback comments", None if in_english else comment),
    )


def _constant_column(lines: list[Line], columns: list[int]) -> int | None:
    """The last column that has one positive number in every row."""
    for column in reversed(columns):
        numbers = {read_number(line.cell(column)) or 0 for line in lines}
        if len(numbers) == 1 and min(numbers) > 0:
            return column
    return None


def _looks_like_names(lines: list[Line], column: int) -> bool:
    """Under anonymous marking the status comes second. Rows share it, or it has several parts."""
    cells = {line.cell(column) for line in lines}
    return 2 * len(cells) > len(lines) and not any(" - " in cell for cell in cells)


def _is_date(text: str) -> bool:
    return bool(CLOCK.search(text) and re.search(r"20\d\d|\d/\d\d?/\d", text))


def _date_columns(lines: list[Line], columns: list[int]) -> list[int]:
    """The three columns of dates, which follow the status. Any two of them may be empty."""
    for position in range(1, len(columns) - 2):
        three = columns[position : position + 3]
        follows_status = all(line.cell(columns[position - 1]) for line in lines)
        cells = {line.cell(column) for line in lines for column in three} - set(NOTHING)
        if follows_status and cells and all(map(_is_date, cells)):
            return three
    return []


def _check(sheet: Sheet, line: Line, columns: Columns, maximum: float | None) -> None:
    if not maximum or read_number(line.cell(columns.maximum)) != maximum:
        cause = f"the maximum grade is {quoted(line.cell(columns.maximum))}"
        raise sheet.refusal(line, f"{cause}. Every row needs the same number")
    grade = line.cell(columns.grade)
    if grade not in NOTHING and read_number(grade) is None:
        cause = f"{quoted(grade)} under {quoted(sheet.header.cells[columns.grade])}"
        raise sheet.refusal(line, f"{cause} is no grade. Clear it, or give --column")


def _row(line: Line, columns: Columns) -> GradebookRow:
    def cell(column: int | None) -> str:
        return "" if line.cell(column) in NOTHING else line.cell(column)

    def cells(chosen: Sequence[int]) -> tuple[str, ...]:
        return tuple(cell(column) for column in chosen if cell(column))

    identifier = cell(columns.identifier)
    participant = PARTICIPANT.fullmatch(identifier)
    assert participant  # only such rows are read
    status = " - ".join(cells(columns.status))
    return GradebookRow(
        line=line,
        id=str(int(participant["id"])),
        name=cell(columns.name) or identifier,
        aliases=(identifier, *cells(columns.identity)),
        grade=cell(columns.grade),
        closed="locked" if NO.fullmatch(cell(columns.changeable)) else None,
        stand_in_name=participant["word"].strip(),
        groups=cells(columns.group),
        dates=RowDates(
            cell(columns.submitted), cell(columns.due), cell(columns.cut_off), _extension(status)
        ),
        is_draft="draft (not submitted)" in status.casefold(),
    )


def _extension(status: str) -> str:
    """The date in "Extension granted until: DATE". In any language, a status has no other."""
    for part in re.split(r" - |\n", status):
        if _is_date(part) or "extension granted" in part.casefold():
            return re.sub(r"^\D*[:\uff1a]", "", part).strip(" -")
    return ""
