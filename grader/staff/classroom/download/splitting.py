"""Opening a download, and finding the class in it under any folders or archives around it."""

from __future__ import annotations

import os
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.homeworks import FILES
from grader.intake.archives import list_archive
from grader.intake.entries import Entry, escapes, list_folder, reading
from grader.intake.kinds import is_archive
from grader.intake.members import Allowance
from grader.intake.unpacking import MAX_ARCHIVES_DEEP, is_archive_entry, open_archive
from grader.staff.classroom.download.submission import Submission, gather
from grader.staff.platforms.gradebook import Gradebook
from grader.staff.platforms.labels import Label, Owner
from grader.staff.platforms.reading import read_labels

MAX_ENTRIES = 1_000_000
MAX_COPIED = 2_000_000_000  # bytes of a download that is itself inside an archive, or is a tar file
MAX_WRAPPERS = 8
PROJECT_PARTS = {*FILES.values(), "src", "docs", "tests"}


class Download(NamedTuple):
    """A whole class's work."""

    submissions: tuple[Submission, ...]
    strays: tuple[str, ...]  # files that are nobody's


@contextmanager
def open_download(
    path: Path, skip: Iterable[Path] = (), book: Gradebook | None = None
) -> Iterator[Download]:
    """Entries can be read until the block ends.

    `skip` names the TA's own files and folders. `book` settles names that have two readings.
    """
    with ExitStack() as stack:
        download = _Splitter(stack, book).split(_list(path, skip, stack), depth=0)
        for submission in download.submissions:
            if not submission.owner.platform and escapes((submission.owner.name,)):
                raise Refusal(
                    f"{path} is refused: an entry that is no student's escapes its folder "
                    f"({submission.owner.name}/{submission.entries[0].name}). Download it again."
                )
        if not download.submissions:
            raise Refusal(f"{path} holds no submissions. Is it the right download?")
        yield download


def _allowance() -> Allowance:
    # A zip's count takes in the members of students' own zips, where those are not compressed.
    return Allowance(MAX_COPIED, 5 * MAX_ENTRIES)


def _list(path: Path, skip: Iterable[Path], stack: ExitStack) -> list[Entry]:
    with reading(str(path)):
        if path.is_dir():
            own = frozenset(os.path.normcase(one.resolve()) for one in skip)
            entries = list(islice(list_folder(str(path.resolve()), own), MAX_ENTRIES + 1))
        elif zipfile.is_zipfile(path) or (is_archive(path.name) and path.suffix.lower() != ".zip"):
            entries = list_archive(stack.enter_context(path.open("rb")), stack, _allowance())
        else:
            raise Refusal(
                f"{path} is not a zip, or not a whole one. Give the download as a zip or a "
                "folder; `python -m grader FILE` grades one file."
            )
    if len(entries) > MAX_ENTRIES:
        raise Refusal(f"{path} holds over {MAX_ENTRIES:,} files. Is it the right download?")
    return entries


class _Splitter(NamedTuple):
    stack: ExitStack
    book: Gradebook | None

    def split(self, entries: Sequence[Entry], depth: int) -> Download:
        labels = read_labels(entries, self.book)
        owned: dict[Owner, list[tuple[Label, Entry]]] = defaultdict(list)
        strays = []
        for entry in entries:
            if entry.path[0] not in labels:
                strays.append(entry.name)
            for label in labels.get(entry.path[0], ()):
                owned[label.owner].append((label, entry))

        submissions: list[Submission] = []
        for owner, labelled in owned.items():
            submission = gather(owner, labelled)
            inner = self.class_inside(submission, len(owned) == 1, depth)
            if inner:
                submissions += inner.submissions
                strays += inner.strays
            else:
                submissions.append(submission)
        return Download(_merged(submissions), tuple(strays))

    def class_inside(self, outer: Submission, alone: bool, depth: int) -> Download | None:
        """The class in what looked like one student, if that is only a wrapper or a section."""
        # A wrapper's name, such as gradebook_2027_115_hw, can look like one of Canvas's.
        is_plain = outer.owner.platform is None
        may_wrap = is_plain or (alone and outer.owner.platform == "Canvas")
        if not may_wrap or depth >= MAX_WRAPPERS or escapes((outer.owner.name,)):
            return None
        entries: Sequence[Entry] = outer.entries
        is_one_archive = len(entries) == 1 and is_archive_entry(entries[0])
        if alone and is_one_archive and depth < MAX_ARCHIVES_DEEP:
            try:
                entries = open_archive(entries[0], self.stack, _allowance())
            except Refusal:
                return None  # its row will say why
        if not alone and not self.has_platform_names(entries):
            return None
        inner = self.split(entries, depth + 1)
        several = len(inner.submissions) > 1
        if inner.submissions and all(one.owner.platform for one in inner.submissions):
            return inner if several or (alone and is_plain) else None
        is_class = alone and is_plain and several and not _is_one_project(entries)
        return inner if is_class else None

    def has_platform_names(self, entries: Sequence[Entry]) -> bool:
        labels = read_labels(entries, None).values()
        return any(label.owner.platform for found in labels for label in found)


def _is_one_project(entries: Sequence[Entry]) -> bool:
    """Whether a folder is laid out as one student's small project, as in a class of one."""
    top = {entry.path[0] for entry in entries}
    work = [one for one in entries if is_archive_entry(one) or one.path[-1] in FILES.values()]
    return len(top) <= 6 and len(work) <= 2 and bool(top & PROJECT_PARTS)


def _merged(submissions: list[Submission]) -> tuple[Submission, ...]:
    """A student who is in two sections' folders is still one student."""
    merged: dict[Owner, Submission] = {}
    for one in submissions:
        old = merged.get(one.owner, Submission(one.owner, ()))
        merged[one.owner] = Submission(
            one.owner, old.entries + one.entries, old.earlier + one.earlier, old.labels + one.labels
        )
    return tuple(merged.values())
