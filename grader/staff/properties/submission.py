"""A submission, for laws to question. Each call goes to the confined worker."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from grader.common.faults import HALTS, UNWRITTEN, Fault, sentence
from grader.engine.attempt import judge
from grader.engine.checks import describe
from grader.engine.grading import open_runner
from grader.engine.questions import Question
from grader.engine.rubric import Rubric, load_rubric
from grader.engine.source import read_source
from grader.homeworks.id3.questions import ID3Question
from grader.homeworks.id3.variants import VARIANTS, Variant
from grader.rules.tables import Table
from grader.rules.trees import Node, nodes
from grader.sandbox.launch import Launcher
from grader.sandbox.runner import Runner
from grader.staff.confinement import refuse_unconfined

NO_LIMIT = 1e6  # seconds


class Broken(AssertionError):
    """A law does not hold, or a call gave no answer."""


class Halted(Broken):
    """The worker had to be stopped, so the table is not worth shrinking."""


class Unwritten(Broken):
    """The function is missing, or still a stub."""


class Submission:
    """A solution. A call that gives no answer raises Broken.

    `ask` and `check` serve any homework. The rest is for ID3.
    """

    def __init__(self, runner: Runner, rubric: Rubric, patient: bool) -> None:
        self._runner, self.rubric, self._patient = runner, rubric, patient

    @property
    def claims_bonus(self) -> bool:
        """Whether its flag is set."""
        return self._runner.claims_bonus

    def ask(self, question: Question) -> Any:
        """The answer to one of the homework's questions, right or wrong."""
        [(_, _, answer)] = self._runner.stream([[question.call()]], lambda: self._patient)
        if isinstance(answer, Fault):
            raise _error(answer)
        return answer

    def check(self, question: Question) -> None:
        """Raise Broken unless the grader would accept the answer."""
        trial = judge(question, self.ask(question))
        for problem in trial.problems:
            raise _error(problem.fault) if problem.fault else Broken(describe(trial, problem))

    @property
    def variant(self) -> Variant:
        """The rubric's variant of ID3."""
        return VARIANTS[self.rubric.task["criterion"]]

    def entropy(self, table: Table) -> float:
        """The answer to task 2: the entropy of the class, or its Gini impurity."""
        variant = self.variant
        return float(self.ask(ID3Question(variant.impurity_function, table, variant=variant)))

    def gain(self, table: Table, attribute: str | None = None) -> float:
        """The answer to task 3, for the attribute of that name, or else for the first."""
        variant, column = self.variant, table.position(attribute) if attribute else 0
        return float(self.ask(ID3Question(variant.score_function, table, column, variant=variant)))

    def tree(self, table: Table) -> Node:
        """The tree, as its accessors show it."""
        tree: Node = self.ask(ID3Question("create_tree", table, special=self.claims_bonus))
        for _, node in nodes(tree):
            if node.fault:
                raise _error(node.fault)
        return tree


def _error(fault: Fault) -> Broken:
    kind = Unwritten if fault.kind in UNWRITTEN else Halted if fault.kind in HALTS else Broken
    return kind(sentence(fault))


@contextmanager
def open_submission(
    path: str | os.PathLike[str], rubric: str | None = None, unconfined: bool = False
) -> Iterator[Submission]:
    """The file, loaded in a worker for as long as the block lasts.

    Where the worker cannot be confined this refuses, unless `unconfined` allows it.
    """
    if not unconfined:
        refuse_unconfined()
    source, rules = read_source(path), load_rubric(rubric, path)
    with closing(Launcher()) as launcher, open_source(source, rules, launcher) as submission:
        yield submission


@contextmanager
def open_source(
    source: str, rubric: Rubric, launcher: Launcher, seconds: float = NO_LIMIT
) -> Iterator[Submission]:
    """The same for a file's text. Each call keeps its limits, and all share so many `seconds`.

    Where those have an end, a call on a long table may take what is left of them, as in grading.
    """
    limits = rubric.limits._replace(total_seconds=seconds)
    with open_runner(source, rubric._replace(limits=limits), launcher) as runner:
        yield Submission(runner, rubric, patient=seconds < NO_LIMIT)
