"""What is wrong in one task: a small example, the faulty line and the mistake's name."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

from grader.common.faults import HALTS, UNWRITTEN, Fault
from grader.engine.attempt import Attempt
from grader.engine.checks import describe
from grader.engine.explain.example import as_explanation, shrunk, size, was_not_run, with_line
from grader.engine.explain.names import named_by_cure, named_by_error
from grader.engine.lines.finder import LineFinder
from grader.engine.lines.plain import is_certain, plain_line
from grader.engine.lines.search import Found
from grader.engine.listing import Listing
from grader.engine.questions import Problem, Symptom, Trial
from grader.engine.results import Explanation, Mistake
from grader.engine.tasks import Evidence, Task

CHANGE_A_FORMULA = ("swap-arguments", "keep-repeats")
MAX_WITNESSES = 8  # failing tables on which an import is tried
MAX_EXAMPLES = 4  # for one task; further symptoms get one sentence each


class Diagnosis:
    """`earlier` are those of the tasks whose failures may simply show in this one again.

    Nothing that is said about a public table draws on a staff-only one.
    """

    def __init__(
        self, task: Task, attempt: Attempt, earlier: Sequence[Diagnosis], finder: LineFinder
    ) -> None:
        self.task, self.attempt, self.earlier, self.finder = task, attempt, earlier, finder
        self.marker, self.listing = finder.marker, finder.listing
        self._examples: dict[Symptom, Trial[Any]] = {}

    @cached_property
    def trials(self) -> list[Trial[Any]]:
        """Those on public tables, and any others that marking the task has failed on."""
        trials = self.attempt.trials(*self.task.families)
        for marked in self.marker.mark_task(self.task):
            failed = [one.failure.trial for one in marked.decisions if one.failure]
            trials += [
                one for one in failed if marked.attempt is self.attempt and one not in trials
            ]
        return [trial for trial in trials if not trial.question.secret]

    def explain(self, trial: Trial[Any], problem: Problem) -> Explanation:
        """The explanation that this problem shares with all others of the same cause."""
        if origin := self._origin(problem):
            diagnosis, twin_trial, twin = origin
            return diagnosis.explain(twin_trial, twin)
        symptom = problem.symptom
        showing = [one for one in self.trials if one.like(symptom)]
        if trial.question.secret and all(map(was_not_run, showing)):  # only the staff will see this
            return as_explanation(trial, symptom)
        if self._has_one_cause or symptom == self._main_symptom:
            return self._main
        if symptom not in self._examples and len(self._examples) >= MAX_EXAMPLES:
            first = showing[0]
            return Explanation(f"{describe(first, first.like(symptom) or problem)}.")
        return self._with_plain_line(symptom)

    def _origin(self, problem: Problem) -> tuple[Diagnosis, Trial[Any], Problem] | None:
        """The same problem in an earlier task, if it has shown there."""
        for diagnosis in self.earlier:
            if problem.fault or diagnosis.task.function == self.task.function:
                for trial in diagnosis.trials:
                    twin = trial.like(problem.symptom)
                    if twin and _place(twin) == _place(problem):
                        return diagnosis, trial, twin
        return None

    @cached_property
    def _failing(self) -> list[Trial[Any]]:
        """The failures that are this task's own, the best example first."""
        own = [one for one in self.trials if self._own_problems(one)]
        return sorted(own, key=lambda trial: (was_not_run(trial), not trial.tree, size(trial)))

    def _own_problems(self, trial: Trial[Any]) -> list[Problem]:
        return [
            one for one in trial.problems if one.kind not in UNWRITTEN and not self._origin(one)
        ]

    @cached_property
    def _main_symptom(self) -> Symptom:
        return self._own_problems(self._failing[0])[0].symptom

    def _example(self, symptom: Symptom) -> Trial[Any]:
        if symptom not in self._examples:
            trial = min((one for one in self.trials if one.like(symptom)), key=size)
            is_halt = symptom.kind == "halted"
            self._examples[symptom] = trial if is_halt else shrunk(trial, symptom, self.attempt)
        return self._examples[symptom]

    def _with_plain_line(self, symptom: Symptom) -> Explanation:
        example = self._example(symptom)
        explanation = as_explanation(example, symptom)
        problem = example.like(symptom)
        if problem and problem.fault and (line := plain_line(problem.fault, self.listing)):
            explanation = with_line(explanation, line, problem, self.listing)
            showing = sorted((one for one in self.trials if one.like(symptom)), key=size)
            questions = [one.question for one in showing[:MAX_WITNESSES]]
            passes_with = partial(self.finder.passes_with, self.attempt, questions)
            mistake = named_by_error(problem.fault, self.listing, passes_with)
            return explanation._replace(mistake=mistake)
        return explanation

    @cached_property
    def _found(self) -> Found:
        example = self._example(self._main_symptom)
        problem = example.like(self._main_symptom)
        if problem and problem.fault and not _is_worth_a_search(problem.fault, self.listing):
            return Found()
        return self.finder.search(self.task, self.attempt, example, self.trials)

    @cached_property
    def _mistake(self) -> Mistake | None:
        """What the cure says for certain, or else what fits every failing table."""
        if any(trial.shows("halted") for trial in self._failing):
            return None
        cure = self._found.whole_cure
        by_cure = named_by_cure(cure) if cure else None
        # Some edits turn one formula into another, so then a formula that fits comes first.
        may_be_a_formula = cure is not None and cure.candidate.kind in CHANGE_A_FORMULA
        has_faults = any(problem.fault for trial in self._failing for problem in trial.problems)
        if by_cure and (has_faults or not may_be_a_formula):
            return by_cure
        if self.attempt is not self.marker.attempt_for(self.task):
            return by_cure  # the answers are also those of an earlier function that is wrong
        passing = [trial for trial in self.trials if not trial.problems]
        same_function = [one for one in self.earlier if one.task.function == self.task.function]
        alone = not any(trial.problems for one in same_function for trial in one.trials)
        evidence = Evidence(
            self.task, self._failing, passing, self.attempt, self.listing, alone, cure
        )
        # Where the code raised, it is not that a quantity came out wrong.
        by_quantity = None if self._main_symptom.kind == "raised" else self._found.wrong_quantity
        return next(iter(self.task.mistakes(evidence)), by_cure or by_quantity)

    @property
    def _has_one_cause(self) -> bool:
        return bool(self._mistake or self._found.whole_cure)

    @cached_property
    def _main(self) -> Explanation:
        symptom = self._main_symptom
        explanation = self._with_plain_line(symptom)
        if cure := self._found.cure:
            example = self._example(symptom)
            problem = example.like(symptom) or example.problems[0]
            explanation = with_line(explanation, cure.candidate.line, problem, self.listing)
            explanation = explanation._replace(edit=cure.edited_line)
        return explanation._replace(mistake=explanation.mistake or self._mistake)


def _is_worth_a_search(fault: Fault, listing: Listing) -> bool:
    """Of the faults that end a worker, only an endless loop can be tried again quickly."""
    if fault.kind in HALTS:
        line = "".join(text for _, text in listing.quote(fault.line))
        return fault.kind == "timeout" and line.lstrip().startswith("while")
    return not is_certain(fault, listing)


def _place(problem: Problem) -> tuple[str, ...]:
    return problem.fault.within if problem.fault else ()
