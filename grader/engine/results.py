"""What grading finds, as plain values. The engine makes them, and reports show them."""

from collections import Counter
from collections.abc import Mapping
from math import floor
from typing import Literal, NamedTuple, Self

from grader.common.faults import FaultKind
from grader.rules.structure import FlawKind
from grader.rules.tables import Table
from grader.rules.trees import Node, Path

# The two groups that every homework has.
STYLE = "style"
BONUS = "bonus"

Status = Literal["passed", "failed", "todo", "skipped"]
ProblemKind = FaultKind | FlawKind | Literal["halted", "wrong-answer"]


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
    because: str | None = None  # an earlier function that has the same fault, and is shown for it
    table: Table | None = None  # the counterexample
    attr: str | None = None  # the attribute that the call asked about
    tree: Node | None = None
    path: Path | None = None  # to the faulty node
    reaching: tuple[int, ...] = ()  # the positions of the rows that reach that node
    replay: str = ""  # Python that repeats the call
    line: int | None = None  # the one line that is at fault, if that is known
    edit: str = ""  # that line as it was when the failure was cured; for the staff only
    kind: ProblemKind = "wrong-answer"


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
    limit: str = ""  # the rule that holds it below the share of its checks that pass
    stand_ins: tuple[str, ...] = ()  # functions that the grader answered for in marking it

    @property
    def points(self) -> float:
        """Rounded down to hundredths, so that nearly right never becomes full marks."""
        if self.remark:
            return 0
        if self.share == 1:
            return self.max_points
        return floor(self.max_points * self.share * 100 + 1e-9) / 100


class Flag(NamedTuple):
    """Something for a TA to look at. It costs nothing, and a student's page does not show it."""

    id: str  # "flat-list"
    reason: str
    line: int | None = None


class Report(NamedTuple):
    """All that was found in one file."""

    file: str
    seed: int | None  # None once it is withheld from the student
    groups: Mapping[str, Group]  # all of the homework's, in order
    checks: tuple[Check, ...]
    notes: tuple[str, ...] = ()  # for the student and the TA; they cost nothing
    flagged: tuple[Flag, ...] = ()
    stalled: bool = False  # the machine may be to blame, so it is worth grading again alone
    trees: tuple[tuple[str, Node], ...] = ()  # the student's own, by the name of a public table

    @property
    def score(self) -> float:
        """The points earned, the bonus included."""
        return round(sum((group.points for group in self.groups.values()), 0.0), 6)

    @property
    def score_without_bonus(self) -> float:
        """The points earned out of `max_score`."""
        return round(self.score - self.groups[BONUS].points, 6)

    @property
    def max_score(self) -> float:
        """The points that can be earned without the bonus."""
        required = [group for name, group in self.groups.items() if name != BONUS]
        return round(sum(group.max_points for group in required), 6)

    @property
    def flags(self) -> tuple[str, ...]:
        """The id of each flag."""
        return tuple(flag.id for flag in self.flagged)

    @property
    def failed(self) -> list[Check]:
        """The checks that failed or are not written, in the order in which to fix them."""
        return [check for check in self.checks if check.status in ("failed", "todo")]

    @property
    def explanations(self) -> list[tuple[Explanation, list[Check]]]:
        """Each cause once, with all the checks that it broke. Those that cost nothing come last."""
        causes: dict[Explanation, list[Check]] = {}
        for check in self.failed:
            if explanation := check.explanation:
                earlier = [cause for cause in causes if cause.function == explanation.because]
                causes.setdefault(earlier[0] if earlier else explanation, []).append(check)
        return sorted(causes.items(), key=lambda cause: not self.cost(cause[1]))

    @property
    def main_mistake(self) -> str:
        """The first thing to fix: its name if it has one, else its headline."""
        if not self.explanations:
            return ""
        first, _ = self.explanations[0]
        return first.mistake.id if first.mistake else first.headline

    def cost(self, checks: list[Check]) -> dict[str, float]:
        """The points that these failed checks lose, by group. A group's failures share its loss."""
        failures = Counter(check.group for check in self.failed if check.counts)
        costs = {}
        for name, count in Counter(check.group for check in checks if check.counts).items():
            group = self.groups[name]
            if lost := round((group.max_points - group.points) * count / failures[name], 2):
                costs[name] = lost
        return costs

    def with_points(self, points: Mapping[str, float]) -> Self:
        """The same report under other weights. That needs none of the student's code."""
        groups = {
            name: group._replace(max_points=points[name]) for name, group in self.groups.items()
        }
        return self._replace(groups=groups)

    def for_student(self) -> Self:
        """What a student may see: no seed, no edit, and of a staff-only table only pass or fail.

        A public check holds nothing that the worker said after it had seen such a table. A check
        on one is built anew here, from public parts alone.
        """
        public = [_without_edit(check) for check in self.checks if not check.secret]
        hidden: list[Check] = []
        for check in self.checks:
            if check.secret and check.counts:
                number = 1 + sum(earlier.group == check.group for earlier in hidden)
                hidden.append(_hidden(check, number, public))
        order = list(self.groups)
        checks = sorted(public + hidden, key=lambda one: (order.index(one.group), not one.counts))
        return self._replace(seed=None, checks=tuple(checks))


ON_A_STAFF_TABLE = "Your code fails on a table that only the staff have."


def _without_edit(check: Check) -> Check:
    if check.explanation and check.explanation.edit:
        return check._replace(explanation=check.explanation._replace(edit=""))
    return check


def _hidden(check: Check, number: int, public: list[Check]) -> Check:
    id = f"{check.group}/staff-table-{number}"
    if check.status in ("passed", "skipped"):
        return Check(id, check.group, check.status)
    # A failure in the same group that the student can see is likely to be the cause.
    seen = [one.explanation for one in public if one.group == check.group and one.explanation]
    explanation = seen[0] if seen else Explanation(ON_A_STAFF_TABLE)
    return Check(id, check.group, "failed", ON_A_STAFF_TABLE, explanation)
