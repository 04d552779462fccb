"""The TA's gradebook with the scores in it, and all that the TA should know before uploading."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.common.sheets import BOM, quoted, read_number, show_number, with_cells
from grader.intake.choice import Note as Remark
from grader.staff.classroom.gradebook import Gradebook
from grader.staff.classroom.rows import Row

# What an English worksheet's status may say, and the rubric cannot know.
STATUS_WORDS = {
    "draft (not submitted)": "only a draft in Moodle",
    "extension granted": "has an extension in Moodle, which counts only if the rubric has it too",
}


class Upload(NamedTuple):
    text: str | None
    rows: Sequence[Row]  # with remarks on how each was entered
    notices: Sequence[str] = ()


def full_marks(points: Mapping[str, float]) -> float:
    return round(sum(worth for group, worth in points.items() if group != "bonus"), 2)


def fill(book: Gradebook, rows: Sequence[Row], points: Mapping[str, float]) -> Upload:
    full, maximum = full_marks(points), read_number(book.maximum)
    factor, notices = 1.0, []
    # A maximum that only makes room for the bonus is on the rubric's own scale.
    if maximum and full and not full <= maximum <= round(full + points["bonus"], 2):
        factor, title = maximum / full, quoted(book.sheet.header.cells[book.column])
        notices.append(
            f"{title} is out of {maximum:g}, so scores out of {full:g} are scaled to it."
        )
    if not maximum:
        notices.append(f"The gradebook gives no points possible, so scores are out of {full:g}.")
    if book.sheet.text[: book.sheet.header.start].lstrip(BOM):
        notices.append("The gradebook has lines above its header. Delete them before you upload.")
    mark = "," if "," in book.maximum else "."
    values, remarked = {}, []
    for row in rows:
        grade, remarks = _entry(book, row, factor, maximum)
        if row.student.seat and grade is not None:
            values[row.student.seat.line] = show_number(grade).replace(".", mark)
        remarked.append(row._replace(entered=(*remarks, *_from_status(row))))
    return Upload(with_cells(book.sheet, book.column, values), remarked, notices)


def _entry(
    book: Gradebook, row: Row, factor: float, maximum: float | None
) -> tuple[float | None, list[Remark]]:
    """The grade to write, if the cell is to change."""
    if row.student.seat is None:
        return None, [Remark("matched to no row of the gradebook")]
    old = row.student.seat.line.cell(book.column)
    if old.upper() == "EX":
        return None, [Remark("excused in the gradebook, and left so")]
    if row.score is None or row.fault:
        return None, []
    grade, remarks = round(row.score * factor, 2), []
    if maximum and grade > maximum:
        if book.platform == "Moodle":
            topic = f"capped at {maximum:g} in the gradebook, as Moodle skips a higher grade"
            remarks.append(Remark(topic, f"earned {show_number(grade)}"))
            grade = maximum
        else:
            topic = f"above {maximum:g} in the gradebook, which Canvas takes as extra credit"
            remarks.append(Remark(topic, show_number(grade)))
    if read_number(old) == grade:
        return None, remarks
    if old not in ("", "-"):
        remarks.append(
            Remark("replaces a grade in the gradebook", f"{old} to {show_number(grade)}")
        )
    return grade, remarks


def _from_status(row: Row) -> Iterator[Remark]:
    cells = " ".join(row.student.seat.aliases).casefold() if row.student.seat else ""
    return (Remark(topic) for words, topic in STATUS_WORDS.items() if row.result and words in cells)
