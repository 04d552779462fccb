"""Testing an edit that cures the example on all the other questions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from grader.engine.lines.candidates import Candidate
from grader.engine.lines.goal import Goal
from grader.engine.lines.trying import Variants
from grader.engine.questions import Question

WITNESSES = 6  # tables on which a right quantity must change nothing


class Tester:
    """For one goal."""

    def __init__(self, goal: Goal, variants: Variants) -> None:
        self.goal, self.variants = goal, variants
        self.symptom = goal.example.problems[0].symptom
        self.changes_nothing = cache(self._changes_nothing)
        self._sample = list(goal.sample)  # whichever refuted the last candidate first

    def cures_all(self, candidate: Candidate) -> bool:
        """Whether no question of the sample fails any more, and no other task is broken."""
        return self._passes(candidate, self._sample) and self._spares_other_tasks(candidate)

    def cures_later_tasks(self, candidate: Candidate) -> bool:
        """Whether the example's problem also goes where it shows again in a later task."""
        edit = self.variants.edit_for(candidate)
        return not any(
            trial.like(self.symptom)
            for attempt, questions in self.goal.later_failing
            for trial in self.variants.under(attempt).trials(edit, questions)
        )

    def count_cured(self, candidate: Candidate) -> int:
        """With several faults no edit cures all. It gives 0 unless this one clearly cures one."""
        passing = set(self.goal.passing)
        in_order = dict.fromkeys([*self._sample, *self.goal.passing])
        if not self._passes(candidate, [one for one in in_order if one in passing]):
            return 0
        trials = list(self.variants.trials(self.variants.edit_for(candidate), self.goal.failing))
        cured = sum(not trial.problems for trial in trials)
        is_gone = not any(trial.like(self.symptom) for trial in trials)
        needed = max(2, len(trials) / 4 if is_gone else len(trials) / 2)
        return cured if cured >= needed and self._spares_other_tasks(candidate) else 0

    def _spares_other_tasks(self, candidate: Candidate) -> bool:
        edit, edited = self.variants.edit_for(candidate), candidate.site.statement
        sharing = [
            one for used, questions in self.goal.others if edited in used for one in questions
        ]
        return not any(
            trial.problems
            for attempt, questions in [(self.variants.attempt, sharing), *self.goal.later_passing]
            for trial in self.variants.under(attempt).trials(edit, questions)
        )

    def _passes(self, candidate: Candidate, questions: Sequence[Question]) -> bool:
        for trial in self.variants.trials(self.variants.edit_for(candidate), questions):
            if trial.problems:
                self._sample = list(dict.fromkeys([trial.question, *self._sample]))
                return False
        return True

    def _changes_nothing(self, candidate: Candidate) -> bool:
        """Whether some failing tables get the same answers with this edit as without."""
        questions = self.goal.failing[:: max(1, len(self.goal.failing) // WITNESSES)]
        before, after = (
            [trial.answer for trial in self.variants.trials(edit, questions)]
            for edit in (self.variants.as_written, self.variants.edit_for(candidate))
        )
        return before == after
