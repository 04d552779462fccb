"""The entries of a folder or an archive, and the listing of a folder."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, NamedTuple

from grader.common.errors import Refusal
from grader.common.text import printable
from grader.intake.litter import environment_marker, is_litter

MAX_FOLDERS_DEEP = 40


class Entry(NamedTuple):
    """A file or folder that has not been read yet."""

    path: tuple[str, ...]
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None  # None for a folder
    danger: str = ""  # why an archive that holds it is refused
    packed: bool = False  # it lies in an archive, so its size counts even if it is never read

    @property
    def name(self) -> str:
        """The whole path, with "/" between its parts."""
        return "/".join(self.path)


def escapes(path: tuple[str, ...]) -> bool:
    """Whether a path leads out of the folder that holds it."""
    return ".." in path or bool(re.fullmatch(r"|[A-Za-z]:", path[0]))


def plain_name(name: str) -> str:
    """One form for a name, however the system spells accents and spaces, and safe to print."""
    if name.isascii() and name.isprintable():
        return name
    text = unicodedata.normalize("NFC", name).replace("\u200d", "")
    return printable(re.sub(r"[\s\u200c]", " ", text))


def unreadable(reason: str) -> IO[bytes]:
    """Stands in for `open` in an entry that must not be read."""
    raise OSError(0, reason)


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn a failure to read `name` into a refusal."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # no archive library has one exception for a damaged file
        reason = getattr(error, "strerror", None) or str(error) or "it is damaged"
        raise Refusal(f"{name} cannot be read: {reason}.") from None


def list_path(path: str | os.PathLike[str]) -> list[Entry]:
    """One file, or all that is in one folder, as the entries of one submission."""
    whole = os.fspath(path)
    with reading(whole):
        if os.path.isdir(whole):
            return list(list_folder(whole))
        name = _name_on_disk(os.path.basename(whole))
        return [Entry((name,), os.path.getsize(whole), partial(_open_file, whole))]


def list_folder(
    folder: str, skip: frozenset[str] = frozenset(), above: tuple[str, ...] = ()
) -> Iterator[Entry]:
    """All that is under a folder, but for litter and the paths in `skip`."""
    with os.scandir(folder) as scan:
        items = sorted(scan, key=lambda item: item.name)
    marker = environment_marker(item.name for item in items)
    for item in items:
        if is_litter(item.name, marker) or os.path.normcase(item.path) in skip:
            continue
        path = (*above, _name_on_disk(item.name))
        if item.is_file(follow_symlinks=False):
            yield Entry(path, item.stat().st_size, partial(_open_file, item.path))
        elif not item.is_dir(follow_symlinks=False):
            # Inside a student's folder, it matters only if it has to be read.
            what = "is a link or a device, not a file"
            yield Entry(path, 0, partial(unreadable, f"it {what}"), "" if above else what)
        elif len(path) > MAX_FOLDERS_DEEP:
            yield Entry(path, danger=f"is over {MAX_FOLDERS_DEEP} folders deep")
        else:
            yield Entry(path)
            try:
                yield from list_folder(item.path, skip, path)
            except OSError as error:
                yield Entry(path, danger=f"cannot be read ({error.strerror})")


def _name_on_disk(name: str) -> str:
    """Read as UTF-8, whatever the locale."""
    return plain_name(os.fsencode(name).decode(errors="backslashreplace"))


def _open_file(path: str) -> IO[bytes]:
    return open(path, "rb")
