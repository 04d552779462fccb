"""What DIR remembers between runs, in one SQLite file. Each result is saved as it arrives."""

from __future__ import annotations

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from grader.common.errors import Refusal
from grader.staff.classroom.results import Result

FILE = "state.sqlite"
FORMAT = 1
SCHEMA = f"""
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, result TEXT, page BLOB);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def _one(self, query: str, key: str) -> Any:
        row = self._database.execute(query, (key,)).fetchone()
        return row and row[0]

    def fact(self, name: str, default: Any = None) -> Any:
        value = self._one("SELECT value FROM facts WHERE name = ?", name)
        return default if value is None else json.loads(value)

    def record(self, name: str, value: object) -> None:
        self._database.execute("REPLACE INTO facts VALUES (?, ?)", (name, json.dumps(value)))

    def result(self, key: str) -> Result | None:
        value = self._one("SELECT result FROM results WHERE key = ?", key)
        return Result(*json.loads(value)) if value else None

    def page(self, key: str) -> str:
        return zlib.decompress(self._one("SELECT page FROM results WHERE key = ?", key)).decode()

    def save(self, key: str, result: Result, page: str) -> None:
        row = (key, json.dumps(result), zlib.compress(page.encode(errors="backslashreplace"), 1))
        self._database.execute("REPLACE INTO results VALUES (?, ?, ?)", row)


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    """Also the lock on DIR, which the system lifts however the run ends."""
    path = folder / FILE
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {folder}: {error.strerror}.") from None
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version not in (0, FORMAT):
                raise Refusal(
                    f"{path} has format {version}, and this grader reads format {FORMAT}. "
                    "Upgrade the grader, or give another --out."
                )
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            database.executescript(SCHEMA)
            yield Store(database)
    except (sqlite3.DatabaseError, zlib.error) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise Refusal(f"Another run is using {folder}. Wait for it to end.") from None
        raise Refusal(
            f"Cannot use {path}: {error}. If it is damaged, grade into a new folder, with the "
            "--seed that summary.html shows."
        ) from None
