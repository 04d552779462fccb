"""Which task is to blame for a failure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from grader.engine.attempt import Attempt
from grader.engine.explain.example import size, was_not_run
from grader.engine.questions import Problem, Question, Symptom, Trial
from grader.engine.tasks import Task


class Causes:
    """Tasks are named by their names here."""

    def __init__(self, tasks: Sequence[Task], attempt: Attempt) -> None:
        self.tasks, self.attempt = {task.name: task for task in tasks}, attempt
        self.own = cache(self._own)
        self._known: dict[tuple[Question, Symptom], str] = {}

    def failures(self, task: str) -> list[Trial[Any]]:
        """The task's failing trials."""
        return self.attempt.failures(*self.tasks[task].families)

    def of(self, task: str, trial: Trial[Any], problem: Problem) -> str:
        """The earliest task whose mistake accounts for this problem."""
        key = (trial.question, problem.symptom)
        if key not in self._known:
            self._known[key] = next(self._candidates(task, trial, problem), task)
        return self._known[key]

    def _own(self, task: str) -> list[Trial[Any]]:
        """The task's failures that no earlier task accounts for."""
        return [
            trial
            for trial in self.failures(task)
            if any(self.of(task, trial, problem) == task for problem in trial.problems)
        ]

    def _candidates(self, task: str, trial: Trial[Any], problem: Problem) -> Iterator[str]:
        if was_not_run(trial):
            stop = min((one for one in self.failures(task) if one.shows("halted")), key=size)
            if not was_not_run(stop):
                yield self.of(task, stop, stop.problems[0])
        broken = [earlier for earlier in self.tasks[task].builds_on if self.failures(earlier)]
        for suspect in self._suspects(trial, problem, broken):
            yield from (earlier for earlier in (suspect, *broken) if self.own(earlier))
        for earlier in self.tasks[task].reuses:
            if problem.fault or self.tasks[earlier].function == self.tasks[task].function:
                for other in self.failures(earlier):
                    twin = other.like(problem.symptom)
                    if twin and _place(twin) == _place(problem):
                        yield self.of(earlier, other, twin)

    def _suspects(self, trial: Trial[Any], problem: Problem, broken: list[str]) -> Iterator[str]:
        """A broken function that the fault arose in, or whose stand-in cures the problem."""
        yield from (one for one in broken if self.tasks[one].function in _place(problem))
        if problem.kind == "halted":
            return
        # Standing in for one function is better evidence than standing in for all.
        choices = [[earlier] for earlier in broken]
        if len(broken) > 1:
            choices.append(broken)
        for chosen in choices:
            stand_ins = tuple(self.tasks[one].function for one in chosen)
            again = Attempt(self.attempt.runner, stand_ins).ask(trial.question)
            if not again.like(problem.symptom) and not again.shows("halted"):
                yield chosen[-1]


def _place(problem: Problem) -> tuple[str, ...]:
    return problem.fault.within if problem.fault else ()
