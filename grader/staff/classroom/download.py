"""A download, split into one submission for each student."""

from __future__ import annotations

import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.homeworks import FILES
from grader.intake.archives import list_archive
from grader.intake.entries import Entry, escapes, list_folder, reading
from grader.intake.members import Allowance
from grader.intake.unpacking import MAX_ARCHIVES_DEEP, is_archive_entry, open_archive
from grader.staff.classroom.names import Label, Owner, read_label

MAX_ENTRIES = 1_000_000
MAX_WRAPPERS = 8
MAX_SIZE = 2_000_000_000


class Submission(NamedTuple):
    owner: Owner
    entries: tuple[Entry, ...]  # their paths start inside the student's folder
    late: bool = False  # the platform says so
    replaced: tuple[Entry, ...] = ()  # uploads that a later one of the same name replaced


class Download(NamedTuple):
    submissions: tuple[Submission, ...]
    strays: tuple[str, ...]  # files that are nobody's


@contextmanager
def open_download(path: Path, skip: Iterable[Path] = ()) -> Iterator[Download]:
    """Entries can be read until the block ends. `skip` names the TA's own files and folders."""
    with ExitStack() as stack:
        with reading(str(path)):
            if path.is_dir():
                own = frozenset(os.path.normcase(one.resolve()) for one in skip)
                listing = list_folder(str(path.resolve()), own)
            elif path.is_file() and not zipfile.is_zipfile(path):
                raise Refusal(
                    f"{path} is not a zip, or not a whole one. Give the download as a zip or a "
                    "folder; `python -m grader FILE` grades one file."
                )
            else:
                listing = iter(
                    list_archive(
                        stack.enter_context(path.open("rb")),
                        stack,
                        Allowance(MAX_SIZE, 5 * MAX_ENTRIES),
                    )
                )
            entries = list(islice(listing, MAX_ENTRIES + 1))
        if len(entries) > MAX_ENTRIES:
            raise Refusal(f"{path} holds over {MAX_ENTRIES:,} files. Is it the right download?")
        download = _split(entries, stack, 0)
        for submission in download.submissions:
            if not submission.owner.platform and escapes((submission.owner.name,)):
                raise Refusal(
                    f"{path} is refused: an entry that is no student's escapes its folder "
                    f"({submission.owner.name}/{submission.entries[0].name}). Download it again."
                )
        if not download.submissions:
            raise Refusal(f"{path} holds no submissions. Is it the right download?")
        yield download


def _split(entries: Iterable[Entry], stack: ExitStack, depth: int) -> Download:
    owned: dict[Owner, list[tuple[Label, Entry]]] = defaultdict(list)
    strays = []
    for entry in entries:
        label = read_label(entry.path[0], len(entry.path) > 1 or entry.open is None)
        if label is None:
            strays.append(entry.name)
        else:
            owned[label.owner].append((label, entry))
    submissions: list[Submission] = []
    for owner, items in owned.items():
        submission = _submission(owner, items)
        inner = _unwrap(submission, len(owned) == 1, stack, depth)
        submissions += inner.submissions if inner else [submission]
        strays += inner.strays if inner else []
    return Download(_merged(submissions), tuple(strays))


def _submission(owner: Owner, items: list[tuple[Label, Entry]]) -> Submission:
    def family(label: Label) -> str:
        return re.sub(r"-\d+(?=\.\w+$)", "", label.file).casefold()

    newest = {family(label): label.upload for label, _ in sorted(items, key=lambda i: i[0].upload)}
    current = [(label, entry) for label, entry in items if label.upload == newest[family(label)]]
    entries = (entry for label, whole in current if (entry := _inside(label, whole)))
    older = [(label, entry) for label, entry in items if label.upload < newest[family(label)]]
    replaced = (entry for label, whole in older if (entry := _inside(label, whole)))
    late = any(label.late for label, _ in current)
    return Submission(owner, tuple(entries), late, tuple(replaced))


def _inside(label: Label, entry: Entry) -> Entry | None:
    """The entry without the student's part of its path; None for the bare folder."""
    if path := (label.file, *entry.path[1:]) if label.file else entry.path[1:]:
        return entry._replace(path=path)
    return entry if entry.danger else None


def _unwrap(outer: Submission, alone: bool, stack: ExitStack, depth: int) -> Download | None:
    """The class inside what looked like one student, if that is only a wrapper or a section."""
    if outer.owner.platform or depth >= MAX_WRAPPERS or escapes((outer.owner.name,)):
        return None
    entries = outer.entries
    if alone and len(entries) == 1 and is_archive_entry(entries[0]) and depth < MAX_ARCHIVES_DEEP:
        try:
            entries = tuple(open_archive(entries[0], stack, Allowance(MAX_SIZE, MAX_ENTRIES)))
        except Refusal:
            return None  # its row will say why
    if not alone and not any(_is_platforms(entry.path[0]) for entry in entries):
        return None
    inner = _split(entries, stack, depth + 1)
    several = len(inner.submissions) > 1
    if inner.submissions and all(one.owner.platform for one in inner.submissions):
        return inner if alone or several else None
    return inner if alone and several and not _is_one_students(entries) else None


def _is_platforms(name: str) -> bool:
    label = read_label(name, is_folder=True)
    return bool(label and label.owner.platform)


def _is_one_students(entries: tuple[Entry, ...]) -> bool:
    """Whether a folder is laid out as one small project, as in a class of one."""
    top = {entry.path[0] for entry in entries}
    work = [
        entry for entry in entries if is_archive_entry(entry) or entry.path[-1] in FILES.values()
    ]
    return (
        len(top) <= 6 and len(work) <= 2 and bool(top & {*FILES.values(), "src", "docs", "tests"})
    )


def _merged(submissions: list[Submission]) -> tuple[Submission, ...]:
    """A student who is in two sections' folders is still one student."""
    merged: dict[Owner, Submission] = {}
    for one in submissions:
        old = merged.get(one.owner, Submission(one.owner, ()))
        merged[one.owner] = Submission(
            one.owner, old.entries + one.entries, old.late or one.late, old.replaced + one.replaced
        )
    return tuple(merged.values())
