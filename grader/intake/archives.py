"""Listing a zip, tar or 7z file."""

from __future__ import annotations

import io
import stat
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from typing import IO

from grader.intake.entries import Entry, unreadable
from grader.intake.members import CHUNK, Allowance, Member, copy_of, without_litter

ENCRYPTED = 0x1
ZIP_MEMBER = b"PK\x01\x02"
SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
COMPRESSORS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}


def list_archive(file: IO[bytes], stack: ExitStack, allowance: Allowance) -> list[Entry]:
    """The entries, which can be read until `stack` closes."""
    return without_litter(_members(file, stack, allowance))


def _members(file: IO[bytes], stack: ExitStack, allowance: Allowance) -> Iterable[Member]:
    """The contents tell the format, since students rename archives."""
    start = file.read(tarfile.BLOCKSIZE)
    file.seek(0)
    if start.startswith(SEVEN_ZIP):
        return _seven_zip_members(file, stack, allowance)
    for magic, module in COMPRESSORS.items():
        if start.startswith(magic):
            with import_module(module).open(file) as stream:
                return _tar_members(copy_of(stream, stack, allowance), allowance)
    if start[257:262] == b"ustar":
        return _tar_members(file, allowance)
    return _zip_members(file, stack, allowance)


def _seven_zip_members(file: IO[bytes], stack: ExitStack, allowance: Allowance) -> list[Member]:
    try:
        from grader.intake import sevenzip  # students lack its library, which is slow to load
    except ImportError:
        raise OSError(0, "7z files need `pip install py7zr`. Or make a zip") from None
    return sevenzip.members(file, stack, allowance)


def _zip_members(file: IO[bytes], stack: ExitStack, allowance: Allowance) -> Iterator[Member]:
    # Counted before zipfile builds an object for each.
    while chunk := file.read(CHUNK):
        allowance.spend(members=chunk.count(ZIP_MEMBER))
    archive = stack.enter_context(_open_zip(file))
    for info in archive.infolist():
        if info.filename.endswith(("/", "\\")):
            yield Member(info.filename)
        else:
            opener = partial(_open_zip_member, archive, info)
            is_link = stat.S_ISLNK(info.external_attr >> 16)
            yield Member(info.filename, info.file_size, opener, is_link)


def _open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    """macOS writes UTF-8 names without the flag that says so, and Windows its own code page."""
    try:
        return zipfile.ZipFile(file, metadata_encoding="utf-8")
    except UnicodeError:
        return zipfile.ZipFile(file)


def _open_zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & ENCRYPTED:
        return unreadable("it has a password")
    # For other methods, zipfile puts no bound on what one read unpacks.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return unreadable("it is not compressed with Deflate, the usual method")
    return archive.open(info)


class _ShortReads(io.RawIOBase):
    """A file that refuses a long read: tarfile reads a header whole, whatever size it claims."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if not 0 <= size <= 2 * CHUNK:
            raise OSError(0, "it has a header of an impossible size")
        return self._file.read(size)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def tell(self) -> int:
        return self._file.tell()


def _tar_members(file: IO[bytes], allowance: Allowance) -> Iterator[Member]:
    archive = tarfile.TarFile(fileobj=_ShortReads(file), encoding="utf-8", errors="replace")
    for info in archive:
        allowance.spend(members=1)
        if info.isdir():
            yield Member(info.name)
        else:
            opener = partial(_open_tar_member, archive, info)
            yield Member(info.name, info.size, opener, is_link=not info.isfile())


def _open_tar_member(archive: tarfile.TarFile, info: tarfile.TarInfo) -> IO[bytes]:
    return archive.extractfile(info) or unreadable("it is not a file")
