"""One student's grade, derived from their stored report."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from grader.common.sheets import read_number
from grader.engine.results import Flag, Group, Report
from grader.engine.rubric import Rubric
from grader.intake.choice import NoChoice, Obstacle
from grader.staff.classroom.grades.mistakes import name_of, size_of
from grader.staff.classroom.grades.scale import Scale, scale_for
from grader.staff.classroom.grades.scoring import Score, set_score, work_out
from grader.staff.classroom.marks.merging import Marks
from grader.staff.classroom.people.student import Student
from grader.staff.classroom.sheets.adjustments import Adjustment
from grader.staff.classroom.sheets.times import Timing
from grader.staff.classroom.store import layout
from grader.staff.classroom.store.records import Match, Work
from grader.staff.lateness import Lateness
from grader.staff.platforms.gradebook import Gradebook

Status = (
    Obstacle
    | Literal["graded", "refused, too late", "time unknown", "late, time unknown", "grader fault"]
    | Literal["unmarked", "marks differ"]
)
WAITS_FOR_MARKS: tuple[Status, ...] = ("unmarked", "marks differ")
FINAL: tuple[Status, ...] = ("graded", "refused, too late")


class Course(NamedTuple):
    """What is the same for every grade."""

    rubric: Rubric
    book: Gradebook | None
    scale: Scale


def course_of(rubric: Rubric, book: Gradebook | None) -> Course:
    """With the scale that the two give."""
    return Course(rubric, book, scale_for(rubric, book))


class Result(NamedTuple):
    """The little of a report that stays in memory for the whole class."""

    score: float
    groups: Mapping[str, Group]
    main_mistake: str
    first_to_fix: str  # as the student may read it
    mistakes: Mapping[str, int]  # each kind of mistake, with the size of its example
    flags: tuple[Flag, ...]
    stalled: bool


def result_of(report: Report) -> Result:
    """`report` has the rubric's present weights."""
    shown = report.for_student().explanations if report.failed else []
    return Result(
        score=report.score,
        groups=report.groups,
        main_mistake=report.main_mistake,
        first_to_fix=shown[0][0].headline if shown else "",
        mistakes={name_of(explanation): size_of(explanation) for explanation, _ in shown},
        flags=report.flagged,
        stalled=report.stalled,
    )


class Grade(NamedTuple):
    """The facts about one student. All else is worked out from them."""

    course: Course
    student: Student
    work: Work | NoChoice
    result: Result | None  # after a fault, that of an earlier run if there is one
    fault: str = ""  # why the grader failed
    adjustments: Sequence[Adjustment] = ()
    timing: Timing | None = None
    marks: Marks = Marks()  # its adjustments are among `adjustments`
    matches: Sequence[Match] = ()  # the closest file, then any others that stand out

    @property
    def by_hand(self) -> float:
        """The points of the groups that have been marked by hand."""
        return round(sum(self.marks.points.values()), 6)

    @property
    def unmarked(self) -> list[str]:
        """The groups that wait for a mark. None does where a mark would change nothing."""
        if not self.marks_count:
            return []
        given = {*self.marks.points, *self.marks.disputes}
        return [group for group in self.course.rubric.manual if group not in given]

    @property
    def marks_count(self) -> bool:
        """Whether marks by hand can change the score."""
        is_set = set_score(self.adjustments) is not None
        return not (is_set or isinstance(self.work, NoChoice) or self.lateness.refused)

    @property
    def needs_marking(self) -> bool:
        """Whether a mark is missing, disputed, or was made on other work."""
        marks = self.marks
        return self.marks_count and bool(self.unmarked or marks.disputes or marks.outdated)

    @property
    def lateness(self) -> Lateness:
        """None is charged while the time is unknown."""
        return self.timing.lateness if self.timing else Lateness()

    @property
    def steps(self) -> Score | None:
        """The score after each step."""
        earned = self.result.score + self.by_hand if self.result else None
        return work_out(earned, self.adjustments, self.lateness, self.course.rubric.maximum)

    @property
    def score(self) -> float | None:
        """On the rubric's scale. It may not be final."""
        steps = self.steps
        return steps.value if steps else None

    @property
    def status(self) -> Status:
        """Whether the score is final, and if not, why."""
        if set_score(self.adjustments) is not None:
            return "graded"
        if isinstance(self.work, NoChoice):
            return self.work.status
        if self.fault:
            return "grader fault"
        by_time = self._status_by_time()
        if by_time != "graded":
            return by_time
        if self.marks.disputes:
            return "marks differ"
        return "unmarked" if self.unmarked else "graded"

    def _status_by_time(self) -> Status:
        if self.timing:
            return "refused, too late" if self.lateness.refused else "graded"
        late, submission = self.course.rubric.late, self.student.submission
        if not late.can_cost:
            return "graded"
        if submission and submission.owner.platform == "Canvas":  # it marks all who are late
            return "late, time unknown" if submission.is_marked_late else "graded"
        return "time unknown" if late.due else "graded"

    @property
    def is_final(self) -> bool:
        """Only a final score goes into the gradebook."""
        return self.status in FINAL

    @property
    def scaled(self) -> float | None:
        """The score as the gradebook would hold it."""
        score = self.score
        return None if score is None else self.course.scale.grade(score)

    @property
    def entered(self) -> float | None:
        """The number that the gradebook holds after the upload, if it is this grade."""
        row = self.student.row
        if row is None or not self.is_final:
            return None
        if row.closed and read_number(row.grade) != self.scaled:
            return None
        return self.scaled

    @property
    def page(self) -> str:
        """The student's page, in the class folder."""
        return layout.page_path(self.student.name, self.student.key)

    @property
    def staff_page(self) -> str:
        """The staff's page about the student, in the class folder."""
        return layout.staff_page_path(self.student.name, self.student.key)
