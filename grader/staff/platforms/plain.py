"""Names that no platform gave: a folder or a file for each student."""

from __future__ import annotations

import re

from grader.homeworks import FILES
from grader.intake.kinds import is_archive, is_python
from grader.staff.platforms.labels import Label, Owner

EXTENSION = re.compile(r"(\.py|\.tar)?\.[A-Za-z0-9]{1,5}$")
HOMEWORKS = "|".join(re.escape(file.removesuffix(".py")) for file in FILES.values())
HOMEWORK_WORDS = re.compile(rf"[ ._-]*({HOMEWORKS}|read_?me)[ ._-]*", re.I)
STAFF_FILE = re.compile(r".*\.(csv|tsv|xlsx?|ods|toml|ya?ml)", re.I)


def read_label(name: str, is_folder: bool) -> Label | None:
    """None for a file that is plainly no student's, such as a spreadsheet."""
    if is_folder:
        return Label(Owner(name), "")
    if STAFF_FILE.fullmatch(name):
        return None
    stem = EXTENSION.sub("", name)
    student = HOMEWORK_WORDS.sub("", stem)
    if student or is_python(name) or is_archive(name):
        return Label(Owner(student or stem), name)
    return None
