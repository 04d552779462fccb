"""Trying the laws on every file of a download, on several cores."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from grader.common.progress import progress
from grader.engine.grading import Grader
from grader.engine.rubric import Rubric
from grader.intake.choice import NoChoice, expected_for
from grader.staff.classroom.download.splitting import open_download
from grader.staff.classroom.grading.jobs import Job
from grader.staff.classroom.grading.picking import Picker
from grader.staff.classroom.people.enrolling import enrol
from grader.staff.classroom.store.database import open_store
from grader.staff.processes import map_in_processes
from grader.staff.properties.checker import Checker
from grader.staff.properties.search import Outcome


class Result(NamedTuple):
    """How one student's file fared, or why there is none."""

    student: str
    outcomes: list[Outcome]
    no_file: NoChoice | None = None

    @property
    def all_held(self) -> bool:
        """Whether there is a file, and every law held for it."""
        return not self.no_file and all(outcome.status == "held" for outcome in self.outcomes)


def check_class(
    download: Path, rubric: Rubric, examples: int, seed: int, jobs: int
) -> list[Result]:
    """Each student's result, in order of name. Equal files are checked once."""
    picked = _pick(download, rubric)
    sources = list(dict.fromkeys(one.source for one in picked.values() if isinstance(one, Job)))
    outcomes = _check_all(sources, rubric, examples, seed, jobs)
    return [
        Result(name, [], one) if isinstance(one, NoChoice) else Result(name, outcomes[one.source])
        for name, one in picked.items()
    ]


def _pick(path: Path, rubric: Rubric) -> dict[str, Job | NoChoice]:
    """The file that `class` would grade for each student. Its store is thrown away."""
    picked: dict[str, Job | NoChoice] = {}
    with (
        open_download(path) as download,
        TemporaryDirectory() as scratch,
        open_store(Path(scratch)) as store,
    ):
        picker = Picker(expected_for(rubric.homework), "", store)
        for student in enrol(download.submissions, None).students:
            found = picker.pick(student, ())
            picked[student.name] = found if isinstance(found, NoChoice) else found[1]
    return picked


def _check_all(
    sources: list[str], rubric: Rubric, examples: int, seed: int, jobs: int
) -> dict[str, list[Outcome]]:
    outcomes = {}
    prepare = partial(_make_checker, rubric, examples, seed)
    with progress("Trying the laws") as tick:
        found = map_in_processes(_check, sources, jobs, prepare=prepare)
        for source, own in zip(sources, found, strict=True):
            outcomes[source] = own
            tick(len(outcomes) / len(sources))
    return outcomes


# What follows runs in each process of the pool.

_checker: Checker


def _make_checker(rubric: Rubric, examples: int, seed: int) -> None:
    global _checker
    _checker = Checker(Grader(rubric, seed, many=True), examples)


def _check(source: str) -> list[Outcome]:
    return _checker.check(source)
