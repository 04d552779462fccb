"""The search for an edit that cures one task's failure."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

from grader.engine.lines.bypass import Bypass
from grader.engine.lines.candidates import SLIP, Candidate
from grader.engine.lines.edits.gathering import Gathering
from grader.engine.lines.goal import Goal
from grader.engine.lines.repairs import Repairs
from grader.engine.lines.screen import Screen
from grader.engine.lines.sites import Run, Sorts, sites_in, watched_source
from grader.engine.lines.testing import Tester
from grader.engine.lines.trying import OutOfBudget, Variants
from grader.engine.results import Mistake
from grader.sandbox.calls import Edit

# Code that is longer than this gets no search.
MAX_SITES, MAX_LETTERS = 3000, 50_000
MAX_PARTLY = 30  # candidates that are tried as the cure of one fault among several
MAX_WAYS_ROUND = 6  # candidates that are tested for the name alone
MAX_RIVALS = 12  # edits on other lines that are tested beside a cure
MAX_LOCAL = 4  # cures of this task alone that are passed over, for one that cures later tasks too


class Cure(NamedTuple):
    """An edit that was seen to cure a failure."""

    candidate: Candidate
    sorts: Sorts  # of the values that the edited expression had
    edited_line: str
    is_whole: bool  # the whole sample passes with it; otherwise there are other faults too


class Found(NamedTuple):
    """What a search shows."""

    cure: Cure | None = None
    wrong_quantity: Mistake | None = None  # every table passes with the right one in its place

    @property
    def whole_cure(self) -> Cure | None:
        """The cure, if it leaves no other fault."""
        return self.cure if self.cure and self.cure.is_whole else None


class Search:
    """One search. It changes no mark: those are final before it starts."""

    def __init__(self, goal: Goal, variants: Variants, make_repairs: Callable[[], Repairs]) -> None:
        self.goal, self.variants, self._make_repairs = goal, variants, make_repairs
        self.example = goal.example.question
        self.tester = Tester(goal, variants)

    @cached_property
    def repairs(self) -> Repairs:
        """What the homework adds to this search."""
        return self._make_repairs()

    def find(self, known: Sequence[Cure]) -> Found:
        """An edit that cures every table, or else the most. `known` ones cured earlier tasks."""
        [as_written] = self.variants.ask([(self.variants.as_written, self.example)])
        if not as_written.problems:  # it may fail through what an earlier call leaves behind
            [as_written] = self.variants.ask([(self.variants.as_written, self.example)])
        if not as_written.problems:
            return self._without_sharing()
        if as_written.shows("halted"):
            return Found()
        for cure in known:
            [trial] = self.variants.trials(self.variants.edit_for(cure.candidate), [self.example])
            if not trial.problems and self.tester.cures_all(cure.candidate):
                return Found(cure._replace(is_whole=True), self._shown_by(cure.candidate))
        run = self._watch()
        return self._search(run, as_written.answer, bool(known)) if run else Found()

    def _without_sharing(self) -> Found:
        """The example fails only after other calls, so it cannot tell one edit from another."""
        trials = self.variants.trials(self.variants.as_written, self.goal.sample)
        if any(trial.problems for trial in list(trials)) and (run := self._watch()):
            slips = Gathering(run, self.goal, self.repairs, self.variants.budget).of_tier(SLIP)
            for candidate in slips:
                if candidate.kind == "default-anew" and self.tester.cures_all(candidate):
                    return Found(self._cure(candidate, run, is_whole=True))
        return Found()

    def _watch(self) -> Run | None:
        """Run the example with a spy on each expression."""
        sites, code = sites_in(self.goal.suspects), self.variants.code
        letters = sum(len(code.text(statement)) for statement in self.goal.suspects)
        if self.variants.budget.units <= 0 or len(sites) > MAX_SITES or letters > MAX_LETTERS:
            return None
        attempt = self.variants.attempt
        call = attempt.call_for(self.example)._replace(edit=Edit(1, "pass"))
        attempt.runner.meanwhile = lambda: (self.repairs, sites_in(self.variants.listing.reachable))
        seen = attempt.runner.spy_on(watched_source(code, sites), [call])
        return Run(self.variants.listing, code, sites, seen)

    def _search(self, run: Run, as_written: Any, has_other_faults: bool) -> Found:
        bypass = Bypass(run, self.goal, self.tester.changes_nothing)
        screen = Screen(self.goal, self.variants, bypass, as_written)
        gathering = Gathering(run, self.goal, self.repairs, self.variants.budget)
        whole, partly = self._first_whole(screen.curing(gathering))
        if whole and self._is_in_doubt(whole, screen):
            return Found(None, self._shown_by(whole))
        if whole:
            return Found(self._cure(whole, run, is_whole=True), self._shown_by(whole))
        # A larger edit that cures only some tables is mostly luck, where the file has one fault.
        partly = [one for one in partly if has_other_faults or one.tier == SLIP]
        partly = [one for one in partly if not one.is_a_quantity]
        wrong_quantity, cured = None, {}
        with suppress(OutOfBudget):
            wrong_quantity = self._shown_by_any(screen.going_round())
            for candidate in partly[:MAX_PARTLY]:
                cured[candidate] = self.tester.count_cured(candidate)
        if any(cured.values()):
            best = max(cured, key=cured.__getitem__)
            return Found(self._cure(best, run, is_whole=False), wrong_quantity)
        return Found(None, wrong_quantity)

    def _first_whole(self, curing: Iterable[Candidate]) -> tuple[Candidate | None, list[Candidate]]:
        """The first that cures every table, and those before it that cure only some."""
        local: list[Candidate] = []  # they cure this task, if not the same problem in a later one
        partly: list[Candidate] = []
        with suppress(OutOfBudget):
            for candidate in curing:
                if not self.tester.cures_all(candidate):
                    partly.append(candidate)
                    continue
                local.append(candidate)
                if self.tester.cures_later_tasks(candidate):
                    return candidate, partly
                if len(local) > MAX_LOCAL:
                    break
        return next(iter(local), None), partly

    def _is_in_doubt(self, cure: Candidate, screen: Screen) -> bool:
        """Whether as likely an edit cures on another line."""
        with suppress(OutOfBudget):
            return any(
                self.tester.cures_all(one) and self.tester.cures_later_tasks(one)
                for one in screen.rivals_of(cure)[:MAX_RIVALS]
            )
        return False

    def _shown_by(self, candidate: Candidate) -> Mistake | None:
        return self.repairs.mistakes.get(candidate.pattern)

    def _shown_by_any(self, candidates: Sequence[Candidate]) -> Mistake | None:
        """Even an edit that goes round the fault shows which quantity is wrong."""
        telling = [
            one for pattern in self.repairs.mistakes for one in candidates if one.pattern == pattern
        ]
        whole = next(filter(self.tester.cures_all, telling[:MAX_WAYS_ROUND]), None)
        return self._shown_by(whole) if whole else None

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
