"""Picking the file to grade for one student, and storing it with its README."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.homeworks import FILES
from grader.intake.choice import NO_README, Choice, Expected, NoChoice, Note, choose, holds
from grader.intake.entries import Entry, list_path
from grader.intake.unpacking import File, unpack
from grader.staff.classroom.download.submission import Submission
from grader.staff.classroom.grading.jobs import Job, job_for
from grader.staff.classroom.people.student import Student
from grader.staff.classroom.sheets.adjustments import Adjustment
from grader.staff.classroom.store.database import Store
from grader.staff.classroom.store.records import Work

MAX_SAMPLED = 15  # submissions
NOTHING = NoChoice("no submission", "Nothing in the download was matched to this student.")


class Picker(NamedTuple):
    """What is the same for every student."""

    expected: Expected
    fingerprint: str
    store: Store

    def pick(
        self, student: Student, adjustments: Sequence[Adjustment]
    ) -> tuple[Work, Job] | NoChoice:
        """The student's own file, unless an adjustment names another."""
        own = handed_in(student, self.expected)
        for adjustment in adjustments:
            if adjustment.file:
                return self._named_by(adjustment, student, own)
        return own if isinstance(own, NoChoice) else self._stored(own)

    def _named_by(
        self, adjustment: Adjustment, student: Student, own: Choice | NoChoice
    ) -> tuple[Work, Job] | NoChoice:
        """One of the student's files if any has that path, and else the TA's own copy."""
        submission = student.submission
        files = _unpacked((*submission.entries, *submission.earlier)) if submission else []
        if isinstance(files, NoChoice):
            files = []
        paths = [
            os.path.join(adjustment.folder, os.path.expanduser(adjustment.file)),
            adjustment.file,
        ]
        copies = [path for path in paths if os.path.exists(path)]
        is_staff_copy = bool(copies) and not holds(files, adjustment.file)
        if is_staff_copy:
            choice = self._staff_copy(copies[0], own)
        else:
            owner = submission.owner.name if submission else ""
            choice = choose(files, self.expected, owner, adjustment.file)
        if isinstance(choice, NoChoice):
            return choice
        work, job = self._stored(choice)
        own_key = self.store.save_text(own.source) if isinstance(own, Choice) else ""
        return work._replace(is_staff_copy=is_staff_copy, handed_in_key=own_key), job

    def _staff_copy(self, path: str, own: Choice | NoChoice) -> Choice | NoChoice:
        try:
            entries = list_path(path)
        except Refusal as refusal:
            return NoChoice("no usable file", str(refusal))
        files = _unpacked(entries)
        if isinstance(files, NoChoice):
            return files
        choice = choose(files, self.expected, wanted=files[0].path if len(files) == 1 else "")
        if isinstance(choice, NoChoice):
            return choice._replace(reason=f"In the staff's copy: {choice.reason}")
        readme = choice.readme or (own.readme if isinstance(own, Choice) else None)
        notes = [Note("the staff's copy was graded")]
        if readme is None:
            notes.append(NO_README)
        return choice._replace(readme=readme, notes=tuple(notes))

    def _stored(self, choice: Choice) -> tuple[Work, Job]:
        job = job_for(choice.source, choice.name, self.fingerprint)
        work = Work(choice.path, self.store.save_text(choice.source), job.key, choice.notes)
        if readme := choice.readme:
            key = self.store.save_text(readme.text) if readme.text else ""
            work = work._replace(readme_path=readme.path, readme_key=key)
        return work, job


def usual_file(submissions: Sequence[Submission]) -> str | None:
    """The homework's file that most students handed in. It names the homework if no rubric does."""
    counts: Counter[str] = Counter()
    for submission in submissions[:MAX_SAMPLED]:
        files = _unpacked(submission.entries)
        if not isinstance(files, NoChoice):
            names = {file.name.lower() for file in files}
            counts.update(name for name in FILES.values() if name in names)
    # Whoever hands in two homeworks' files is working on the later one.
    return max(reversed(FILES.values()), key=lambda name: counts[name]) if counts else None


def handed_in(student: Student, expected: Expected) -> Choice | NoChoice:
    """The file that is the student's own work."""
    submission = student.submission
    if submission is None:
        return NOTHING
    files = _unpacked(submission.entries)
    if isinstance(files, NoChoice):
        return files
    choice = choose(files, expected, submission.owner.name)
    if isinstance(choice, Choice) and submission.earlier:
        attempts = ", ".join(sorted({entry.path[0] for entry in submission.earlier}))
        note = Note("earlier attempts not graded", attempts)
        return choice._replace(notes=(*choice.notes, note))
    return choice


def _unpacked(entries: Iterable[Entry]) -> list[File] | NoChoice:
    try:
        return unpack(entries)
    except Refusal as refusal:
        return NoChoice("archive refused", str(refusal))
