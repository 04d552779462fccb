"""What every kind of archive shares: its members, and the bound on opening it."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from typing import IO, NamedTuple

from grader.common.errors import Refusal
from grader.intake.entries import Entry, escapes, plain_name, unreadable
from grader.intake.litter import environment_around, is_litter

CHUNK = 1 << 20
IN_MEMORY = CHUNK  # a larger copy goes to a file that has no name


class Member(NamedTuple):
    """An entry as an archive's library gives it."""

    name: str
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None  # None for a folder
    is_link: bool = False


class Allowance:
    """How much may be opened in all, litter included. It is spent as archives are opened."""

    def __init__(self, size: int, members: int) -> None:
        self._most_size, self._most_members = size, members
        self._size = self._members = 0

    def spend(self, size: int = 0, members: int = 0) -> None:
        """Refuses when it is used up."""
        self._size += size
        self._members += members
        if self._size > self._most_size:
            raise Refusal(f"It unpacks to over {self._most_size // 10**6:,} MB in all.")
        if self._members > self._most_members:
            raise Refusal(f"It holds over {self._most_members:,} files in all.")


def scratch_file(stack: ExitStack) -> IO[bytes]:
    """A file to write and read back, which is gone when `stack` closes."""
    return stack.enter_context(tempfile.SpooledTemporaryFile(IN_MEMORY))


def copy_of(stream: IO[bytes], stack: ExitStack, allowance: Allowance) -> IO[bytes]:
    """The stream's contents, in a form that can be read in any order at no cost."""
    copy = scratch_file(stack)
    while chunk := stream.read(CHUNK):
        allowance.spend(size=len(chunk))
        copy.write(chunk)
    copy.seek(0)
    return copy


def _split_name(name: str) -> tuple[str, ...]:
    """The parts of a member's path. The first is empty if the path starts at the root."""
    first, *rest = re.split(r"[/\\]", name)
    return tuple(plain_name(part) for part in (first, *filter(None, rest)) if part != ".")


def without_litter(members: Iterable[Member]) -> list[Entry]:
    """The members as entries. Litter leaves only the folder that held it."""
    listed = [(_split_name(member.name), member) for member in members]
    markers: dict[tuple[str, ...], str] = {}
    for path, _ in listed:
        if found := environment_around(path):
            home, marker = found
            markers[home] = min(marker, markers.get(home, marker))  # conda's takes in more

    entries = []
    folders: dict[tuple[str, ...], None] = {}
    for path, member in listed:
        if not any(path):
            continue
        kept = _before_litter(path, markers)
        if escapes(path):
            entries.append(Entry(path, danger="escapes its folder"))
        elif kept != path or member.open is None:
            folders[kept] = None
        elif member.is_link:
            entries.append(Entry(path, 0, partial(unreadable, "it is a link"), "is a link"))
        else:
            entries.append(Entry(path, member.size, member.open, packed=True))
    return entries + [Entry(path) for path in folders if path]


def _before_litter(path: tuple[str, ...], markers: dict[tuple[str, ...], str]) -> tuple[str, ...]:
    for depth, part in enumerate(path):
        if is_litter(part, markers.get(path[:depth], "") if markers else ""):
            return path[:depth]
    return path
