"""A trial is one call, its answer, and what the rules say is wrong with that answer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.checks.plan import Plan
from grader.common.faults import Fault
from grader.homeworks.id3.families import Family
from grader.rules.legal import flaws
from grader.rules.measures import TOLERANCE, counts, entropy, gains
from grader.rules.structure import Flaw
from grader.rules.tables import Attribute, Table
from grader.rules.trees import Node
from grader.sandbox.runner import HALTS, Runner
from grader.sandbox.wire import Answer, Call

SHAPES = Table(
    (Attribute("shape", ("round", "square")),),
    Attribute("class", ("yes", "no")),
    (("round", "yes"), ("square", "no")),
)
FUNCTIONS = {
    "accessors": "TREE_1",
    "entropy": "compute_entropy",
    "gain": "compute_gain",
    "trees": "create_tree",
    "bonus": "create_tree",
}


class Problem(NamedTuple):
    """A fault of the call, a flaw of its tree, both, or neither: then it is a wrong number."""

    fault: Fault | None = None
    flaw: Flaw | None = None

    @property
    def kind(self) -> str:
        """Problems of one kind are taken for one failure, in shrinking and in reports."""
        if self.fault is None:
            return self.flaw.kind if self.flaw else "wrong-number"
        if self.fault.kind in HALTS:
            return "halted"
        return f"{self.fault.kind} {self.fault.function} {self.fault.error}"


class Trial(NamedTuple):
    call: Call
    answer: Answer
    problems: tuple[Problem, ...]

    @property
    def table(self) -> Table:
        return self.call.table

    @property
    def tree(self) -> Node | None:
        return self.answer if isinstance(self.answer, Node) else None

    def shows(self, kind: str) -> Problem | None:
        return next((problem for problem in self.problems if problem.kind == kind), None)


def right_number(call: Call) -> float:
    if call.function == "compute_entropy":
        return entropy(counts(call.table.rows))
    return gains(call.table.rows, [call.attr])[call.attr]


@lru_cache(maxsize=512)  # a class's answers are mostly the same few
def judge(call: Call, answer: Answer) -> Trial:
    if isinstance(answer, Fault):
        return Trial(call, answer, (Problem(answer),))
    if isinstance(answer, Node):
        found = flaws(answer, call.table)
        return Trial(call, answer, tuple(Problem(_fault(flaw), flaw) for flaw in found))
    right = abs(answer - right_number(call)) <= TOLERANCE
    return Trial(call, answer, () if right else (Problem(),))


def _fault(flaw: Flaw) -> Fault | None:
    return flaw.site.node.fault if flaw.kind in ("unreadable", "inconsistent") else None


def _calls(stage: str, family: Family) -> list[Call]:
    return [
        Call(FUNCTIONS[stage], table, attr, family.secret)
        for table in family.tables
        for attr in range(len(table.attributes) if stage == "gain" else 1)
    ]


class Bench:
    """One submission's trials. Each family is run once, when a check first wants it."""

    def __init__(self, runner: Runner, plan: Plan) -> None:
        self.runner, self.plan = runner, plan
        self._done: dict[tuple[str, str], list[Trial]] = {}

    def run(self, call: Call) -> Trial:
        return judge(call, self.runner.one(call))

    def families(self, stage: str, families: Sequence[Family]) -> list[tuple[Family, list[Trial]]]:
        """The trials of each family, up to the first call that gives no answer."""
        fresh = [family for family in families if (stage, family.name) not in self._done]
        # A loop that only a later stage of the work provokes must not cost the earlier one.
        fresh.sort(key=lambda family: (family.secret, not family.any_order))
        for number, call, answer in self.runner.ask([_calls(stage, family) for family in fresh]):
            self._done.setdefault((stage, fresh[number].name), []).append(judge(call, answer))
        return [(family, self._done[stage, family.name]) for family in families]

    def stage(self, stage: str) -> list[tuple[Family, list[Trial]]]:
        return self.families(
            stage, getattr(self.plan, stage, None) or [Family("TREE_1", (SHAPES,))]
        )

    def trials(self, stage: str) -> list[Trial]:
        return [trial for _, trials in self.stage(stage) for trial in trials]

    def failures(self, stage: str) -> list[Trial]:
        return [trial for trial in self.trials(stage) if trial.problems]
