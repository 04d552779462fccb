"""Whose work a file or folder at the top of a download is, read from its name."""

from __future__ import annotations

import re
from typing import NamedTuple

MOODLE = re.compile(
    r"(?P<name>.*?)(_(?P<id>[0-9]+))?_assignsubmission_[a-z0-9]+(_(?P<file>.*))?", re.S
)
# Canvas keeps "_123_" out of a student's name, so the first number is the student's.
UPLOAD = r"_((?P<upload>[0-9]{1,20})_(?P<file>.+)|(?P<page>(text|link)\.html))"
CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_(?!LATE_)[A-Za-z0-9]+)" + UPLOAD)
CANVAS = re.compile(r"(?P<name>.*?)_((?P<late>LATE|late)_)?(?P<id>[1-9][0-9]*)" + UPLOAD)
DATED = re.compile(r".*?_20\d\d_(0[1-9]|1[0-2])_[0-3]\d(\D.*)?")

EXTENSION = re.compile(r"(\.py|\.tar)?\.[A-Za-z0-9]{1,5}$")
HOMEWORK_WORDS = re.compile(r"[ ._-]*(decision_tree_create|read_?me)[ ._-]*", re.I)
STAFF_FILE = re.compile(r".*\.(csv|tsv|xlsx?|ods|toml)", re.I)


class Owner(NamedTuple):
    name: str
    id: str = ""  # Moodle's participant id, or Canvas's user id
    platform: str = ""  # "Moodle", "Canvas" or none


class Label(NamedTuple):
    owner: Owner
    file: str  # the name without the platform's prefix; empty for a student's folder
    late: bool = False
    upload: int = 0  # Canvas numbers uploads in the order in which they arrive


def read_label(name: str, is_folder: bool) -> Label | None:
    """None for a file that is plainly no student's, such as a spreadsheet."""
    if match := MOODLE.fullmatch(name):
        owner = Owner(" ".join(match["name"].split()), match["id"] or "", "Moodle")
        return Label(owner, match["file"] or "")
    match = CANVAS_ANONYMOUS.fullmatch(name) or CANVAS.fullmatch(name)
    if match and not DATED.fullmatch(name):
        owner = Owner(match["name"], match.groupdict().get("id", ""), "Canvas")
        file = match["file"] or match["page"]
        return Label(owner, file, bool(match["late"]), int(match["upload"] or 0))
    if is_folder:
        return Label(Owner(name), "")
    stem = EXTENSION.sub("", name)
    student = HOMEWORK_WORDS.sub("", stem)
    if STAFF_FILE.fullmatch(name) or not (student or name.lower().endswith((".py", ".zip"))):
        return None
    return Label(Owner(student or stem), name)
