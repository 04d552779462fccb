"""Other downloads to compare a class with, such as last year's."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from grader.common.errors import Refusal
from grader.common.text import printable
from grader.intake.choice import Choice, Expected
from grader.staff.classroom.download.splitting import open_download
from grader.staff.classroom.grading.picking import handed_in
from grader.staff.classroom.people.enrolling import enrol
from grader.staff.classroom.store.database import Store
from grader.staff.classroom.store.options import NONE


def read_against(given: Sequence[str], expected: Expected, store: Store) -> dict[str, str]:
    """The key of each source, by a name to show. The store keeps them for later runs."""
    downloads = store.fact("against", dict[str, dict[str, str]], {})
    given_now = set()
    for value in given:
        if value == NONE:
            downloads.clear()
        else:
            path = str(Path(value).resolve())
            downloads[path] = _sources_in(Path(value), expected, store)
            given_now.add(path)
    store.save_fact("against", downloads)

    file_names = [Path(path).name for path in downloads]
    sources = {}
    for path, keys in downloads.items():
        if path not in given_now:
            print(printable(f"As before: --against {path}"))
        title = path if file_names.count(Path(path).name) > 1 else Path(path).name
        sources.update({f"{student} in {title}": key for student, key in keys.items()})
    return sources


def _sources_in(path: Path, expected: Expected, store: Store) -> dict[str, str]:
    if not path.exists():
        raise Refusal(f"{path} does not exist. Check the path after --against.")
    keys = {}
    with open_download(path) as download, store.together():
        for student in enrol(download.submissions, None).students:
            choice = handed_in(student, expected)
            if isinstance(choice, Choice):
                keys[student.name] = store.save_text(choice.source)
    if not keys:
        raise Refusal(f"{path} holds no {expected.file} to compare with. Is it the right download?")
    return keys
