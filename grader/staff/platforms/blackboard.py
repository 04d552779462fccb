"""Blackboard's download: `<assignment>_<user name>_attempt_<time>_<file name>`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from datetime import datetime

from grader.staff.platforms.labels import Label, Owner

# An attempt's receipt ends in .txt where its work has a file name.
NAME = re.compile(
    r"(?P<start>.+?_.+?)_attempt_(?P<time>20\d\d-[01]\d-[0-3]\d(-[0-5]\d){3})(\.txt|_(?P<file>.+))"
)


def read_labels(names: Iterable[str]) -> dict[str, Label]:
    """The labels of those names that are in Blackboard's form. A receipt has no file."""
    matches = [match for match in map(NAME.fullmatch, names) if match]
    # Both the assignment and a user name may hold underscores, but all share the assignment.
    shared = os.path.commonprefix([match["start"] for match in matches])  # noqa: RUF071
    assignment = shared[: shared.rfind("_") + 1]
    labels = {}
    for match in matches:
        try:
            submitted = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
        except ValueError:
            continue
        user = match["start"].removeprefix(assignment)
        owner = Owner(user, platform="Blackboard")
        labels[match.string] = Label(owner, match["file"] or "", submitted=submitted)
    return labels
