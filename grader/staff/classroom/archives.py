"""Folders and zips as lists of entries. Nothing is extracted, and no link is followed."""

from __future__ import annotations

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, NamedTuple

from grader.common.errors import Refusal
from grader.common.text import printable
from grader.engine.source import MAX_BYTES
from grader.staff.classroom.choice import File, is_read

# For one student, with every nested zip counted.
MAX_UNPACKED = 100_000_000
MAX_FILES = 20_000
MAX_ZIPS_DEEP = 4
MAX_FOLDERS_DEEP = 40

# What systems and tools leave behind. A name in Moodle's form is a student's, even with a dot.
LITTER = re.compile(
    r"\._.*|\.(?!\.$)(?!.*_assignsubmission_).*|__MACOSX|__pycache__|venv|site-packages"
    r"|node_modules|Thumbs\.db|desktop\.ini"
)
# zipfile has no one exception for a file that it cannot read.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    OverflowError,
)
UTF8_NAME, ENCRYPTED = 0x800, 0x1


class Entry(NamedTuple):
    path: tuple[str, ...]
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None  # None for a folder
    danger: str = ""  # why an archive that holds it is refused

    @property
    def name(self) -> str:
        return "/".join(self.path)

    @property
    def is_zip(self) -> bool:
        return self.open is not None and self.path[-1].lower().endswith(".zip")


def escapes(path: tuple[str, ...]) -> bool:
    return ".." in path or bool(re.fullmatch(r"|[A-Za-z]:", path[0]))


def shown(name: str) -> str:
    """One form for a name, however the system spells accents and spaces, and safe to print."""
    text = unicodedata.normalize("NFC", name).replace("\u200d", "")
    return printable(re.sub(r"[\s\u200c]", " ", text))


def _open_file(path: str) -> IO[bytes]:
    return open(path, "rb")


def _unreadable(reason: str) -> IO[bytes]:
    raise OSError(0, reason)


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn a failure to read `name` into a refusal."""
    try:
        yield
    except DAMAGE as error:
        reason = getattr(error, "strerror", None) or str(error) or "it ends too soon"
        raise Refusal(f"{name} cannot be read: {reason}.") from None


def list_folder(folder: str, skip: frozenset[str], above: tuple[str, ...] = ()) -> Iterator[Entry]:
    """All that is under a folder, but for litter and the paths in `skip`."""
    with os.scandir(folder) as scan:
        items = sorted(scan, key=lambda item: item.name)
    for item in items:
        if LITTER.fullmatch(item.name) or os.path.normcase(item.path) in skip:
            continue
        path = (*above, shown(os.fsencode(item.name).decode(errors="backslashreplace")))
        if item.is_file(follow_symlinks=False):
            # What is already unpacked counts towards the limit only if it will be read.
            read = is_read(item.name) or item.name.lower().endswith(".zip")
            yield Entry(path, item.stat().st_size if read else 0, partial(_open_file, item.path))
        elif not item.is_dir(follow_symlinks=False):
            # Inside a student's folder, it matters only if it has to be read.
            what = "is a link or a device, not a file"
            yield Entry(path, 0, partial(_unreadable, f"it {what}"), "" if above else what)
        elif len(path) > MAX_FOLDERS_DEEP:
            yield Entry(path, danger=f"is over {MAX_FOLDERS_DEEP} folders deep")
        else:
            yield Entry(path)
            try:
                yield from list_folder(item.path, skip, path)
            except OSError as error:
                yield Entry(path, danger=f"cannot be read ({error.strerror})")


def list_zip(archive: zipfile.ZipFile) -> Iterator[Entry]:
    """All that is in a zip. Litter leaves only the folder that held it."""
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & UTF8_NAME:
            # macOS writes UTF-8 names without the flag that says so.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        first, *rest = re.split(r"[/\\]", name)
        path = tuple(shown(part) for part in (first, *filter(None, rest)) if part != ".")
        if not any(path):
            continue
        kept = next((at for at, part in enumerate(path) if LITTER.fullmatch(part)), len(path))
        if escapes(path):
            yield Entry(path, danger="escapes its folder")
        elif kept < len(path) or name.endswith(("/", "\\")):
            yield from [Entry(path[:kept])] if kept else []
        elif stat.S_ISLNK(info.external_attr >> 16):
            yield Entry(path, 0, partial(_unreadable, "it is a link"), danger="is a link")
        else:
            yield Entry(path, info.file_size, partial(_open_member, archive, info))


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & ENCRYPTED:
        return _unreadable("it has a password")
    # For other methods, zipfile puts no bound on what one read unpacks.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return _unreadable("it is not compressed with Deflate, the usual method")
    return archive.open(info)


def _read(entry: Entry, most: int) -> bytes:
    assert entry.open
    with reading(entry.name), entry.open() as stream:
        return stream.read(most)


def _list_nested(entry: Entry) -> list[Entry]:
    data = _read(entry, entry.size + 1)
    # Counted before zipfile builds an object for each. Litter is among them, hence the margin.
    if data.count(b"PK\x01\x02") > 5 * MAX_FILES:
        raise Refusal(f"{entry.name} holds over {MAX_FILES:,} files.")
    with reading(entry.name):
        inner = list_zip(zipfile.ZipFile(io.BytesIO(data)))
        return [one._replace(path=entry.path + one.path) for one in inner]


def unpack(entries: Iterable[Entry]) -> list[File]:
    """One student's files, nested zips included. Only Python and READMEs are read."""
    seen: list[Entry] = []
    level = list(entries)
    for _ in range(MAX_ZIPS_DEEP + 1):
        seen += level
        _check(seen)
        zips, level = [entry for entry in level if entry.is_zip], []
        if not zips:
            return [
                File(one.name, _read(one, MAX_BYTES + 1) if is_read(one.name) else b"")
                for one in seen
                if one.open and not one.is_zip
            ]
        for entry in zips:
            level += _list_nested(entry)
            if len(level) > MAX_FILES:
                break  # the next check refuses it
    raise Refusal(f"It has zips nested over {MAX_ZIPS_DEEP} deep.")


def _check(entries: list[Entry]) -> None:
    if bad := next((entry for entry in entries if entry.danger), None):
        raise Refusal(f"{bad.name} {bad.danger}.")
    if len(entries) > MAX_FILES:
        raise Refusal(f"It holds over {MAX_FILES:,} files.")
    if sum(entry.size for entry in entries) > MAX_UNPACKED:
        raise Refusal(f"It unpacks to over {MAX_UNPACKED // 10**6} MB.")
