"""What goes back to Canvas: the files for Re-Upload Submissions, and how to upload them.

A student gets the file under the name of one of their own attachments, so the feedback has to be
a file of that attachment's type.
"""

from __future__ import annotations

import io
import json
import re
import tarfile
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from grader.staff.platforms.labels import Owner

PAGE = "feedback.html"


class Message(NamedTuple):
    """One student's feedback in its two forms."""

    page: bytes
    text: Callable[[], str]  # called only if it is needed


def _as_page(message: Message) -> bytes:
    return message.page


def _as_text(message: Message) -> bytes:
    return message.text().encode()


def _as_markdown(message: Message) -> bytes:
    """Indented, it is a block of code, in which nothing is read as markup."""
    return "".join(f"    {line}\n" for line in message.text().splitlines()).encode()


def _as_python(message: Message) -> bytes:
    return "".join(f"# {line}".rstrip() + "\n" for line in message.text().splitlines()).encode()


def _as_notebook(message: Message) -> bytes:
    cell = {"cell_type": "markdown", "metadata": {}, "source": _as_markdown(message).decode()}
    return json.dumps(
        {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    ).encode()


def _as_zip(message: Message) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(zipfile.ZipInfo(PAGE), message.page, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _as_tar(compression: str) -> Callable[[Message], bytes]:
    def write(message: Message) -> bytes:
        data, page, info = io.BytesIO(), message.page, tarfile.TarInfo(PAGE)
        info.size = len(page)
        with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:  # type: ignore[call-overload]
            archive.addfile(info, io.BytesIO(page))
        return data.getvalue()

    return write


def _as_seven_zip(message: Message) -> bytes:
    from py7zr import SevenZipFile  # slow to load, and few classes need it

    data = io.BytesIO()
    with SevenZipFile(data, "w") as archive:
        archive.writestr(message.page, PAGE)
    return data.getvalue()


# The best first: those that hold the whole page, with its pictures.
WRITERS: dict[str, Callable[[Message], bytes]] = {
    ".zip": _as_zip,
    ".tar.gz": _as_tar("gz"),
    ".tgz": _as_tar("gz"),
    ".tar.bz2": _as_tar("bz2"),
    ".tar.xz": _as_tar("xz"),
    ".tar": _as_tar(""),
    ".7z": _as_seven_zip,
    ".html": _as_page,
    ".py": _as_python,
    ".ipynb": _as_notebook,
    ".txt": _as_text,
    ".md": _as_markdown,
}


def feedback_path(owner: Owner, attachments: Mapping[int, str]) -> str | None:
    """The file's name in the zip. None if no attachment is of a type that can hold feedback."""
    # Canvas takes the first two numbers between underscores for the ids, so the name has none.
    name = re.sub(r"[\W_]", "", owner.name)
    start = f"{name if name and not name.isdecimal() else 'student'}_{owner.id}"
    if not owner.id:
        start = owner.name  # anon_<the anonymous id>
    for suffix in WRITERS:
        for number, file in attachments.items():
            if file.lower().endswith(suffix):
                return f"{start}_{number}_feedback{suffix}"
    return None


def feedback_file(path: str, message: Message) -> bytes:
    """The contents for a name that `feedback_path` gave."""
    return WRITERS[path.rpartition("_feedback")[2]](message)


def steps(gradebook: Path | None, feedback: Path | None) -> list[str]:
    """`feedback` is None when the zip has nothing to send."""
    if gradebook is None:
        found = ["In Grades, choose Export, and run this again with --gradebook and that file."]
    else:
        found = [
            "If you have uploaded before, or any grade in Canvas has changed since you exported "
            "the gradebook, export it again and run this again. The import then undoes nothing, "
            "and the zip holds only the feedback that changed.",
            f"In Grades, choose Import, give it {gradebook}, and check the preview.",
        ]
    if feedback is not None:
        found.append(
            f'On the assignment\'s page, choose "Re-Upload Submissions", and give it {feedback}. '
            "Do so once: each upload adds a comment and replaces none."
        )
    return found
