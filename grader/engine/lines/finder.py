"""All the searches for faulty lines in one file, which share one budget."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any

from grader.common.faults import Fault
from grader.engine.attempt import Attempt
from grader.engine.homework import Homework
from grader.engine.lines.goal import goal_for
from grader.engine.lines.search import Cure, Found, Search
from grader.engine.lines.trying import Budget, Variants
from grader.engine.listing import Listing, bound_by
from grader.engine.marking import Marker
from grader.engine.questions import Question, Trial
from grader.engine.tasks import Task
from grader.sandbox.calls import Edit

UNITS = 4500  # of work, for all of them
MAX_NAMES = 500  # that are compared with a missing one
MAX_UNUSED = 6  # names that are tried in its place


class LineFinder:
    """It is given public trials only, so no staff-only table steers it."""

    def __init__(self, homework: Homework, marker: Marker, listing: Listing) -> None:
        self.homework, self.marker, self.listing = homework, marker, listing
        self.budget = Budget(UNITS)
        self.cures: list[Cure] = []

    def search(
        self, task: Task, attempt: Attempt, example: Trial[Any], trials: Sequence[Trial[Any]]
    ) -> Found:
        """Look for an edit that cures this example and, as far as it can, the other trials."""
        goal = goal_for(task, example, trials, self.marker, self.listing)
        variants = Variants(attempt, self.listing, self.budget)
        make_repairs = partial(self.homework.repairs, task, self.listing)
        try:
            found = Search(goal, variants, make_repairs).find(self.cures)
        except Exception:  # out of budget, or on code that no edit foresees: only the line is lost
            return Found()
        if found.cure and found.cure not in self.cures:
            self.cures.append(found.cure)
        return found

    def other_name(
        self, name: str, fault: Fault, attempt: Attempt, trial: Trial[Any]
    ) -> str | None:
        """A name of the student's that passes in place of this one.

        It is nearly the same or, where this one is missing altogether, is one that nothing uses.
        """
        defined = {one for statement in self.listing.statements for one in bound_by(statement)}
        others = sorted(one for one in defined - set(self.homework.to_write) if len(one) < 100)
        spelled = {one.lower(): one for one in others[:MAX_NAMES]}
        close = get_close_matches(name.lower(), spelled, n=2, cutoff=0.75)
        unused = self._unused() if fault.kind == "missing" else []
        for other in dict.fromkeys([*map(spelled.get, close), *unused[:MAX_UNUSED]]):
            if self.passes_with(attempt, [trial.question], f"{name} = {other}"):
                return other
        return None

    def passes_with(self, attempt: Attempt, questions: Sequence[Question], statement: str) -> bool:
        """Whether these pass after one more top-level statement."""
        variants = Variants(attempt, self.listing, self.budget)
        trials = variants.ask([(Edit(1, statement), question) for question in questions])
        return not any(trial.problems for trial in trials)

    def _unused(self) -> list[str]:
        reached = set(self.listing.reachable)
        own = [
            one for one in self.listing.statements if isinstance(one, ast.FunctionDef | ast.Assign)
        ]
        return [name for one in own if one not in reached for name in sorted(bound_by(one))]
