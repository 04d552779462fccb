"""One TA's sheet of marks."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.common.sheets import (
    Line,
    Sheet,
    has_columns,
    quoted,
    read_number,
    read_sheet,
    title_of,
)
from grader.engine.rubric import Rubric
from grader.staff.classroom.people.student import STUDENT_COLUMNS, Roster, named_in
from grader.staff.classroom.sheets.cells import without_guard

ADJUSTMENT = "adjustment"
WORDS = ("comment", "reason", "code")  # the columns that hold text


class Row(NamedTuple):
    """What one row of a sheet says."""

    sheet: str  # its name without .csv, which is the TA's
    numbers: Mapping[str, float]  # by column: the groups that are marked, and any adjustment
    comment: str = ""
    reason: str = ""  # for the adjustment
    code: str = ""  # the version of the work that the TA saw, if the row says


class MarksSheet(NamedTuple):
    """A whole sheet, with its rows matched to students."""

    sheet: Sheet
    rows: Mapping[str, tuple[Row, ...]]  # by the student's name; a slip can give one student two
    students: Mapping[int, list[str]]  # whom each line means, by its number
    notices: list[str]


def columns_for(rubric: Rubric) -> list[str]:
    """The header of a sheet as `review` writes it."""
    return ["student", *rubric.manual, "comment", ADJUSTMENT, "reason", "id", "code"]


def read_mark(cell: str, column: str, rubric: Rubric) -> float:
    """The number in a group's column, or an adjustment. Anything else is refused."""
    least, most = -rubric.most, rubric.most
    if column != ADJUSTMENT:
        least, most = 0, rubric.manual[column]
    number = read_number(cell)
    if number is None or not least <= number <= most:
        raise Refusal(f"{column} is {quoted(cell)}. Give a number from {least:g} to {most:g}")
    return round(number, 2)


def read_marks_sheet(path: Path, roster: Roster, rubric: Rubric) -> MarksSheet:
    """A slip is refused. A row for nobody in the class only gets a notice: students leave."""
    titles = {column: title_of(column) for column in (*rubric.manual, ADJUSTMENT, *WORDS)}
    expected = f"The columns are {', '.join(columns_for(rubric))}"
    sheet = read_sheet(path, has_columns(STUDENT_COLUMNS, list(titles.values())), f"{expected}.")
    notices = _on_other_columns(sheet, {*STUDENT_COLUMNS, *titles.values()}, expected)
    places = {column: sheet.column(title) for column, title in titles.items()}
    name_place, id_place = sheet.column("student"), sheet.column("id")
    ids = {student.name: student.id for student in roster.students}

    rows: dict[str, tuple[Row, ...]] = {}
    students = {}
    for line in sheet.lines:
        name = without_guard(line.cell(name_place))
        is_exact = name in ids and without_guard(line.cell(id_place)) in ("", ids[name])
        students[line.number] = [name] if is_exact else roster.meant_by(sheet, line)
        if not any(line.cell(place) for place in places.values()):
            continue
        for student in students[line.number]:
            row = _read_row(sheet, line, places, rubric, path.stem)
            rows[student] = (*rows.get(student, ()), row)
        if not students[line.number]:
            notices.append(
                f"{sheet.name}, line {line.number} is not used: no student is called "
                f"{named_in(sheet, line)}. Use a name or an id from grades.csv."
            )
    return MarksSheet(sheet, rows, students, notices)


def _on_other_columns(sheet: Sheet, known: set[str], expected: str) -> list[str]:
    """A TA may keep words of their own. Numbers are refused: the title may be misspelt."""
    notices = []
    for place, title in enumerate(sheet.header.cells):
        cells = [] if title_of(title) in known else [line.cell(place) for line in sheet.lines]
        what = f"the column {quoted(title)}" if title else f"column {place + 1}, with no title,"
        if any(read_number(cell) is not None for cell in cells):
            cause = f"{what} is not a group of the rubric's [manual] section"
            raise sheet.refusal(sheet.header, f"{cause}. {expected}")
        if any(cells):
            notices.append(f"{sheet.name}: {what} is not used. Students read only `comment`.")
    return notices


def _read_row(
    sheet: Sheet, line: Line, places: Mapping[str, int | None], rubric: Rubric, name: str
) -> Row:
    numbers = {}
    for column in (*rubric.manual, ADJUSTMENT):
        if cell := line.cell(places[column]):
            try:
                numbers[column] = read_mark(cell, column, rubric)
            except Refusal as refusal:
                raise sheet.refusal(line, str(refusal)) from None
    comment, reason, code = (without_guard(line.cell(places[column])) for column in WORDS)
    return Row(name, numbers, " ".join(comment.split()), " ".join(reason.split()), code.lower())
