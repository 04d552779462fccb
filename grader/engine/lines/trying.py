"""Trying candidates in the worker, within a budget."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from typing import Any

from grader.common.faults import Fault
from grader.engine.attempt import Attempt, judge
from grader.engine.code import Code, Span
from grader.engine.lines.bundles import bundled_changes, bundles
from grader.engine.lines.candidates import Candidate
from grader.engine.lines.top_level import dependents
from grader.engine.listing import Listing, first_line
from grader.engine.questions import Question, Trial
from grader.sandbox.calls import Edit

# A unit of work takes about a tenth of a millisecond. A call of the worker costs one, each
# variant in it a third, and then come these.
CALLS_TO_A_UNIT = 290  # of functions, in the worker
LETTERS_TO_A_UNIT = 170  # of a text that is compiled
HALT = 4000  # units, for a variant that had to be stopped by the clock
RESERVE = 900  # units beyond the budget, to test the candidates that are waiting when it runs out
UNITS_FOR_A_ROUND = 300  # of trials, between two looks at the budget
LARGEST_BATCH = 18  # questions for one variant


class OutOfBudget(Exception):
    """Even the reserve is spent."""


class Budget:
    """The work that is left for one file's searches. It is a count, so that reports repeat."""

    def __init__(self, units: float) -> None:
        self.units = units


class Variants:
    """Asks questions of variants of one file."""

    def __init__(self, attempt: Attempt, listing: Listing, budget: Budget) -> None:
        self.attempt, self.listing, self.budget = attempt, listing, budget
        self.code = Code(listing.source)
        self._dependents = cache(partial(dependents, listing=listing))
        self._call_for = cache(attempt.call_for)
        self._compiled = ""
        self.fitting = 1  # the trials that fit in a round, going by the cost of the last ones
        self.as_written = Edit(0, "", self._dependents(None))  # under a variant's limits

    def under(self, attempt: Attempt) -> Variants:
        """The same, with the stand-ins of another attempt."""
        return self if attempt is self.attempt else Variants(attempt, self.listing, self.budget)

    def edit_for(self, candidate: Candidate) -> Edit:
        """The candidate as the worker takes it."""
        return self._edit(candidate.site.statement, candidate.changes)

    def screen(
        self, candidates: Sequence[Candidate], question: Question
    ) -> Iterator[tuple[Candidate, Trial[Any]]]:
        """Each candidate's trial on one question."""
        groups = list(bundles(candidates))
        trials = iter(self.ask([(self._edit_for_all(bundle), question) for bundle in groups]))
        for bundle in groups:
            for candidate, trial in zip(bundle, trials, strict=False):
                # One candidate that Python cannot read spoils its whole bundle.
                if getattr(trial.answer, "error", "") == "SyntaxError" and len(bundle) > 1:
                    [trial] = self.ask([(self.edit_for(candidate), question)])
                yield candidate, trial

    def ask(self, pairs: Sequence[tuple[Edit, Question]]) -> list[Trial[Any]]:
        """A trial for each variant and question. They are sent together, which is quicker."""
        calls = [[self._call_for(question)._replace(edit=edit)] for edit, question in pairs]
        answers = (answer for _, _, answer in self.attempt.runner.stream(calls))
        trials = [
            judge(question, one)
            for (edit, question), answer in zip(pairs, answers, strict=True)
            for one in _for_each_variant(answer, edit)
        ]
        self._charge([edit for edit, _ in pairs], trials)
        return trials

    def trials(self, edit: Edit, questions: Sequence[Question]) -> Iterator[Trial[Any]]:
        """One variant's trials, in batches, so that stopping early saves most calls."""
        start, size = 0, 2
        while batch := questions[start : start + size]:
            if self.budget.units < -RESERVE:
                raise OutOfBudget
            calls = [self._call_for(question)._replace(edit=edit) for question in batch]
            answers = self.attempt.runner.stream([calls])  # up to the first fault
            trials = [judge(batch[place], answer) for _, place, answer in answers]
            self._charge([edit] * len(trials), trials)
            start += len(trials)
            size = max(2, min(3 * size, self.fitting, LARGEST_BATCH))
            yield from trials

    def _charge(self, edits: Sequence[Edit], trials: Sequence[Trial[Any]]) -> None:
        compiled = [text for text, _ in groupby([self._compiled, *(one.text for one in edits)])]
        self._compiled = compiled[-1]
        units = (
            len(edits)
            + len(trials) / 3
            + self.attempt.runner.work_of_variants() / CALLS_TO_A_UNIT
            + sum(map(len, compiled[1:])) / LETTERS_TO_A_UNIT
            + HALT * any(trial.shows("halted") for trial in trials)
        )
        self.budget.units -= units
        self.fitting = int(UNITS_FOR_A_ROUND * len(trials) / units)

    def _edit_for_all(self, bundle: Sequence[Candidate]) -> Edit:
        edit = self._edit(bundle[0].site.statement, bundled_changes(bundle, self.code))
        return edit._replace(choices=len(bundle))

    def _edit(self, statement: ast.stmt, changes: Iterable[tuple[Span, str]]) -> Edit:
        text = self.code.changed(self.code.span(statement), changes)
        return Edit(first_line(statement), text, self._dependents(statement))


def _for_each_variant(answer: Any, edit: Edit) -> list[Any]:
    """A fault that ended the worker stands for every variant in the text."""
    if not edit.choices:
        return [answer]
    return [answer] * edit.choices if isinstance(answer, Fault) else list(answer)
