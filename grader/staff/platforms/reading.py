"""Reading a gradebook or a download's names, whichever platform they come from."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from grader.common.errors import Refusal
from grader.common.sheets import Line, read_sheet
from grader.intake.entries import Entry
from grader.staff.platforms import blackboard, gradescope, plain
from grader.staff.platforms.canvas import export
from grader.staff.platforms.canvas import names as canvas_names
from grader.staff.platforms.gradebook import Gradebook
from grader.staff.platforms.labels import Label
from grader.staff.platforms.moodle import names as moodle_names
from grader.staff.platforms.moodle import worksheet

EXPECTED = (
    "Give Moodle's grading worksheet, whose first column holds \"Participant 123\", or Canvas's "
    'gradebook export, with the columns "ID" and "Title (123)".'
)


def read_gradebook(path: Path, column: str = "") -> Gradebook:
    """`column` is the title of the column to fill, where the file does not make it plain."""
    sheet = read_sheet(path, _is_header, EXPECTED)
    read = export.read_export if export.is_header(sheet.header) else worksheet.read_worksheet
    book = read(sheet, column)
    if book is None:
        raise Refusal(f"{sheet.name} lists no students. {EXPECTED}")
    seen = set()
    for row in book.rows:
        if row.id in seen:
            raise sheet.refusal(row.line, f"the id {row.id} is on two rows. Remove one")
        seen.add(row.id)
    return book


def _is_header(line: Line, below: Line) -> bool:
    return export.is_header(line) or worksheet.is_header(line, below)


def read_labels(entries: Sequence[Entry], book: Gradebook | None) -> dict[str, list[Label]]:
    """Whose each name at the top of a download is. A stray file's is left out."""
    is_folder = {entry.path[0]: len(entry.path) > 1 or entry.open is None for entry in entries}
    labels: dict[str, list[Label]] = {}
    for entry in entries:
        if entry.path == (gradescope.METADATA,):
            labels = {name: found for name, found in gradescope.read_labels(entry).items() if found}
            labels[gradescope.METADATA] = []

    # Canvas's form is the loosest, so it is tried last.
    named = moodle_names.read_labels(is_folder)
    named |= blackboard.read_labels(entry for entry in entries if entry.path[0] not in named)
    named |= canvas_names.read_labels(is_folder.keys() - named.keys(), book)
    for name in is_folder.keys() - labels.keys():
        if label := named.get(name) or plain.read_label(name, is_folder[name]):
            labels[name] = [label]
    return labels
