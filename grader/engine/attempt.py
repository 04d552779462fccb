"""Asking one submission questions, with or without the grader standing in for some functions."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from grader.common.faults import Fault
from grader.engine.questions import Family, Problem, Q, Question, Trial
from grader.sandbox.calls import Call
from grader.sandbox.runner import Runner


class Attempt:
    """The trials of one submission under one set of stand-ins. A family is run only once."""

    def __init__(self, runner: Runner, stand_ins: tuple[str, ...] = ()) -> None:
        self.runner, self.stand_ins = runner, stand_ins
        self._done: dict[Family[Any], list[Trial[Any]]] = {}

    def ask(self, question: Q, fresh: bool = False) -> Trial[Q]:
        """One trial. With `fresh`, the file is loaded again first."""
        call = self.call_for(question)._replace(fresh=fresh)
        return judge(question, self.runner.call(call))

    def trials(self, *families: Family[Q]) -> list[Trial[Q]]:
        """The trials of these families, each up to its first call that gives no answer."""
        self._run(family for family in families if family not in self._done)
        return [trial for family in families for trial in self._done[family]]

    def failures(self, *families: Family[Q]) -> list[Trial[Q]]:
        """Those of the trials that have a problem."""
        return [trial for trial in self.trials(*families) if trial.problems]

    def call_for(self, question: Question) -> Call:
        """The question's call, with this attempt's stand-ins."""
        return question.call()._replace(stand_ins=self.stand_ins)

    def _run(self, families: Iterable[Family[Q]]) -> None:
        # A worker that has seen a staff-only table must be replaced, so those come last.
        ordered = sorted(families, key=lambda family: family.secret)
        batches = [[self.call_for(one) for one in family.questions] for family in ordered]
        for number, answer in self.runner.stream(batches):
            family = ordered[number]
            done = self._done.setdefault(family, [])
            done.append(judge(family.questions[len(done)], answer))


def judge(question: Q, answer: Any) -> Trial[Q]:
    """The trial of a question that got this answer."""
    if isinstance(answer, Fault):
        return Trial(question, answer, (Problem(answer),))
    return Trial(question, answer, _problems(question, answer))


@lru_cache(maxsize=512, typed=True)  # a class's answers are mostly the same few
def _problems(question: Question, answer: Any) -> tuple[Problem, ...]:
    return question.judge(answer)
