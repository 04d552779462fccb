"""What is kept of grading one file, and the key that tells when it must be graded again."""

from __future__ import annotations

import hashlib
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import grader
import test_data
from grader.engine.results import Report
from grader.engine.rubric import Rubric

# Where a student's own facts go in a stored page. Escaping keeps a submission from writing it.
PREFACE = "<!--preface-->"


class Job(NamedTuple):
    key: str
    source: str
    name: str


class Result(NamedTuple):
    score: float
    points: dict[str, float]
    main_mistake: str
    mistakes: dict[str, str]  # each kind of mistake, with its hint if it has a name
    flags: list[str]
    stalled: bool


def condense(report: Report) -> Result:
    mistakes = dict(
        explanation.mistake or (f"other faults in {checks[0].group}", "")
        for explanation, checks in report.explanations
    )
    points = {name: group.points for name, group in report.groups.items()}
    flags = list(report.flags)
    return Result(report.score, points, report.main_mistake, mistakes, flags, report.stalled)


def fingerprint(rubric: Rubric, seed: int, confined: bool) -> str:
    """All that a result depends on besides the file. Dates are not in it: they change no result."""
    facts = (rubric.points, rubric.limits, rubric.public, rubric.staff, seed, confined, sys.version)
    digest = hashlib.sha256(repr(facts).encode())
    for path in _program_files():
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def _program_files() -> list[Path]:
    """The grader, its tables, and the libraries that a submission may use."""
    specs = filter(None, map(find_spec, ("pyrsistent", "toolz")))
    libraries = [folder for spec in specs for folder in spec.submodule_search_locations or ()]
    return [
        Path(folder, name)
        for top in (*grader.__path__, *test_data.__path__, *libraries)
        for folder, _, names in sorted(os.walk(top))
        for name in sorted(names)
        if name.endswith((".py", ".toml"))
    ]


def job_for(source: str, name: str, fingerprint: str) -> Job:
    text = f"{fingerprint}\0{name}\0{source}".encode(errors="surrogatepass")
    return Job(hashlib.sha256(text).hexdigest(), source, name)
