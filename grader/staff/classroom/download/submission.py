"""All that one student or team handed in."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from grader.intake.entries import Entry
from grader.staff.platforms.labels import Label, Owner


class Submission(NamedTuple):
    """Its entries are not read yet, and their paths start inside the student's folder."""

    owner: Owner
    entries: tuple[Entry, ...]
    earlier: tuple[Entry, ...] = ()  # from attempts before the last, each in a folder of its own
    labels: tuple[Label, ...] = ()  # of the last attempt

    @property
    def is_marked_late(self) -> bool:
        """Whether the platform says that it is late."""
        return any(label.late for label in self.labels)

    @property
    def submitted(self) -> datetime | None:
        """When it was handed in, where the download says so."""
        return self.labels[0].submitted if self.labels else None

    @property
    def attachments(self) -> dict[int, str]:
        """Canvas's files, by their ids."""
        return {label.attachment: label.file for label in self.labels if label.attachment}


def gather(owner: Owner, labelled: Sequence[tuple[Label, Entry]]) -> Submission:
    """One owner's entries. Only Blackboard's download holds more than the last attempt."""
    last = max((label.submitted for label, _ in labelled if label.submitted), default=None)
    entries, earlier, labels = [], [], []
    for label, whole in labelled:
        entry = _without_label(label, whole)
        if label.submitted == last:
            labels.append(label)
            if entry:
                entries.append(entry)
        elif entry:
            attempt = f"attempt {label.submitted:%Y-%m-%d-%H-%M-%S}"
            earlier.append(entry._replace(path=(attempt, *entry.path)))
    return Submission(owner, tuple(entries), tuple(earlier), tuple(dict.fromkeys(labels)))


def _without_label(label: Label, entry: Entry) -> Entry | None:
    """The entry without the student's part of its path. None for the bare folder."""
    path = (label.file, *entry.path[1:]) if label.file else entry.path[1:]
    if path:
        return entry._replace(path=path)
    return entry if entry.danger else None
