"""Blackboard's download: `<assignment>_<user name>_attempt_<time>_<file name>`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from grader.common.errors import Refusal
from grader.intake.entries import Entry, reading
from grader.staff.platforms.labels import Label, Owner

# An attempt's receipt ends in .txt where its work has a file name.
NAME = re.compile(
    r"(?P<start>.+?_.+?)_attempt_(?P<time>20\d\d-[01]\d-[0-3]\d(-[0-5]\d){3})(\.txt|_(?P<file>.+))"
)
RECEIPT_USER = re.compile(rb"\(([^()\n]+)\)\s*$", re.M)  # Name: Student A (user name)


def read_labels(entries: Iterable[Entry]) -> dict[str, Label]:
    """The labels of those names that are in Blackboard's form. A receipt has no file."""
    named = {entry.path[0]: entry for entry in entries}
    matches = [match for match in map(NAME.fullmatch, named) if match]
    assignment = _assignment(matches, named)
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


def _assignment(matches: list[re.Match[str]], entries: dict[str, Entry]) -> str:
    """The start of every name. Both it and a user name may hold underscores."""
    for match in matches:
        user = "" if match["file"] else _user_in(entries[match.string])
        if user and match["start"].endswith(f"_{user}"):
            return match["start"].removesuffix(user)
    shared = os.path.commonprefix([match["start"] for match in matches])  # noqa: RUF071
    return shared[: shared.rfind("_") + 1]


def _user_in(receipt: Entry) -> str:
    if receipt.open is None:
        return ""
    with suppress(Refusal), reading(receipt.name), receipt.open() as stream:
        if found := RECEIPT_USER.search(stream.read(1000)):
            return found[1].decode()
    return ""
