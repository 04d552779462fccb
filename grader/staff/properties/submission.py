"""A submission as three functions of a table. Each call goes to the confined worker."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

from grader.common.faults import Fault, sentence
from grader.engine.rubric import load_rubric
from grader.engine.source import read_source
from grader.rules.accessors import UNWRITTEN
from grader.rules.tables import Table
from grader.rules.trees import Node, nodes
from grader.sandbox.launch import Launcher
from grader.sandbox.runner import HALTS, Runner
from grader.sandbox.wire import Answer, Call


class Broken(AssertionError):
    """A law does not hold, or a call gave no answer."""


class Halted(Broken):
    """The worker had to be stopped, so the table is not worth shrinking."""


class Unwritten(Broken):
    """The function is missing, or still a stub."""


class Submission:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner

    @property
    def claims_bonus(self) -> bool:
        return self._runner.claims_bonus

    def entropy(self, table: Table) -> float:
        answer = self._ask(Call("compute_entropy", table))
        assert isinstance(answer, float)
        return answer

    def gain(self, table: Table, attribute: str | None = None) -> float:
        """The gain of the attribute of that name, or else of the first."""
        answer = self._ask(
            Call("compute_gain", table, table.position(attribute) if attribute else 0)
        )
        assert isinstance(answer, float)
        return answer

    def tree(self, table: Table) -> Node:
        answer = self._ask(Call("create_tree", table))
        assert isinstance(answer, Node)
        for _, node in nodes(answer):
            if node.fault:
                raise _error(node.fault)
        return answer

    def _ask(self, call: Call) -> Answer:
        if isinstance(answer := self._runner.one(call), Fault):
            raise _error(answer)
        return answer


def _error(fault: Fault) -> Broken:
    kind = Unwritten if fault.kind in UNWRITTEN else Halted if fault.kind in HALTS else Broken
    return kind(sentence(fault))


@contextmanager
def open_submission(
    path: str | os.PathLike[str], rubric: str | None = None
) -> Iterator[Submission]:
    source, rules = read_source(path), load_rubric(rubric)
    # Each call keeps its limits; how many calls there are is up to the TA.
    rules = rules._replace(limits=rules.limits._replace(total_seconds=1e6))
    with closing(Launcher()) as launcher, Runner(source, rules, launcher) as runner:
        yield Submission(runner)
