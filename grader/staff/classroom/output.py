"""Writing DIR, without losing anything that a person put there."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.common.text import plural
from grader.staff.classroom.feedback import feedback
from grader.staff.classroom.rows import Row, as_csv
from grader.staff.classroom.run import Found
from grader.staff.classroom.store import FILE, Store
from grader.staff.leaks import refuse_inside_handout

GRADES, GRADEBOOK, SUMMARY = "grades.csv", "gradebook.csv", "summary.html"
OURS = (GRADES, GRADEBOOK, SUMMARY, "feedback", "copies")


def check_folder(out: Path, download: Path, inputs: Iterable[Path]) -> None:
    """Refuse a folder in which the run would write over something that is not its own."""
    refuse_inside_handout(out)
    if out.resolve() == download.resolve():
        raise Refusal(f"{out} is the download itself. Give --out a folder of its own.")
    for path in (download, *inputs):
        if path.resolve() in [out.resolve() / name for name in OURS]:
            raise Refusal(f"{path} is where this run writes. Move it, or give another --out.")
    if not (out / FILE).exists() and (taken := [name for name in OURS if (out / name).exists()]):
        raise Refusal(f"{out / taken[0]} is not from this command. Move it, or give another --out.")


def shown_keys(store: Store) -> dict[str, str]:
    """The key of the result that each student last had."""
    keys: dict[str, str] = store.fact("shown", {})
    return keys


def write_results(
    out: Path, store: Store, rows: Sequence[Row], gradebook: str | None, full: float
) -> list[str]:
    """The pages and the two CSV files. Gives notices of files that were kept aside."""
    shown = shown_keys(store)
    before: list[str] = store.fact("pages", [])
    pages = [row.page for row in rows]
    store.record("pages", sorted({*before, *pages}))
    for row in rows:
        if isinstance(row.found, Found) and not row.fault:
            shown[row.student.key] = row.found.key
        report = store.page(shown[row.student.key]) if row.result else None
        data, path = feedback(row, report, full).encode(), out / row.page
        if _content(path) != data:
            # No sync: a page that a power cut spoils differs, so the next run writes it again.
            write_atomically(path, data, sync=False)
    store.record("shown", shown)

    graded = [row.student.key for row in rows if row.result]
    lost = set(store.fact("graded", [])) - set(graded)
    why = f"{plural(len(lost), 'student')} had a score in it and none now" if lost else ""
    notices = _replace(out / GRADES, as_csv(rows), store, why)
    notices += _replace(out / GRADEBOOK, gradebook, store, why)
    store.record("graded", graded)

    # Where case is ignored, a page that only changed case is the one just written.
    current = set(map(str.casefold, pages))
    for name in before:
        if name.casefold() not in current:
            with suppress(UnicodeError):  # a name from a run under another locale
                (out / "feedback" / Path(name).name).unlink(missing_ok=True)
    store.record("pages", pages)
    return notices


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def _replace(path: Path, text: str | None, store: Store, why_keep: str) -> list[str]:
    """Write the file, or remove it, and keep the old one if it holds what the new one lacks."""
    old, new = _content(path), None if text is None else text.encode()
    if old == new:
        return []
    old_digest, new_digest = (hashlib.sha256(data or b"").hexdigest() for data in (old, new))
    edited = old_digest not in store.fact(path.name, [])
    notices = []
    if old is not None and (edited or why_keep):
        names = (path.with_suffix(f".old-{number}.csv") for number in count(1))
        aside = next(name for name in names if not name.exists())
        write_atomically(aside, old)
        why = why_keep or "it was edited, and only --adjustments survive a regrade"
        notices.append(f"The earlier {path.name} is kept as {aside.name}: {why}.")
    # Both count as ours, so that being killed here leaves nothing that looks edited.
    store.record(path.name, [old_digest, new_digest])
    if new is None:
        path.unlink()
    else:
        write_atomically(path, new)
    return notices
