"""Writing what a TA enters into their own sheet. All else in the sheet stays."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping
from pathlib import Path

from filelock import FileLock

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.common.sheets import BOM, NO_LINE, Line, as_text, show_number, title_of
from grader.engine.rubric import Rubric
from grader.intake.choice import NoChoice
from grader.staff.classroom.grades.grade import Grade
from grader.staff.classroom.marks.folder import MarksFolder
from grader.staff.classroom.marks.sheet import ADJUSTMENT, MarksSheet, Row, columns_for, read_mark
from grader.staff.review.live import LiveClass

LOCK = ".marks.lock"
MAX_COMMENT = 5000  # characters


def own_sheet(marks: MarksFolder, marker: str) -> Path:
    """In any letter case, since some file systems do not tell."""
    name = f"{marker}.csv"
    for path in marks.sheets:
        if path.name.casefold() == name.casefold():
            return path
    return marks.path / name


def own_row(marks: MarksFolder, marker: str, student: str) -> Row:
    """What the TA's sheet says of a student. Of two rows, the later one's cells win."""
    sheet = marks.sheets.get(own_sheet(marks, marker))
    row = Row(marker, {})
    for later in sheet.rows.get(student, ()) if sheet else ():
        numbers = {**row.numbers, **later.numbers}
        comment = " ".join(dict.fromkeys(filter(None, (row.comment, later.comment))))
        row = Row(marker, numbers, comment, later.reason or row.reason, later.code)
    return row


def save(live: LiveClass, marker: str, place: int, cells: Mapping[str, str], code: str) -> None:
    """`cells` are those that the TA changed. `code` is the version of the work that they saw."""
    grade = live.grades[place]
    names = live.authors.get(grade.student.name, [grade.student.name])
    ids = {one.name: one.id for one in live.marks.roster.students if one.name in names}
    # One TA may have two reviews open.
    with FileLock(live.out / LOCK):
        live.read_marks()
        rows = {}
        for name in names:
            row = _changed(own_row(live.marks, marker, name), cells, grade, live.course.rubric)
            rows[name] = row._replace(code=code)
        path = own_sheet(live.marks, marker)
        text = _with_rows(live.marks.sheets.get(path), rows, ids, live.course.rubric)
        write_atomically(path, text)
        live.read_marks()


def _changed(row: Row, cells: Mapping[str, str], grade: Grade, rubric: Rubric) -> Row:
    numbers = dict(row.numbers)
    for column in (*rubric.manual, ADJUSTMENT):
        if cells.get(column, "").strip():
            if isinstance(grade.work, NoChoice):
                raise Refusal("There is no score to add marks to")
            numbers[column] = read_mark(cells[column].strip(), column, rubric)
        elif column in cells:
            numbers.pop(column, None)
    comment = " ".join(cells.get("comment", row.comment).split())
    reason = " ".join(cells.get("reason", row.reason).split())
    if max(len(comment), len(reason)) > MAX_COMMENT:
        raise Refusal(f"A comment holds at most {MAX_COMMENT} characters")
    return row._replace(numbers=numbers, comment=comment, reason=reason)


def _with_rows(
    own: MarksSheet | None, rows: Mapping[str, Row], ids: Mapping[str, str], rubric: Rubric
) -> str:
    """The sheet's new text, with the title, separator, order and columns that the TA gave it."""
    separator = own.sheet.separator if own else ","
    header = list(own.sheet.header.cells) if own else []
    present = set(map(title_of, header))
    header += [column for column in columns_for(rubric) if title_of(column) not in present]
    titles = list(map(title_of, header))

    waiting = {name: _cells(name, ids[name], row, rubric, separator) for name, row in rows.items()}
    lines: list[list[str]] = [header]

    def add_line(old: Line, new: Mapping[str, str]) -> None:
        lines.append([new.get(title, old.cell(place)) for place, title in enumerate(titles)])

    if own:
        for line in own.sheet.lines:
            meant = own.students[line.number]
            if meant and all(name in rows for name in meant):
                for name in meant:
                    if name in waiting:
                        add_line(line, waiting.pop(name))
            else:
                add_line(line, {})
    for name, cells in waiting.items():
        if rows[name].numbers or rows[name].comment or rows[name].reason:
            add_line(NO_LINE, cells)

    text = io.StringIO()
    text.write(own.sheet.text[: own.sheet.header.start].removeprefix(BOM) if own else "")
    csv.writer(text, delimiter=separator).writerows(lines)
    # Excel needs the mark to read any script, and other readers trip on it.
    return text.getvalue() if text.getvalue().isascii() else BOM + text.getvalue()


def _cells(name: str, id: str, row: Row, rubric: Rubric, separator: str) -> dict[str, str]:
    """By the title of their column."""
    texts = {"student": name, "id": id, "comment": row.comment, "reason": row.reason}
    cells = {title: as_text(text) for title, text in {**texts, "code": row.code}.items()}
    # A spreadsheet that writes semicolons would take 1.5 for a date.
    decimal_mark = "," if separator == ";" else "."
    for column in (*rubric.manual, ADJUSTMENT):
        number = show_number(row.numbers[column]) if column in row.numbers else ""
        cells[title_of(column)] = number.replace(".", decimal_mark)
    return cells
