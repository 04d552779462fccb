"""Giving each failed check its explanation, so that checks with one cause share one."""

from __future__ import annotations

from functools import cache

from grader.checks.listing import Listing
from grader.checks.teaching.advice import advise
from grader.checks.teaching.causes import CALLS, Causes, size
from grader.checks.teaching.example import as_lesson, shrunk
from grader.checks.teaching.mistakes import name_mistake
from grader.checks.teaching.mistakes.case import Case
from grader.checks.trials import FUNCTIONS, Bench
from grader.checks.verdicts import Verdict
from grader.engine.results import Check, Explanation, Mistake


class Teacher:
    """Call it only when all scoring is done: its experiments may stop workers."""

    def __init__(self, bench: Bench, listing: Listing, verdicts: list[Verdict]) -> None:
        self.bench, self.listing, self.causes = bench, listing, Causes(bench)
        self.shown = {verdict.stage for verdict in verdicts}
        self.mistake, self.example = cache(self._mistake), cache(self._example)

    def explain(self, verdict: Verdict) -> Check:
        check, stage, failure = verdict
        if failure is None:
            return check
        trial, problem = failure
        if problem.fault and (advice := advise(problem.fault, self.listing)):
            return check._replace(explanation=advice)
        cause = self.causes.of(stage, trial, problem)
        if cause == "bonus" and self._same_mistake("bonus", "trees"):
            cause = "trees"
        if cause not in CALLS.get(stage, ()):
            return check._replace(explanation=self._lesson(cause, problem.kind))
        name = FUNCTIONS[cause]
        if cause in self.shown:
            example = self.example(stage, problem.kind, cause)
            explanation = example._replace(mistake=self.mistake(cause), because=name)
        else:  # with --only, the cause has no check of its own to be shown under
            explanation = self._lesson(cause, None)
        return check._replace(
            message=f"{check.message}, because {name} is wrong", explanation=explanation
        )

    def _mistake(self, stage: str) -> Mistake | None:
        passing = [trial for trial in self.bench.trials(stage) if not trial.problems]
        return name_mistake(Case(stage, self.causes.own(stage), passing, self.bench, self.listing))

    def _same_mistake(self, stage: str, earlier: str) -> bool:
        return bool(self.mistake(stage)) and self.mistake(stage) == self.mistake(earlier)

    def _lesson(self, stage: str, kind: str | None) -> Explanation:
        """On the stage's own mistake. A named one is explained only once."""
        if self.mistake(stage) or kind is None:
            best = min(self.causes.own(stage), key=lambda t: (t.call.secret, not t.tree, size(t)))
            kind = next(p.kind for p in best.problems if self.causes.of(stage, best, p) == stage)
        elif stage == "trees" and kind.startswith("raised") and self._only_the_order():
            kind = "not-best"
        # The same mistake in an earlier function, as through a helper that both call.
        echoed = (
            e for e in CALLS.get(stage, ()) if e in self.shown and self._same_mistake(stage, e)
        )
        because = next((FUNCTIONS[earlier] for earlier in echoed), None)
        return self.example(stage, kind, stage)._replace(
            mistake=self.mistake(stage), because=because
        )

    def _only_the_order(self) -> bool:
        """A builder that takes any order also raises where that order needs the bonus."""
        safe = (trials for family, trials in self.bench.stage("trees") if family.any_order)
        kinds = {problem.kind for trials in safe for trial in trials for problem in trial.problems}
        return kinds == {"not-best"} and any(t.shows("not-best") for t in self.causes.own("trees"))

    def _example(self, stage: str, kind: str, cause: str) -> Explanation:
        showing = sorted((t for t in self.bench.failures(stage) if t.shows(kind)), key=size)
        caused = (
            t for t in showing if (p := t.shows(kind)) and self.causes.of(stage, t, p) == cause
        )
        trial = next(caused, showing[0])
        if kind != "halted" and stage != "accessors":
            trial = shrunk(trial, kind, self.bench, core=stage == "trees")
        return as_lesson(trial, kind, self.listing)
