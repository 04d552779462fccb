"""A question is one call to make. A trial is a question, its answer, and its problems."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from grader.common.faults import HALTS, Fault
from grader.engine.results import Explanation, ProblemKind
from grader.rules.structure import Flaw
from grader.rules.tables import Table
from grader.rules.trees import Node
from grader.sandbox.calls import Call


class Symptom(NamedTuple):
    """Problems with the same symptom are taken for one, in shrinking and in reports."""

    kind: ProblemKind
    function: str = ""
    error: str = ""


class Problem(NamedTuple):
    """One thing that is wrong with an answer. With no fault and no flaw, it is simply not right."""

    fault: Fault | None = None  # the call, or an accessor, gave no usable answer
    flaw: Flaw | None = None  # a node of the tree breaks a rule

    @property
    def kind(self) -> ProblemKind:
        """Every fault that ends the worker is of one kind, "halted"."""
        if self.fault:
            return "halted" if self.fault.kind in HALTS else self.fault.kind
        return self.flaw.kind if self.flaw else "wrong-answer"

    @property
    def symptom(self) -> Symptom:
        """What it has in common with the same problem on another table."""
        if self.fault and self.kind != "halted":
            return Symptom(self.kind, self.fault.function, self.fault.error)
        return Symptom(self.kind)


class Question(Protocol):
    """What each homework's questions can do. They are values."""

    def __hash__(self) -> int: ...

    @property
    def function(self) -> str:
        """The student's function that is called."""

    @property
    def table(self) -> Table:
        """The rows that it is about."""

    @property
    def secret(self) -> bool:
        """Whether those come from a staff-only table."""

    def call(self) -> Call:
        """The call that asks it."""

    def judge(self, answer: Any) -> tuple[Problem, ...]:
        """All that is wrong with an answer that is no fault."""

    def describe(self, answer: Any, problem: Problem) -> str:
        """One line on a problem that `judge` found."""

    def explain(self, answer: Any, problem: Problem) -> Explanation:
        """The example and its working. The headline goes on from the function's name."""

    def shrink(self, fails: Callable[[Self], bool]) -> Self:
        """The smallest question of this sort that still `fails`."""


Q = TypeVar("Q", bound=Question)


class Trial(NamedTuple, Generic[Q]):
    """A question that was asked."""

    question: Q
    answer: Any  # a Fault, or what the call's reader gives
    problems: tuple[Problem, ...]

    @property
    def table(self) -> Table:
        """The question's rows."""
        return self.question.table

    @property
    def tree(self) -> Node | None:
        """The answer, if it is a tree. A homework's own kind of tree has a `drawing`."""
        if isinstance(self.answer, Node):
            return self.answer
        return getattr(self.answer, "drawing", None)

    def shows(self, kind: ProblemKind) -> Problem | None:
        """Its first problem of this kind."""
        return next((problem for problem in self.problems if problem.kind == kind), None)

    def like(self, symptom: Symptom) -> Problem | None:
        """Its first problem with this symptom."""
        return next((problem for problem in self.problems if problem.symptom == symptom), None)


class Family(Generic[Q]):
    """The questions of one check, which is passed only in full. The simplest comes first."""

    def __init__(self, name: str, questions: Iterable[Q]) -> None:
        self.name = name
        self.questions = tuple(questions)
        self.secret = self.questions[0].secret
