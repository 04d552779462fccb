"""What goes back to Moodle: the comments column, the feedback zip, and how to upload both."""

from __future__ import annotations

import re
from html import escape
from pathlib import Path

from grader.staff.platforms.gradebook import Gradebook

# Plain text marks our part of a comment, since Moodle may strip tags from a worksheet.
OPENING = "[Automatic feedback: "
OUR_PART = re.compile(re.escape(OPENING) + r"[^\]]*\]")
SEPARATORS = {";": "Semicolon", "\t": "Tab"}


def with_comment(cell: str, comment: str) -> str:
    """The cell with `comment` in place of our earlier one. What a person wrote there stays."""
    text = escape(comment, quote=False).replace("[", "(").replace("]", ")")
    ours = f"{OPENING}{text}]"
    if earlier := OUR_PART.search(cell):
        return cell[: earlier.start()] + ours + cell[earlier.end() :]
    return f"{cell} {ours}".lstrip()


def feedback_path(name: str, id: str) -> str:
    """A page's place in the zip. Moodle takes the id from after the first underscore."""
    safe = " ".join(re.sub(r'[_/\\:*?"<>|]', " ", name).split()).lstrip(".~") or "Student"
    return f"{safe}_{id}_assignsubmission_file_/feedback.html"


def steps(book: Gradebook | None, gradebook: Path, feedback: Path) -> list[str]:
    """The worksheet goes first, since the zip makes Moodle's records newer than its rows."""
    files = (
        'Choose "Upload multiple feedback files in a zip", and give it '
        f'{feedback}. The assignment needs "Feedback files" turned on.'
    )
    if book is None:
        download = (
            'Turn on "Offline grading worksheet" in the assignment, choose "Download grading '
            'worksheet", and run this again with --gradebook and that file.'
        )
        return [download, files]
    upload = f'Choose "Upload grading worksheet", and give it {gradebook}.'
    if book.sheet.separator in SEPARATORS:
        upload += f" Set the separator to {SEPARATORS[book.sheet.separator]}."
    return [
        "If anyone has graded or commented in Moodle since you downloaded the worksheet, download "
        "it again and run this again, or the upload will undo their work.",
        f'{upload} Tick "Allow updating records that have been modified more recently in Moodle '
        'than in the spreadsheet": without it, Moodle silently skips a regrade.',
        files,
    ]
