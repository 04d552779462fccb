"""The class as the last run left it. With the marks, it gives every result without the download."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from grader.common.errors import Refusal
from grader.engine.homework import load_homework
from grader.engine.late import Late
from grader.engine.rubric import Rubric, load_rubric
from grader.intake.choice import NoChoice
from grader.staff.classroom.people.student import Student
from grader.staff.classroom.sheets.adjustments import Adjustment
from grader.staff.classroom.sheets.times import Timing
from grader.staff.classroom.store.database import Store
from grader.staff.classroom.store.records import Match, Work
from grader.staff.platforms.gradebook import Gradebook


class Terms(NamedTuple):
    """The parts of the rubric that are applied to finished reports."""

    homework: str
    task: Mapping[str, str]
    points: Mapping[str, float]
    manual: Mapping[str, float]
    late: Late
    maximum: float | None

    def as_rubric(self) -> Rubric:
        """Its tables and limits are the default ones, so grade nothing with it."""
        homework = load_homework(self.homework)
        if homework.for_task and self.task:
            homework = homework.for_task(**self.task)
        terms = {**self._asdict(), "homework": homework}
        return load_rubric()._replace(**terms)


def terms_of(rubric: Rubric) -> Terms:
    """What is stored of a rubric."""
    return Terms(
        rubric.homework.name, rubric.task, rubric.points, rubric.manual, rubric.late, rubric.maximum
    )


class GradedStudent(NamedTuple):
    """One student. Their submission keeps its owner and labels, but lists no files."""

    student: Student
    work: Work | NoChoice
    fault: str = ""
    adjustments: tuple[Adjustment, ...] = ()
    timing: Timing | None = None
    matches: tuple[Match, ...] = ()


class GradedClass(NamedTuple):
    """All that the download, the rubric and the TA's lists gave."""

    terms: Terms
    book: Gradebook | None
    seed: int
    students: tuple[GradedStudent, ...]
    notices: tuple[str, ...]


def load_class(store: Store, out: Path) -> GradedClass:
    """A folder in which no run of this version has ended is refused."""
    if not store.has_fact("class"):
        raise Refusal(
            f"{out} has no finished run of this version. First run "
            f"`python -m grader class DOWNLOAD --out {out}`."
        )
    graded = store.required_fact("class", GradedClass)
    zone = ZoneInfo(graded.terms.late.time_zone)
    return graded._replace(students=tuple(_in_zone(one, zone) for one in graded.students))


def _in_zone(one: GradedStudent, zone: ZoneInfo) -> GradedStudent:
    """JSON keeps a time's offset, but not the name of its zone, which pages show."""
    if one.timing is None:
        return one
    submitted, due = one.timing.submitted.astimezone(zone), one.timing.due.astimezone(zone)
    return one._replace(timing=one.timing._replace(submitted=submitted, due=due))
