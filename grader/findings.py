"""What grading finds, as plain values. Checks make them and reports show them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from grader.kit.snapshot import Node, Path
from grader.kit.tables import Table

NOT_GRADED = "not graded"  # the remark on a group that --only left out


class Mistake(NamedTuple):
    id: str  # "natural-log"
    hint: str  # points at the idea, never at the code


class Lesson(NamedTuple):
    """One thing to fix, with the evidence. Every check that it broke refers to it."""

    headline: str
    working: tuple[str, ...] = ()  # paragraphs
    quotes: tuple[tuple[int, str], ...] = ()  # the student's own lines, with their numbers
    mistake: Mistake | None = None
    because: str | None = None  # the earlier function that is the real cause, if one is
    table: Table | None = None  # the counterexample
    attr: str | None = None  # the attribute that compute_gain was asked about
    tree: Node | None = None
    mark: Path | None = None  # the faulty node
    reaching: tuple[int, ...] = ()  # the positions of the rows that reach it
    replay: str = ""  # Python that repeats the call
    secret: bool = False  # it is drawn from a staff-only table


class Check(NamedTuple):
    id: str  # "height/weather"
    group: str  # the group that a failure is charged to
    status: str  # "passed", "failed", "todo" or "skipped"
    message: str = ""
    lesson: Lesson | None = None
    counts: bool = True  # false when it is only shown, and another check carries its points
    secret: bool = False  # it uses a staff-only table


class Group(NamedTuple):
    points: float
    max_points: float
    remark: str = ""  # why it was not graded: "not claimed"


class Report(NamedTuple):
    file: str
    seed: int | None  # None once it is withheld from the student
    groups: Mapping[str, Group]  # always all nine
    checks: tuple[Check, ...]
    notes: tuple[str, ...] = ()  # for the student and the TA; they cost nothing
    flags: tuple[str, ...] = ()  # notes that need a person's look: "flat-list"
    stalled: bool = False  # a call hit the wall clock, not the CPU limit

    @property
    def score(self) -> float:
        """The bonus included."""
        return round(sum(group.points for group in self.groups.values()), 6)

    @property
    def max_score(self) -> float:
        """The bonus left out."""
        return round(sum(g.max_points for name, g in self.groups.items() if name != "bonus"), 6)

    @property
    def problems(self) -> list[Check]:
        """The checks to mend, in the order in which to mend them."""
        return [check for check in self.checks if check.status in ("failed", "todo")]

    @property
    def lessons(self) -> list[tuple[Lesson, list[Check]]]:
        """Each cause once, with the checks that it broke directly."""
        causes: dict[Lesson, list[Check]] = {}
        for check in self.problems:
            if check.lesson and not check.lesson.because:
                causes.setdefault(check.lesson, []).append(check)
        return list(causes.items())

    @property
    def main_mistake(self) -> str:
        """The first thing to fix: its name if it has one, else its headline."""
        first = (lesson for lesson, _ in self.lessons)
        return next((one.mistake.id if one.mistake else one.headline for one in first), "")

    def for_student(self) -> Report:
        """The same report without the seed, or anything drawn from a staff-only table."""
        said = "Your code fails on a table that only the staff have."

        def veil(check: Check) -> Check:
            if check.secret:
                check = check._replace(message=said if check.lesson else "")
            if check.lesson and check.lesson.secret:
                blank = Lesson(said, mistake=check.lesson.mistake, because=check.lesson.because)
                return check._replace(lesson=blank)
            return check

        return self._replace(seed=None, checks=tuple(map(veil, self.checks)))
