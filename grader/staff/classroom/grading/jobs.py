"""A file to grade, under a key that tells when it must be graded again."""

from __future__ import annotations

import hashlib
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import grader
import test_data
from grader.engine.rubric import Rubric
from grader.staff.classroom.store.database import digest

# The parts of a rubric, and of the grader, on which no report depends.
DERIVED_FROM = ("points", "manual", "late", "maximum", "seed", "assignment")
NOT_GRADING = ("staff", "report", "intake")


class Job(NamedTuple):
    """One file to grade."""

    key: str
    source: str
    name: str


def job_for(source: str, name: str, fingerprint: str) -> Job:
    """The same file under the same `fingerprint` gets the same key."""
    return Job(digest(f"{fingerprint}\0{name}\0{source}"), source, name)


def fingerprint(rubric: Rubric, seed: int, confined: bool) -> str:
    """All that a report depends on besides the file. Weights and dates are not in it."""
    rules = {name: value for name, value in rubric._asdict().items() if name not in DERIVED_FROM}
    rules["homework"] = rubric.homework.name
    hashed = hashlib.sha256(repr((rules, seed, confined, sys.version)).encode())
    for path in _program_files():
        hashed.update(hashlib.sha256(path.read_bytes()).digest())
    return hashed.hexdigest()


def _program_files() -> list[Path]:
    """The code that grades, its tables, and the libraries that a submission may use."""
    tops = [*grader.__path__, *test_data.__path__]
    for spec in filter(None, map(find_spec, ("pyrsistent", "toolz"))):
        tops += spec.submodule_search_locations or ()
    files = []
    for top in tops:
        for folder, folders, names in os.walk(top):
            folders[:] = sorted(set(folders) - set(NOT_GRADING if folder == top else ()))
            files += [
                Path(folder, name) for name in sorted(names) if name.endswith((".py", ".toml"))
            ]
    return files
