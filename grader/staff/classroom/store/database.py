"""The class folder's one SQLite file. Each report is saved as it arrives."""

from __future__ import annotations

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from grader.common.errors import Refusal
from grader.engine.results import Report
from grader.staff.classroom.store import layout, migration
from grader.staff.classroom.store.encoding import decode, encode
from grader.staff.classroom.store.records import Options, PastRun, Work

Value = TypeVar("Value")

FORMAT = 2
TABLES = (
    "CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT)",
    "CREATE TABLE texts (key TEXT PRIMARY KEY, text BLOB)",  # sources and READMEs
    "CREATE TABLE reports (key TEXT PRIMARY KEY, report BLOB)",
    "CREATE TABLE runs (number INTEGER PRIMARY KEY, run BLOB)",
)


class Damage(Exception):
    """The file does not hold what a run left in it."""


def digest(text: str) -> str:
    """The key of a text."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


class Store:
    """An open class folder."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    @contextmanager
    def together(self) -> Iterator[None]:
        """All that is saved in the block is kept, or none of it."""
        with self._database:
            self._database.execute("BEGIN EXCLUSIVE")
            yield

    def copy_in_memory(self) -> Store:
        """A copy to read from, which leaves the folder free for a run."""
        copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        self._database.backup(copy)
        return Store(copy)

    def close(self) -> None:
        """For a copy in memory. `open_store` closes its own."""
        self._database.close()

    def _find(self, query: str, *values: object) -> Any:
        row = self._database.execute(query, values).fetchone()
        return row[0] if row else None

    def fact(self, name: str, kind: type[Value], default: Value) -> Value:
        """A small value that `save_fact` kept."""
        return self.required_fact(name, kind) if self.has_fact(name) else default

    def has_fact(self, name: str) -> bool:
        """Whether `save_fact` kept one of this name."""
        return bool(self._find("SELECT 1 FROM facts WHERE name = ?", name))

    def required_fact(self, name: str, kind: type[Value]) -> Value:
        """One that `has_fact` has found."""
        return _decoded(self._find("SELECT value FROM facts WHERE name = ?", name), kind)

    def save_fact(self, name: str, value: object) -> None:
        """Keep a small value under a name."""
        self._database.execute("REPLACE INTO facts VALUES (?, ?)", (name, encode(value)))

    def seed(self) -> int | None:
        """None before the first run."""
        text = self._find("SELECT value FROM facts WHERE name = 'seed'")
        return None if text is None else _decoded(text, int)

    def options(self) -> Options:
        """Those of the last run."""
        return self.fact("options", Options, Options())

    def arrivals(self) -> list[str]:
        """The key of each student who ever had work, in the order in which it came."""
        return self.fact("arrivals", list[str], [])

    def works(self) -> dict[str, Work]:
        """The file that was last graded for each student, by the student's key."""
        return self.fact("works", dict[str, Work], {})

    def save_works(self, works: Mapping[str, Work]) -> None:
        """Replaces all that `works` gave."""
        self.save_fact("works", works)

    def text(self, key: str) -> str:
        """A source or a README."""
        data = self._find("SELECT text FROM texts WHERE key = ?", key)
        return _unpacked(data).decode(errors="surrogatepass")

    def save_text(self, text: str) -> str:
        """Gives its key."""
        key = digest(text)
        if not self._find("SELECT 1 FROM texts WHERE key = ?", key):
            self._database.execute("INSERT INTO texts VALUES (?, ?)", (key, _packed(text)))
        return key

    def has_report(self, key: str) -> bool:
        """Whether the file was graded before."""
        return bool(self._find("SELECT 1 FROM reports WHERE key = ?", key))

    def report(self, key: str) -> Report:
        """With the weights of the run that graded it, and all that only the staff may see."""
        data = self._find("SELECT report FROM reports WHERE key = ?", key)
        return _report_in(data)

    def save_report(self, key: str, report: Report) -> None:
        """Keep a file's report."""
        self._database.execute("REPLACE INTO reports VALUES (?, ?)", (key, _packed(encode(report))))

    def runs(self) -> Iterator[PastRun]:
        """Every run that changed anything, the first one first."""
        for (data,) in self._database.execute("SELECT run FROM runs ORDER BY number"):
            yield _decoded(_unpacked(data), PastRun)

    def last_run(self) -> PastRun | None:
        """None before the first run has ended."""
        data = self._find("SELECT run FROM runs ORDER BY number DESC")
        return None if data is None else _decoded(_unpacked(data), PastRun)

    def save_run(self, run: PastRun) -> None:
        """Add to the runs. None is ever removed."""
        self._database.execute("INSERT INTO runs (run) VALUES (?)", (_packed(encode(run)),))


@lru_cache(maxsize=16)
def _report_in(data: bytes | None) -> Report:
    """All correct files have one report, so most of a class is decoded only once."""
    return _decoded(_unpacked(data), Report)


def _packed(text: str) -> bytes:
    return zlib.compress(text.encode(errors="surrogatepass"), 1)


def _unpacked(data: bytes | None) -> bytes:
    if data is None:
        raise Damage("a record is missing")
    return zlib.decompress(data)


def _decoded(text: str | bytes, kind: type[Value]) -> Value:
    try:
        return decode(text, kind)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Damage("a record cannot be read") from None


@contextmanager
def open_store(folder: Path, wait: float = 0) -> Iterator[Store]:
    """Also the lock on the folder, which the system lifts however the run ends.

    `wait` is the seconds to wait for another run to let go.
    """
    path = folder / layout.STATE
    was_used = any((folder / name).exists() for name in layout.WRITTEN)
    if was_used and not (path.exists() and path.stat().st_size):
        raise _damaged(folder, "it is empty or missing")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {folder}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(path, timeout=wait, isolation_level=None)) as database:
            yield _prepared(database, folder, was_used)
    except (sqlite3.DatabaseError, zlib.error, Damage) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise Refusal(f"Another run is using {folder}. Wait for it to end.") from None
        raise _damaged(folder, str(error)) from None


def _prepared(database: sqlite3.Connection, folder: Path, was_used: bool) -> Store:
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise Refusal(
            f"{folder / layout.STATE} has format {version}, and this grader reads format "
            f"{FORMAT}. Upgrade the grader, or give another --out."
        )
    if was_used:
        found = database.execute("SELECT count(*) FROM facts WHERE name IN ('seed', 'options')")
        if found.fetchone() != (2,):
            raise Damage("it has lost the seed or the options")
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    store = Store(database)
    with store.together():
        if version < FORMAT:
            for table in TABLES:
                database.execute(table)
            database.execute(f"PRAGMA user_version = {FORMAT}")
        if version == 1:
            try:
                options, run = migration.read_format_1(database, folder)
            except (ValueError, KeyError, TypeError):
                raise Damage("a record cannot be read") from None
            store.save_fact("options", options)
            if run:
                store.save_run(run)
    return store


def _damaged(folder: Path, cause: str) -> Refusal:
    """It is never mended by starting afresh, which would change the seed and drop the options."""
    try:
        command = (folder / layout.RECOVERY).read_text(encoding="utf-8")
        way_out = f"grade into a new folder with the same seed and sheets:\n\n  {command.strip()}"
    except (OSError, UnicodeError):
        way_out = (
            f"grade into a new folder, with the --seed that {layout.SUMMARY} shows, your rubric, "
            f"and the sheets in {folder / layout.COPIES}."
        )
    return Refusal(
        f"{folder / layout.STATE} is damaged or cannot be used: {cause}. No grade was changed. "
        f"Restore it from a backup, or {way_out}"
    )
