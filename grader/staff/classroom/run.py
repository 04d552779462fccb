"""Grading a class's files: only those that have no stored result."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.intake.choice import Expected, NoChoice, Note, choose
from grader.intake.unpacking import unpack
from grader.staff.classroom.adjustments import Adjustment
from grader.staff.classroom.pool import Fault, Pool
from grader.staff.classroom.results import Job, job_for
from grader.staff.classroom.roster import Student
from grader.staff.classroom.store import Store


class Found(NamedTuple):
    """The file that was picked for a student."""

    key: str
    path: str
    remarks: tuple[Note, ...]


class Run(NamedTuple):
    found: dict[str, Found | NoChoice]  # by student
    faults: dict[str, str]  # by key
    fresh: int  # files graded in this run


def _find(
    student: Student, adjustments: Sequence[Adjustment], expected: Expected, fingerprint: str
) -> tuple[Found | NoChoice, Job | None]:
    if student.submission is None:
        return NoChoice(
            "no submission", "Nothing in the download was matched to this student."
        ), None
    wanted = next((one.file for one in adjustments if one.file), "")
    entries, replaced = student.submission.entries, student.submission.replaced
    # The TA may choose an upload that a later one, under another name, replaced.
    recalled = {wanted.partition("/")[0]} - {entry.path[0] for entry in entries}
    try:
        handed_in = unpack([*entries, *(old for old in replaced if old.path[0] in recalled)])
    except Refusal as refusal:
        return NoChoice("archive refused", str(refusal)), None
    choice = choose(handed_in, expected, student.submission.owner.name, wanted)
    if isinstance(choice, NoChoice):
        return choice, None
    job = job_for(choice.source, choice.name, fingerprint)
    return Found(job.key, choice.path, choice.notes), job


def grade_class(
    students: Sequence[Student],
    adjustments: Mapping[str, Sequence[Adjustment]],
    fingerprint: str,
    expected: Expected,
    store: Store,
    pool: Pool,
    processes: int,
    advance: Callable[[], object],
) -> Run:
    """Files are read as processes come free. `advance` is called once for each student."""
    found: dict[str, Found | NoChoice] = {}
    started: set[str] = set()

    def jobs() -> Iterator[Job]:
        for student in students:
            own = adjustments.get(student.name, ())
            found[student.name], job = _find(student, own, expected, fingerprint)
            if job and job.key not in started and store.result(job.key) is None:
                started.add(job.key)
                yield job
            else:
                advance()

    again = []
    for job, answer in pool.grade(jobs(), processes):
        # A busy machine can cause either, so neither is stored before a try with no company.
        if isinstance(answer, Fault) or answer.result.stalled:
            again.append(job)
        else:
            store.save(job.key, *answer)
            advance()
    faults = {}
    for job, answer in pool.grade(again, 1):
        if isinstance(answer, Fault):
            faults[job.key] = answer.message
        else:
            store.save(job.key, *answer)
        advance()
    return Run(found, faults, len(started) - len(faults))
