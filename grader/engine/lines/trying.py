"""Trying candidates in the worker, within a budget of calls."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from grader.engine.attempt import Attempt, judge
from grader.engine.lines.candidates import Candidate
from grader.engine.lines.sites import Code
from grader.engine.listing import Listing, bound_by, changed_by, first_line
from grader.engine.questions import Question, Trial
from grader.sandbox.calls import Edit

AS_WRITTEN = Edit(0, "")  # no change, under the same limits as any variant


class Budget:
    """The calls that are left for one file's searches. A count, so that reports repeat."""

    def __init__(self, calls: int) -> None:
        self.calls = calls


class Variants:
    """Asks questions of variants of one file."""

    def __init__(self, attempt: Attempt, listing: Listing, budget: Budget) -> None:
        self.attempt, self.listing, self.budget = attempt, listing, budget
        self.code = Code(listing.source)
        self._dependents = cache(self._find_dependents)

    def edit_for(self, candidate: Candidate) -> Edit:
        """The candidate as the worker takes it."""
        statement = candidate.site.statement
        text = self.code.changed(self.code.span(statement), candidate.changes)
        return Edit(first_line(statement), text, self._dependents(statement))

    def ask(self, pairs: Sequence[tuple[Edit, Question]]) -> list[Trial[Any]]:
        """A trial for each variant and question. They are sent together, which is quicker."""
        self.budget.calls -= len(pairs)
        calls = [[self.attempt.call_for(question)._replace(edit=edit)] for edit, question in pairs]
        return [judge(pairs[at][1], answer) for at, _, answer in self.attempt.runner.stream(calls)]

    def trials(self, edit: Edit, questions: Sequence[Question]) -> Iterator[Trial[Any]]:
        """One variant's trials, in growing batches, so that stopping early saves most calls."""
        start, size = 0, 2
        while start < len(questions):
            yield from self.ask([(edit, one) for one in questions[start : start + size]])
            start, size = start + size, size * 3

    def _find_dependents(self, edited: ast.stmt) -> tuple[int, ...]:
        """The statements to run again, since they hold on to what the edited one made before."""
        return tuple(
            first_line(one)
            for one in self.listing.reachable
            if one is not edited and edited in self.listing.reached_from(_values_made_by(one))
        )


def _values_made_by(statement: ast.stmt) -> set[str]:
    """The names whose values it makes or changes. A plain function looks its own up as it runs."""
    is_assignment = isinstance(statement, ast.Assign | ast.AnnAssign)
    is_made_now = is_assignment or getattr(statement, "decorator_list", None)
    return changed_by(statement) | (bound_by(statement) if is_made_now else set())
