"""One student's entries as files, with the archives among them opened."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import ExitStack
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.engine.source import MAX_BYTES
from grader.intake.archives import list_archive
from grader.intake.entries import Entry, reading
from grader.intake.kinds import is_archive, is_notebook, is_read
from grader.intake.members import CHUNK, Allowance, copy_of

# For one student, with every nested archive counted.
MAX_UNPACKED = 100_000_000
MAX_FILES = 20_000
MAX_ARCHIVES = 100
MAX_ARCHIVES_DEEP = 4
# Litter is never read, but it has to be listed or skipped. These leave room for any environment.
MAX_UNPACKED_WITH_LITTER = 1_000_000_000
MAX_FILES_WITH_LITTER = 200_000


class File(NamedTuple):
    """A file that a student handed in."""

    path: str  # with "/" between its parts; an archive counts as a folder
    data: bytes  # empty unless it is code or a README
    size: int

    @property
    def name(self) -> str:
        """The last part of the path."""
        return self.path.rpartition("/")[2]


def unpack(entries: Iterable[Entry]) -> list[File]:
    """Refuses what is past a limit, damaged, or leads out of its folder."""
    allowance = Allowance(MAX_UNPACKED_WITH_LITTER, MAX_FILES_WITH_LITTER)
    seen: list[Entry] = []
    level = list(entries)
    with ExitStack() as stack:
        for _ in range(MAX_ARCHIVES_DEEP + 1):
            seen += level
            _check(seen)
            archives = [entry for entry in level if is_archive_entry(entry)]
            if not archives:
                return [_read(one) for one in seen if one.open and not is_archive_entry(one)]
            level = []
            for archive in archives:
                inside = open_archive(archive, stack, allowance)
                level += [entry._replace(path=archive.path + entry.path) for entry in inside]
    raise Refusal(f"It has archives nested over {MAX_ARCHIVES_DEEP} deep.")


def is_archive_entry(entry: Entry) -> bool:
    """Whether it is a file that `open_archive` takes."""
    return entry.open is not None and is_archive(entry.path[-1])


def open_archive(entry: Entry, stack: ExitStack, allowance: Allowance) -> list[Entry]:
    """What is inside, which can be read until `stack` closes."""
    assert entry.open
    with reading(entry.name):
        with entry.open() as stream:
            copy = copy_of(stream, stack, allowance)
        return list_archive(copy, stack, allowance)


def _check(entries: list[Entry]) -> None:
    unpacked = 0
    for entry in entries:
        if entry.danger:
            raise Refusal(f"{entry.name} {entry.danger}.")
        if (entry.packed or is_read(entry.name)) and not is_archive_entry(entry):
            unpacked += entry.size
    if len(entries) > MAX_FILES:
        raise Refusal(f"It holds over {MAX_FILES:,} files.")
    if sum(map(is_archive_entry, entries)) > MAX_ARCHIVES:
        raise Refusal(f"It holds over {MAX_ARCHIVES} archives.")
    if unpacked > MAX_UNPACKED:
        raise Refusal(f"It unpacks to over {MAX_UNPACKED // 10**6} MB.")


def _read(entry: Entry) -> File:
    assert entry.open
    if not is_read(entry.name):
        return File(entry.name, b"", entry.size)
    # A notebook holds its pictures too. One byte past the limit shows that code is over it.
    most = entry.size if is_notebook(entry.name) else MAX_BYTES + 1
    data = bytearray()
    with reading(entry.name), entry.open() as stream:
        while len(data) <= most and (chunk := stream.read(CHUNK)):
            data += chunk
    return File(entry.name, bytes(data), entry.size)
