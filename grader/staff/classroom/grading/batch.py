"""Grading those of a class's files that have no stored report."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.common.progress import progress
from grader.intake.choice import NoChoice
from grader.staff.classroom.grading.jobs import Job
from grader.staff.classroom.grading.picking import Picker
from grader.staff.classroom.grading.pool import Crash, Pool
from grader.staff.classroom.people.student import Student
from grader.staff.classroom.sheets.adjustments import Adjustment
from grader.staff.classroom.store.database import Store
from grader.staff.classroom.store.records import Work


class Batch(NamedTuple):
    """What grading left. Every report is in the store."""

    works: dict[str, Work | NoChoice]  # by the student's key
    faults: dict[str, str]  # why the grader failed, by the student's key
    newly_graded: int  # files


def grade_class(
    students: Sequence[Student],
    adjustments: Mapping[str, Sequence[Adjustment]],
    picker: Picker,
    pool: Pool,
    at_once: int,
) -> Batch:
    """Files are read as processes come free, so few are in memory at any time."""
    store = picker.store
    works: dict[str, Work | NoChoice] = {}
    started: set[str] = set()

    def new_jobs() -> Iterator[Job]:
        with progress("Grading") as tick:
            for student in students:
                tick(len(works) / len(students))
                picked = picker.pick(student, adjustments.get(student.name, ()))
                if isinstance(picked, NoChoice):
                    works[student.key] = picked
                    continue
                works[student.key], job = picked
                if job.key not in started and not store.has_report(job.key):
                    started.add(job.key)
                    yield job

    doubtful = []
    for job, answer in pool.grade(new_jobs(), at_once):
        # A busy machine can cause either, so neither is stored before a try with no company.
        if isinstance(answer, Crash) or answer.stalled:
            doubtful.append(job)
        else:
            store.save_report(job.key, answer)
    crashes = _grade_alone(doubtful, pool, store)
    faults = _fall_back(works, crashes, store)
    return Batch(works, faults, len(started) - len(crashes))


def _grade_alone(jobs: list[Job], pool: Pool, store: Store) -> dict[str, str]:
    """Gives the message of each job that crashed again."""
    crashes = {}
    with progress("Grading again, alone") as tick:
        for done, (job, answer) in enumerate(pool.grade(jobs, 1), start=1):
            tick(done / len(jobs))
            if isinstance(answer, Crash):
                crashes[job.key] = answer.message
            else:
                store.save_report(job.key, answer)
    return crashes


def _fall_back(
    works: dict[str, Work | NoChoice], crashes: dict[str, str], store: Store
) -> dict[str, str]:
    """Store each student's work. One whose file crashed the grader keeps their last report."""
    stored = store.works()
    faults = {}
    for key, work in works.items():
        if isinstance(work, NoChoice):
            continue
        if work.report_key in crashes:
            faults[key] = crashes[work.report_key]
            works[key] = stored.get(key, work)
        else:
            stored[key] = work
    store.save_works(stored)
    return faults
