"""The search for an edit that cures one task's failure."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from grader.engine.lines.bypass import Bypass
from grader.engine.lines.candidates import Candidate
from grader.engine.lines.edits.gathering import Gathering
from grader.engine.lines.goal import Goal
from grader.engine.lines.repairs import Repairs
from grader.engine.lines.screen import Screen
from grader.engine.lines.sites import Run, Sorts, sites_in, watched_source
from grader.engine.lines.testing import Tester
from grader.engine.lines.trying import AS_WRITTEN, Variants

# Code that is longer than this gets no search.
MAX_SITES, MAX_LETTERS = 3000, 50_000
MAX_PARTLY = 30  # candidates that are tried as the cure of one fault among several
MAX_LOCAL = 4  # cures of this task alone that are passed over, for one that cures later tasks too


class Cure(NamedTuple):
    """An edit that was seen to cure a failure."""

    candidate: Candidate
    sorts: Sorts  # of the values that the edited expression had
    edited_line: str
    is_whole: bool  # no table fails any more; otherwise there are other faults too


class Search:
    """One search. It changes no mark: those are final before it starts."""

    def __init__(self, goal: Goal, variants: Variants, repairs: Repairs) -> None:
        self.goal, self.variants, self.repairs = goal, variants, repairs
        self.example = goal.example.question
        self.tester = Tester(goal, variants)

    def find_cure(self, known: Sequence[Cure]) -> Cure | None:
        """An edit that cures every table, or else the most. `known` ones cured earlier tasks."""
        [as_written] = self.variants.ask([(AS_WRITTEN, self.example)])
        if not as_written.problems:  # it may fail through what an earlier call leaves behind
            [as_written] = self.variants.ask([(AS_WRITTEN, self.example)])
        if not as_written.problems or as_written.shows("halted"):
            return None
        for cure in known:
            [trial] = self.variants.trials(self.variants.edit_for(cure.candidate), [self.example])
            if not trial.problems and self.tester.cures_all(cure.candidate):
                return cure._replace(is_whole=True)
        run = self._watch()
        return self._search(run, as_written.answer) if run else None

    def _watch(self) -> Run | None:
        """Run the example with a spy on each expression."""
        sites, code = sites_in(self.goal.suspects), self.variants.code
        letters = sum(len(code.text(statement)) for statement in self.goal.suspects)
        if self.variants.budget.units <= 0 or len(sites) > MAX_SITES or letters > MAX_LETTERS:
            return None
        attempt = self.variants.attempt
        call = attempt.call_for(self.example)._replace(edit=AS_WRITTEN)
        seen = attempt.runner.spy_on(watched_source(code, sites), [call])
        return Run(self.variants.listing, code, sites, seen)

    def _search(self, run: Run, as_written: Any) -> Cure | None:
        local: list[Candidate] = []  # they cure this task, but not the same problem in a later one
        partly: list[Candidate] = []
        bypass = Bypass(run, self.goal, self.tester.changes_nothing)
        screen = Screen(self.goal, self.variants, bypass, as_written)
        for candidate in screen.curing(
            Gathering(run, self.goal, self.repairs, self.variants.budget)
        ):
            if not self.tester.cures_all(candidate):
                partly.append(candidate)
            elif self.tester.cures_later_tasks(candidate):
                return self._cure(candidate, run, is_whole=True)
            else:
                local.append(candidate)
                if len(local) > MAX_LOCAL:
                    break
        if local:
            return self._cure(local[0], run, is_whole=True)
        cured = {one: self.tester.count_cured(one) for one in partly[:MAX_PARTLY]}
        if any(cured.values()):
            return self._cure(max(cured, key=cured.__getitem__), run, is_whole=False)
        return None

    def _cure(self, candidate: Candidate, run: Run, is_whole: bool) -> Cure:
        return Cure(
            candidate, run.sorts(candidate.site.node), self._edited_line(candidate), is_whole
        )

    def _edited_line(self, candidate: Candidate) -> str:
        """The first line that the edit changes, as it is afterwards."""
        before = self.variants.code.text(candidate.site.statement).split("\n")
        after = self.variants.edit_for(candidate).text.split("\n")
        changed = [new for old, new in zip_longest(before, after, fillvalue="") if new != old]
        return changed[0] if changed else ""
