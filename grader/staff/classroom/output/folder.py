"""Writing the class folder without losing an earlier grade, or anything that a person put there."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from grader.common.errors import Refusal
from grader.common.files import write_atomically, writing_atomically
from grader.staff.classroom.store import layout
from grader.staff.classroom.store.database import Store
from grader.staff.leaks import refuse_inside_handout


def check_folder(out: Path, download: Path, inputs: Iterable[Path]) -> None:
    """Refuse a folder in which the run would write over something that is not its own."""
    refuse_inside_handout(out)
    if out.resolve() == download.resolve():
        raise Refusal(f"{out} is the download itself. Give --out a folder of its own.")
    written = [out.resolve() / name for name in layout.WRITTEN]
    for path in (download, *inputs):
        if path.resolve() in written:
            raise Refusal(f"{path} is where this run writes. Move it, or give another --out.")
    taken = [name for name in layout.WRITTEN if (out / name).exists()]
    # A class folder that has lost its store gets the store's own message.
    is_ours = any((out / name).exists() for name in (layout.STATE, layout.SUMMARY, layout.RECOVERY))
    if taken and not is_ours:
        raise Refusal(f"{out / taken[0]} is not from this command. Move it, or give another --out.")


class Folder:
    """The store knows the digest of each file that a run wrote, and so when a person changed it."""

    def __init__(self, path: Path, store: Store) -> None:
        self.path, self._store = path, store
        self.notices: list[str] = []  # of files that were kept aside

    def write(
        self, name: str, data: bytes | None, keep_earlier: bool = False, sync: bool = True
    ) -> Path | None:
        """Write the file, or remove it if `data` is None. Gives where the earlier one is kept."""
        new = "" if data is None else hashlib.sha256(data).hexdigest()
        if new == _digest(self.path / name):
            return None
        kept = self._make_room(name, new, keep_earlier)
        if data is None:
            (self.path / name).unlink()
        else:
            write_atomically(self.path / name, data, sync)
        return kept

    @contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        """For a file that is too large to build in memory."""
        with writing_atomically(self.path / name, sync=False) as file:
            yield file
            file.flush()
            self._make_room(name, _digest(Path(file.name)), keep_earlier=False)

    def _make_room(self, name: str, new: str, keep_earlier: bool) -> Path | None:
        path = self.path / name
        old = _digest(path)
        was_edited = old not in (new, *self._store.fact(name, list[str], []))
        kept = _copy_aside(path) if old and (was_edited or keep_earlier) else None
        if kept and was_edited:
            self.notices.append(
                f"The earlier {name} is kept as {kept.name}: it was edited, and only "
                "--adjustments survive a regrade."
            )
        # Both count as ours, so that being killed now leaves nothing that looks edited.
        self._store.save_fact(name, [old, new])
        return kept

    @contextmanager
    def replacing(self, kind: str, names: list[str]) -> Iterator[None]:
        """The block writes these files. Earlier ones of this kind that are not among them go."""
        before = self._store.fact(kind, list[str], [])
        self._store.save_fact(kind, sorted({*before, *names}))
        yield
        # Where case is ignored, a file that only changed case is the one just written.
        current = set(map(str.casefold, names))
        for name in before:
            if name.casefold() not in current:
                with suppress(UnicodeError):  # a name from a run under another locale
                    self._remove(name)
        self._store.save_fact(kind, names)

    def _remove(self, name: str) -> None:
        path = self.path / name
        if self.path.resolve() not in path.resolve().parents:
            return
        if self._store.has_fact(name):  # `write` wrote it, and keeps it aside if it was edited
            self.write(name, None)
        path.unlink(missing_ok=True)
        with suppress(OSError):
            path.parent.rmdir()

    def write_page(self, name: str, data: bytes) -> None:
        """With no sync: a page that a power cut spoils differs, so the next run writes it again."""
        with suppress(OSError):
            if (self.path / name).read_bytes() == data:
                return
            # Replacing a file makes some file systems flush it, which is slow for a whole class.
            (self.path / name).unlink()
        write_atomically(self.path / name, data, sync=False)


def _digest(path: Path) -> str:
    """Empty if there is no such file."""
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def _copy_aside(path: Path) -> Path:
    number = 1
    while (aside := path.with_suffix(f".old-{number}{path.suffix}")).exists():
        number += 1
    with open(path, "rb") as old, writing_atomically(aside) as copy:
        shutil.copyfileobj(old, copy)
    return aside
