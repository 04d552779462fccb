"""What is stored of a class, beside each file's report."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from grader.intake.choice import Note
from grader.staff.lateness import Lateness


class Options(NamedTuple):
    """What a regrade need not be given again. Every path is absolute."""

    rubric: str = ""
    gradebook: str = ""
    column: str = ""
    times: str = ""
    teams: str = ""
    adjustments: tuple[str, ...] = ()


class Work(NamedTuple):
    """The file that was picked for a student. The store gives each text for its key."""

    path: str
    source_key: str
    report_key: str
    notes: tuple[Note, ...] = ()
    readme_path: str = ""
    readme_key: str = ""  # empty if there is no README, or it is not plain text
    is_staff_copy: bool = False
    handed_in_key: str = ""  # the student's own source, where an adjustment names the file

    @property
    def version(self) -> str:
        """It changes with the code or the README. A letter leads, so no spreadsheet alters it."""
        return f"v{self.source_key[:8]}{self.readme_key[:4]}"


class Match(NamedTuple):
    """Another file that is like a student's."""

    name: str
    similarity: float  # from 0 to 1
    source_key: str
    page: str = ""  # the staff's page about its author, if that is a classmate
    same_text: bool = False  # apart from white space
    stands_out: bool = False  # from what is usual in this class


class PastGrade(NamedTuple):
    """One student's grade in one run, with enough to tell why a later one differs."""

    name: str
    score: float | None
    status: str
    code_score: float | None = None
    source_key: str = ""  # empty where it is not known
    shares: tuple[float, ...] = ()  # of each group's points
    adjusted: float = 0.0  # the points that adjustments add
    set_score: float | None = None
    by_hand: float = 0.0  # the points of the groups that are marked by hand
    lateness: Lateness = Lateness()
    gradebook_before: str = ""  # the cell as the TA gave it
    gradebook_after: float | None = None
    feedback_digest: str = ""


class PastRun(NamedTuple):
    """The grades that one run gave."""

    seed: int
    grades: Mapping[str, PastGrade]  # by the student's key
    points: Mapping[str, float] | None = None  # the weights, where they are known
    maximum: float | None = None
