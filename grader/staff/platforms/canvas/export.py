"""Reading Canvas's gradebook export, in any language."""

from __future__ import annotations

from grader.common.sheets import NO_LINE, Line, Sheet, quoted, read_number, title_of
from grader.staff.platforms.gradebook import (
    NUMBERED_TITLE,
    Gradebook,
    GradebookRow,
    choose_column,
    decimal_mark_of,
)


def is_header(line: Line) -> bool:
    """Whether this row is an export's header."""
    has_id = "id" in map(title_of, line.cells[1:])
    return has_id and any(NUMBERED_TITLE.fullmatch(cell) for cell in line.cells)


def read_export(sheet: Sheet, wanted: str) -> Gradebook | None:
    """None if it lists no students. `wanted` names the assignment, if it has several."""
    titles = sheet.header.cells
    id_column = sheet.column("id") or 0
    assignments = [at for at, title in enumerate(titles) if NUMBERED_TITLE.fullmatch(title)]
    grade_column = choose_column(sheet, wanted, assignments)

    student = sheet.column("student")
    name_columns = range(id_column) if student is None else [student]
    rows = []
    for line in sheet.lines:
        if id := read_number(line.cell(id_column)):
            name = ", ".join(filter(None, map(line.cell, name_columns)))
            aliases = tuple(filter(None, line.cells[id_column + 1 : assignments[0]]))
            grade = "" if line.cell(grade_column) == "-" else line.cell(grade_column)
            row = GradebookRow(line, f"{id:.0f}", name, aliases, grade)
            rows.append(row._replace(closed="excused") if grade.upper() == "EX" else row)
    if not rows:
        return None

    points = _points_possible(sheet, id_column, rows[0].line)
    written = points.cell(grade_column)
    maximum = read_number(written)
    if written and maximum is None:
        raise sheet.refusal(points, f"the points possible are {quoted(written)}. Give a number")
    mark = decimal_mark_of(written)
    return Gradebook("Canvas", sheet, tuple(rows), grade_column, maximum or None, mark)


def _points_possible(sheet: Sheet, id_column: int, first_student: Line) -> Line:
    """Where its label is translated, it is the last labelled row above the students."""
    found = NO_LINE
    for line in sheet.lines:
        if line.cell(id_column):
            continue
        if "points possible" in map(title_of, line.cells):
            return line
        if line.number < first_student.number and any(line.cells[:id_column]):
            found = line
    return found
