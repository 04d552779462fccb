"""Asking one submission questions, with or without the grader standing in for some functions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from grader.common.faults import Fault
from grader.engine.questions import Family, Problem, Q, Question, Trial
from grader.sandbox.calls import Call
from grader.sandbox.runner import LONG_TABLE, Runner


class Attempt:
    """The trials of one submission under one set of stand-ins. A family is run only once."""

    def __init__(self, runner: Runner, stand_ins: tuple[str, ...] = ()) -> None:
        self.runner, self.stand_ins = runner, stand_ins
        self._done: dict[Family[Any], list[Trial[Any]]] = {}
        self._asked_for: dict[Family[Any], set[str]] = {}

    def ask(self, question: Q, fresh: bool = False) -> Trial[Q]:
        """One trial. With `fresh`, the file is loaded again first."""
        call = self.call_for(question)._replace(fresh=fresh)
        return judge(question, self.runner.call(call))

    def trials(self, *families: Family[Q]) -> list[Trial[Q]]:
        """The trials of these families, each up to its first call that gives no answer."""
        if waiting := [family for family in families if family not in self._done]:
            self._run(waiting)
        return [trial for family in families for trial in self._done[family]]

    def failures(self, *families: Family[Q]) -> list[Trial[Q]]:
        """Those of the trials that have a problem."""
        return [trial for trial in self.trials(*families) if trial.problems]

    def finished(self, families: Iterable[Family[Q]]) -> list[Trial[Q]]:
        """The trials of those of these families that have been run."""
        return [trial for family in families for trial in self._done.get(family, ())]

    def stood_in(self, families: Iterable[Family[Any]]) -> list[str]:
        """The stand-ins that the student's code did call, when these families were run."""
        asked = {name for family in families for name in self._asked_for.get(family, ())}
        return [function for function in self.stand_ins if function in asked]

    def call_for(self, question: Question) -> Call:
        """The question's call, with this attempt's stand-ins."""
        return question.call()._replace(stand_ins=self.stand_ins)

    def _run(self, families: Sequence[Family[Q]]) -> None:
        """Long tables come last: a function that passes all the others gets more time there."""
        self._done.update((family, []) for family in families)
        batches = [
            (family, questions)
            for long in (False, True)
            for family in families
            if (questions := [one for one in family.questions if _is_long(one) == long])
        ]
        # A worker that has seen a staff-only table must be replaced, so those come last of all.
        batches.sort(key=lambda batch: batch[0].secret)
        calls = [[self.call_for(question) for question in questions] for _, questions in batches]
        self.runner.asked_for.clear()
        for batch, place, answer in self.runner.stream(calls, lambda: not self.failures(*families)):
            family, questions = batches[batch]
            self._done[family].append(judge(questions[place], answer))
        self._asked_for.update((family, set(self.runner.asked_for)) for family in families)


def _is_long(question: Question) -> bool:
    return len(question.table.rows) > LONG_TABLE


def judge(question: Q, answer: Any) -> Trial[Q]:
    """The trial of a question that got this answer."""
    if isinstance(answer, Fault):
        return Trial(question, answer, (Problem(answer),))
    return Trial(question, answer, _problems(question, answer))


@lru_cache(maxsize=1024, typed=True)  # a class's answers are mostly the same few
def _problems(question: Question, answer: Any) -> tuple[Problem, ...]:
    return question.judge(answer)
