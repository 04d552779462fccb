"""Giving each failed check its explanation, so that checks with one cause share one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from grader.engine.checks import Decision
from grader.engine.explain.advice import advise
from grader.engine.explain.causes import Causes
from grader.engine.explain.example import as_explanation, shrunk, size
from grader.engine.homework import Homework
from grader.engine.listing import Listing
from grader.engine.marking import Marked
from grader.engine.questions import Symptom
from grader.engine.results import Check, Explanation, Mistake
from grader.engine.tasks import Evidence, Task


class Explainer:
    """Explains marks that are already final."""

    def __init__(
        self, homework: Homework, tasks: Sequence[Task], marked: Sequence[Marked], listing: Listing
    ) -> None:
        self.homework, self.listing, self.attempt = homework, listing, marked[0].attempt
        self.tasks = {task.name: task for task in tasks}
        self.causes = Causes(tasks, self.attempt)
        self.shown = {one.task.name for one in marked if any(d.failure for d in one.decisions)}
        self.mistake, self.example = cache(self._mistake), cache(self._example)

    def explain(self, task: Task, decision: Decision) -> Check:
        """The decision's check, with an explanation if it failed."""
        check, failure = decision
        if failure is None:
            return check
        trial, problem, _ = failure
        if problem.fault and (advice := advise(problem.fault, self.listing, self.homework)):
            return check._replace(explanation=advice)
        cause = self.causes.of(task.name, trial, problem)
        for earlier in self.tasks[cause].reuses:
            if self.tasks[earlier].function == task.function and self._same_mistake(cause, earlier):
                cause = earlier
        if cause not in task.builds_on:
            return check._replace(explanation=self._own(cause, problem.symptom))
        name = self.tasks[cause].function
        if cause in self.shown:
            example = self.example(task.name, problem.symptom, cause)
            explanation = example._replace(mistake=self.mistake(cause), because=name)
        else:  # with --only, the cause has no check of its own to be shown under
            explanation = self._own(cause, None)
        message = f"{check.message}, because {name} is wrong"
        return check._replace(message=message, explanation=explanation)

    def _mistake(self, name: str) -> Mistake | None:
        task, failing = self.tasks[name], self.causes.own(name)
        if not failing or any(trial.shows("halted") for trial in failing):
            return None
        passing = [trial for trial in self.attempt.trials(*task.families) if not trial.problems]
        alone = not any(self.causes.failures(earlier) for earlier in task.reuses[1:])
        evidence = Evidence(task, failing, passing, self.attempt, self.listing, alone)
        return next(iter(task.mistakes(evidence)), None)

    def _same_mistake(self, task: str, earlier: str) -> bool:
        return bool(self.mistake(task)) and self.mistake(task) == self.mistake(earlier)

    def _own(self, task: str, symptom: Symptom | None) -> Explanation:
        """On the task's own mistake. A named one is explained once, however many ways it shows."""
        if self.mistake(task) or symptom is None:
            best = min(
                self.causes.own(task), key=lambda t: (t.question.secret, not t.tree, size(t))
            )
            symptom = next(
                p.symptom for p in best.problems if self.causes.of(task, best, p) == task
            )
        # The same mistake in an earlier function, as through a helper that both call.
        echoed = (
            self.tasks[earlier].function
            for earlier in self.tasks[task].builds_on
            if earlier in self.shown and self._same_mistake(task, earlier)
        )
        example = self.example(task, symptom, task)
        return example._replace(mistake=self.mistake(task), because=next(echoed, None))

    def _example(self, task: str, symptom: Symptom, cause: str) -> Explanation:
        showing = sorted((t for t in self.causes.failures(task) if t.like(symptom)), key=size)
        caused = (
            t for t in showing if (p := t.like(symptom)) and self.causes.of(task, t, p) == cause
        )
        trial = next(caused, showing[0])
        if symptom.kind != "halted":
            trial = shrunk(trial, symptom, self.attempt)
        return as_explanation(trial, symptom, self.listing)
