"""All that one run found, for the summary and the terminal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from statistics import fmean, median
from typing import NamedTuple

from grader.common.sheets import show_number
from grader.common.text import plural
from grader.staff.classroom.grades.changes import Change
from grader.staff.classroom.grades.grade import Course, Grade


class Outcome(NamedTuple):
    """The class after a run."""

    course: Course
    seed: int
    grades: Sequence[Grade]
    topics: Mapping[str, Sequence[tuple[Grade, str]]]  # who needs a look, and why
    notices: Sequence[str]  # about no one student
    changes: Sequence[Change] | None  # None after the first run
    upload_steps: Sequence[str]

    @property
    def scores(self) -> list[float]:
        """Of those who have one."""
        scores = [grade.score for grade in self.grades]
        return [score for score in scores if score is not None]

    @property
    def headline(self) -> str:
        """The class in one sentence."""
        scores = self.scores
        counts = f"{plural(len(self.grades), 'student')}, {len(scores)} with a score"
        if not scores:
            return f"{counts}."
        return f"{counts}: mean {show_number(fmean(scores))}, median {show_number(median(scores))}."
