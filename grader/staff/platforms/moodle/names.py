"""Moodle's names: `<name>_<id>_assignsubmission_file`, as a folder or before a file's name."""

from __future__ import annotations

import re
from collections.abc import Iterable

from grader.staff.platforms.labels import Label, Owner

NAME = re.compile(
    r"(?P<name>.*?)(_(?P<id>[0-9]+))?_assignsubmission_[a-z0-9]+(_(?P<file>.*))?", re.S
)


def read_labels(names: Iterable[str]) -> dict[str, Label]:
    """The labels of those names that are in Moodle's form."""
    labels = {}
    for name in names:
        if match := NAME.fullmatch(name):
            owner = Owner(" ".join(match["name"].split()), match["id"] or "", "Moodle")
            labels[name] = Label(owner, match["file"] or "")
    return labels
