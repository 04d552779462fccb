"""Giving each failed check its explanation, so that checks with one cause share one."""

from __future__ import annotations

import ast
from collections.abc import Collection
from functools import cache
from typing import Any

from grader.common.faults import HALTS, TOP_LEVEL, UNWRITTEN, Fault
from grader.engine.attempt import Attempt
from grader.engine.checks import Decision, Failure
from grader.engine.explain import advice
from grader.engine.explain.diagnosis import Diagnosis
from grader.engine.explain.names import named_by_cure
from grader.engine.homework import Homework
from grader.engine.lines.finder import LineFinder
from grader.engine.lines.plain import is_certain
from grader.engine.lines.search import Cure
from grader.engine.listing import Listing, bound_by, names_in
from grader.engine.marking import Marked, Marker
from grader.engine.questions import Trial
from grader.engine.results import Check, Explanation
from grader.engine.tasks import Task


class Explainer:
    """Explains marks that are already final."""

    def __init__(self, homework: Homework, marker: Marker, listing: Listing) -> None:
        self.homework, self.marker, self.listing = homework, marker, listing
        self.finder = LineFinder(homework, marker, listing)
        self._at_top_level = cache(self._explain_top_level)
        self._unwritten: dict[str, Explanation] = {}
        self._diagnoses: dict[tuple[str, Attempt], Diagnosis] = {}
        self._shown: list[Explanation] = []

    def explain(self, marked: Marked, decision: Decision) -> Check:
        """The decision's check, with an explanation if it failed."""
        if decision.load_fault:
            explanation = self._at_top_level(decision.load_fault)
        elif decision.failure:
            explanation = self._of_failure(marked.task, marked.attempt, decision.failure)
        else:
            return decision.check
        if explanation not in self._shown:
            self._shown.append(explanation)
        return decision.check._replace(explanation=self._after_earlier(explanation))

    def diagnosis(self, task: Task, attempt: Attempt | None = None) -> Diagnosis:
        """Of the task under this attempt, or else under the one in which it was marked."""
        attempt = attempt or self.marker.mark_task(task)[0].attempt
        if (task.name, attempt) not in self._diagnoses:
            earlier = [self.diagnosis(self.marker.tasks[name]) for name in task.reuses]
            self._diagnoses[task.name, attempt] = Diagnosis(task, attempt, earlier, self.finder)
        return self._diagnoses[task.name, attempt]

    def _of_failure(self, task: Task, attempt: Attempt, failure: Failure) -> Explanation:
        fault = failure.problem.fault
        if fault and fault.function == TOP_LEVEL:
            return advice.at_top_level(fault, self.listing, self.homework, is_fatal=True)
        if fault and (load_fault := self._left_undefined(fault)):
            return self._at_top_level(load_fault)
        if fault and fault.kind in UNWRITTEN:
            return self._not_written(fault, attempt, failure.trial)
        return self.diagnosis(task, attempt).explain(failure.trial, failure.problem)

    def _left_undefined(self, fault: Fault) -> Fault | None:
        """The fault of the top-level statement that should have defined what this one misses."""
        missing = fault.function if fault.kind == "missing" else fault.subject
        if fault.kind == "missing" or fault.error == "NameError":
            for load_fault in self.marker.runner.load_faults:
                statement = self.listing.statement_at(load_fault.outer)
                made = bound_by(statement) if statement else frozenset()
                if missing in made or ("*" in made and fault.error == "NameError"):
                    return load_fault
        return None

    def _not_written(self, fault: Fault, attempt: Attempt, trial: Trial[Any]) -> Explanation:
        name = fault.within[-1] if fault.within else fault.function
        if trial.question.secret:  # what is kept here is shown to the student
            return advice.unwritten(name, fault, self.listing, self.homework)
        if name not in self._unwritten:
            if meant := self.finder.other_name(name, fault, attempt, trial):
                self._unwritten[name] = advice.misspelt(name, meant, self.listing)
            elif fault.kind == "todo" and not fault.line and _is_computed(name, self.listing):
                self._unwritten[name] = self._with_cure(advice.came_out_none(name), [name])
            else:
                self._unwritten[name] = advice.unwritten(name, fault, self.listing, self.homework)
        return self._unwritten[name]

    def _explain_top_level(self, fault: Fault) -> Explanation:
        """If the statement was to make a value that a task reads, a cure shows where it fails."""
        earlier = self._left_undefined(fault)
        if earlier and earlier.outer < fault.outer:
            return self._at_top_level(earlier)
        explanation = advice.at_top_level(fault, self.listing, self.homework, is_fatal=False)
        statement = self.listing.statement_at(fault.outer)
        if statement is None or fault.kind in HALTS:
            return explanation
        if statement not in self.listing.reachable:
            return self._of_a_test(statement, fault, explanation)
        if is_certain(fault, self.listing):
            return explanation
        return self._with_cure(explanation, bound_by(statement))

    def _of_a_test(self, statement: ast.stmt, fault: Fault, alone: Explanation) -> Explanation:
        """A statement that only tries the code out may be right, if that code fails a task too."""
        tried = set(self.listing.reached_from(names_in(statement)))
        for task in self.marker.marked_tasks:
            diagnosis = self.diagnosis(task)
            problems = [(trial, one) for trial in diagnosis.trials for one in trial.problems]
            for trial, problem in problems:
                if problem.fault and _where(problem.fault) == _where(fault):
                    return advice.also_at_top_level(diagnosis.explain(trial, problem), fault)
            is_tried = tried.intersection(self.listing.definitions(task.function))
            if problems and is_tried and not is_certain(fault, self.listing):
                alone = alone._replace(line=None, quotes=())
        return alone

    def _with_cure(self, explanation: Explanation, names: Collection[str]) -> Explanation:
        """Add the line that keeps one of these variables from its value, if it is found."""
        for task in self.marker.tasks.values():
            cure = self._cure_of(task) if task.function in names else None
            if cure and cure.candidate.line != explanation.line:
                return explanation._replace(
                    line=cure.candidate.line,
                    quotes=self.listing.quote(cure.candidate.line),
                    edit=cure.edited_line,
                    mistake=named_by_cure(cure) or explanation.mistake,
                )
        return explanation

    def _cure_of(self, task: Task) -> Cure | None:
        diagnosis = self.diagnosis(task)
        failing = [trial for trial in diagnosis.trials if trial.problems]
        if not failing:
            return None
        return self.finder.search(task, diagnosis.attempt, failing[0], diagnosis.trials).cure

    def _after_earlier(self, explanation: Explanation) -> Explanation:
        """A fault in a helper that two functions call is shown once, for the first of them."""
        for earlier in self._shown[: self._shown.index(explanation)]:
            if explanation.line and earlier.line:
                same = explanation.line == earlier.line
            else:
                same = bool(explanation.mistake) and explanation.mistake == earlier.mistake
            if same and earlier.function:
                first = self._after_earlier(earlier)
                return explanation._replace(
                    because=first.because or first.function,
                    line=first.line,
                    mistake=first.mistake or explanation.mistake,
                )
        return explanation


def _where(fault: Fault) -> tuple[str, int]:
    return fault.error, fault.line


def _is_computed(name: str, listing: Listing) -> bool:
    """Whether a variable gets the result of a call, and so is no placeholder that was left."""
    values = [getattr(one, "value", None) for one in listing.definitions(name)[-1:]]
    return any(isinstance(value, ast.Call) for value in values)
