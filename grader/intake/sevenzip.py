"""The members of a 7z file."""

from __future__ import annotations

import io
from contextlib import ExitStack
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from py7zr import SevenZipFile
from py7zr.exceptions import PasswordRequired
from py7zr.io import Py7zIO, WriterFactory

from grader.intake.entries import unreadable
from grader.intake.kinds import is_read
from grader.intake.members import Allowance, Member, scratch_file

MAX_MEMBER = 200_000_000  # bytes; a member that is read is held in memory


def members(file: IO[bytes], stack: ExitStack, allowance: Allowance) -> list[Member]:
    """They can be read until `stack` closes."""
    try:
        archive = stack.enter_context(SevenZipFile(file))
    except PasswordRequired:
        raise OSError(0, "it has a password") from None
    if archive.needs_password():
        raise OSError(0, "it has a password")
    listed = archive.list()
    allowance.spend(sum(info.uncompressed for info in listed), len(listed))
    contents = _Contents(archive, scratch_file(stack))
    found = []
    for info in listed:
        opener = None if info.is_directory else partial(contents.open, info.filename)
        found.append(Member(info.filename, info.uncompressed, opener, info.is_symlink))
    return found


class _Contents(WriterFactory):
    """A 7z file is one stream. So all that may be read is unpacked at once, end to end."""

    def __init__(self, archive: SevenZipFile, scratch: IO[bytes]) -> None:
        self._archive, self._scratch = archive, scratch
        self._pieces: dict[PurePosixPath, _Piece] = {}

    def create(self, filename: str) -> Py7zIO:
        piece = self._pieces[PurePosixPath(filename)] = _Piece(self._scratch)
        return piece

    def open(self, name: str) -> IO[bytes]:
        if not self._pieces:
            wanted = [one for one in self._archive.getnames() if is_read(one)]
            self._archive.extract(targets=wanted, factory=self)
        piece = self._pieces.get(PurePosixPath(name))
        if piece is None:
            return unreadable("it is missing from the archive")
        if piece.size() > MAX_MEMBER:
            return unreadable(f"it is over {MAX_MEMBER // 10**6} MB")
        return io.BytesIO(piece.read())


class _Piece(Py7zIO):
    """One member's stretch of the scratch file. py7zr only writes to it."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch, self._start, self._length = scratch, scratch.tell(), 0

    def write(self, data: bytes | bytearray) -> int:
        self._length += len(data)
        return self._scratch.write(data)

    def read(self, size: int | None = None) -> bytes:
        self._scratch.seek(self._start)
        return self._scratch.read(self._length)

    def size(self) -> int:
        return self._length

    def seek(self, offset: int, whence: int = 0) -> int:
        return 0

    def flush(self) -> None:
        pass
