"""What grading finds, as plain values. The engine makes them, and reports show them."""

from __future__ import annotations

from collections.abc import Mapping
from math import floor
from typing import Literal, NamedTuple

from grader.rules.tables import Table
from grader.rules.trees import Node, Path

# The two groups that every homework has.
STYLE = "style"
BONUS = "bonus"

Status = Literal["passed", "failed", "todo", "skipped"]


class Mistake(NamedTuple):
    """A known misconception."""

    id: str  # "natural-log"
    hint: str  # points at the idea, never at the code


class Explanation(NamedTuple):
    """One thing to fix, with the evidence. Every check that it broke refers to it."""

    headline: str
    working: tuple[str, ...] = ()  # paragraphs
    quotes: tuple[tuple[int, str], ...] = ()  # the student's own lines, with their numbers
    mistake: Mistake | None = None
    function: str = ""  # the student's function that it is about
    because: str | None = None  # the earlier function that is the real cause, if one is
    table: Table | None = None  # the counterexample
    attr: str | None = None  # the attribute that the call asked about
    tree: Node | None = None
    path: Path | None = None  # to the faulty node
    reaching: tuple[int, ...] = ()  # the positions of the rows that reach that node
    replay: str = ""  # Python that repeats the call
    secret: bool = False  # it is drawn from a staff-only table


class Check(NamedTuple):
    """One named table, or one family of generated tables, for one group."""

    id: str  # "GROUP/TABLE"
    group: str  # the group that a failure is charged to
    status: Status
    message: str = ""
    explanation: Explanation | None = None
    counts: bool = True  # false when it is only shown, and another check carries its points
    secret: bool = False  # it uses a staff-only table


class Group(NamedTuple):
    """The mark for one part of the work."""

    share: float  # of its points that were earned, from 0 to 1
    max_points: float
    remark: str = ""  # why it was not graded: "not claimed"
    left_out: bool = False  # by --only

    @property
    def points(self) -> float:
        """Rounded down to hundredths, so that nearly right never becomes full marks."""
        if self.remark:
            return 0
        if self.share == 1:
            return self.max_points
        return floor(self.max_points * self.share * 100 + 1e-9) / 100


class Report(NamedTuple):
    """All that was found in one file."""

    file: str
    seed: int | None  # None once it is withheld from the student
    groups: Mapping[str, Group]  # all of the homework's, in order
    checks: tuple[Check, ...]
    notes: tuple[str, ...] = ()  # for the student and the TA; they cost nothing
    flags: tuple[str, ...] = ()  # what needs a person's look: "flat-list"
    stalled: bool = False  # the machine may be to blame, so it is worth grading again alone

    @property
    def score(self) -> float:
        """The points earned, the bonus included."""
        return round(sum((group.points for group in self.groups.values()), 0.0), 6)

    @property
    def max_score(self) -> float:
        """The points that can be earned without the bonus."""
        required = [group for name, group in self.groups.items() if name != BONUS]
        return round(sum(group.max_points for group in required), 6)

    @property
    def failed(self) -> list[Check]:
        """The checks that failed or are not written, in the order in which to fix them."""
        return [check for check in self.checks if check.status in ("failed", "todo")]

    @property
    def explanations(self) -> list[tuple[Explanation, list[Check]]]:
        """Each cause once, with the checks that it broke directly."""
        causes: dict[Explanation, list[Check]] = {}
        for check in self.failed:
            if check.explanation and not check.explanation.because:
                causes.setdefault(check.explanation, []).append(check)
        return list(causes.items())

    @property
    def main_mistake(self) -> str:
        """The first thing to fix: its name if it has one, else its headline."""
        if not self.explanations:
            return ""
        first, _ = self.explanations[0]
        return first.mistake.id if first.mistake else first.headline

    def with_points(self, points: Mapping[str, float]) -> Report:
        """The same report under other weights. That needs none of the student's code."""
        groups = {
            name: group._replace(max_points=points[name]) for name, group in self.groups.items()
        }
        return self._replace(groups=groups)

    def for_student(self) -> Report:
        """The same report without the seed, or anything drawn from a staff-only table."""
        return self._replace(seed=None, checks=tuple(map(_hide_staff_table, self.checks)))


def _hide_staff_table(check: Check) -> Check:
    said = "Your code fails on a table that only the staff have."
    if check.secret:
        check = check._replace(message=said if check.explanation else "")
    if (shown := check.explanation) and shown.secret:
        blank = Explanation(said, mistake=shown.mistake, because=shown.because)
        return check._replace(explanation=blank)
    return check
