"""Finding the README that a student wrote."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from grader.intake.kinds import is_document, is_readme, is_text_readme
from grader.intake.unpacking import File


class Readme(NamedTuple):
    """A student's description of their work."""

    path: str
    text: str  # empty for a PDF or any other file that is not plain text


def find_readme(files: Sequence[File], template: str, owner: str = "") -> Readme | None:
    """The first README with words of the student's own, or else a document such as a PDF.

    `template` is the hand-out's README. `owner` is the student's name, which the file may bear.
    """
    given = _words(template)
    others = []
    for file in files:
        if is_text_readme(file.path):
            text = file.data.decode("utf-8-sig", errors="replace")
            if any(_words(line) not in given for line in text.splitlines()):
                return Readme(file.path, text)
        elif file.size and (is_readme(file.path) or file.name in (f"{owner}.md", f"{owner}.txt")):
            others.append(file)
    others += [file for file in files if file.size and is_document(file.path)]
    return Readme(others[0].path, "") if others else None


def _words(text: str) -> str:
    """Without the spacing, line breaks and marks that an editor changes as it tidies Markdown."""
    return " ".join(re.findall(r"[^\W_]+", text))
