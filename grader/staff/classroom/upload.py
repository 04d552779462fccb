"""The TA's gradebook with the scores in it, and all that the TA should know before uploading."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from grader.staff.classroom.gradebook import Gradebook
from grader.staff.classroom.rows import Row
from grader.staff.classroom.sheets import BOM, quoted, read_number, show_number, with_cells


def full_marks(points: Mapping[str, float]) -> float:
    return round(sum(worth for group, worth in points.items() if group != "bonus"), 2)


def fill(
    book: Gradebook, rows: Sequence[Row], points: Mapping[str, float]
) -> tuple[str, list[str]]:
    """The file's new text, and notices."""
    full, maximum = full_marks(points), read_number(book.maximum)
    # A maximum that only makes room for the bonus is on the rubric's own scale.
    same_scale = not maximum or not full or full <= maximum <= full + points["bonus"]
    factor = maximum / full if maximum and not same_scale else 1.0
    mark = "," if "," in book.maximum else "."
    values, above, replaced, excused = {}, [], [], []
    for row in rows:
        seat, name = row.student.seat, row.student.name
        if seat is None or row.score is None or row.fault:
            continue
        grade, old = round(row.score * factor, 2), seat.line.cell(book.column)
        if old.upper() == "EX":
            excused.append(name)
            continue
        if maximum and grade > maximum:
            above.append(f"{name} ({show_number(grade)})")
            grade = maximum if book.platform == "Moodle" else grade
        if read_number(old) not in (None, grade):
            replaced.append(f"{name} ({old} to {show_number(grade)})")
        if read_number(old) != grade:
            values[seat.line] = show_number(grade).replace(".", mark)
    top = show_number(maximum or 0)
    bonus = (
        f"Moodle skips a grade above its maximum, so these are entered as {top}; grades.csv has "
        "them in full"
        if book.platform == "Moodle"
        else f"Above the {top} points possible, which Canvas counts as extra credit"
    )
    unmatched = [row.student for row in rows if row.student.seat is None]
    blank = [row.student for row in rows if row.student.seat and (row.score is None or row.fault)]
    notices = [
        *_notice(
            "In the download, but matched to no row of the gradebook", (s.name for s in unmatched)
        ),
        *_notice(
            "In the gradebook, but left as they were for want of a score", (s.name for s in blank)
        ),
        *_notice("Excused in the gradebook, and left so", excused),
        *_notice(bonus, above),
        *_notice("Grades already in the gradebook that change", replaced),
    ]
    if not same_scale:
        title = quoted(book.sheet.header.cells[book.column])
        notices.insert(0, f"{title} is out of {top}, so scores out of {full:g} are scaled to it.")
    if book.sheet.text[: book.sheet.header.start].lstrip(BOM):
        notices.append("The gradebook has lines above its header. Delete them before you upload.")
    return with_cells(book.sheet, book.column, values), notices


def _notice(what: str, names: Iterable[str]) -> list[str]:
    listed = list(names)
    return [f"{what} ({len(listed)}): {'; '.join(listed)}."] if listed else []
