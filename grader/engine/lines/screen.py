"""Trying candidates on the example alone, which nearly all of them fail."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Any

from grader.engine.lines.bypass import Bypass
from grader.engine.lines.candidates import LONG_SHOT, SLIP, Candidate
from grader.engine.lines.edits.gathering import Gathering
from grader.engine.lines.goal import Goal
from grader.engine.lines.ranking import needs_no_second_look, rank
from grader.engine.lines.recursion import feeding_the_recursion
from grader.engine.lines.trying import Variants

SHARES = (0.43, 0.17, 0.27, 0.08, 0.05)  # of the budget, for each tier
RECURSION_SHARE = 0.3  # for each group of the edits that feed an endless recursion
FIRST_ROUND, LONGEST_ROUND, LONGEST_IF_ENDLESS = 60, 240, 15  # trials


class Screen:
    """For one search. `as_written` is the example's answer without any edit."""

    def __init__(self, goal: Goal, variants: Variants, bypass: Bypass, as_written: Any) -> None:
        self.goal, self.variants, self.bypass = goal, variants, bypass
        self.budget, self.as_written = variants.budget, as_written
        self._waiting: list[Candidate] = []  # they cure the example
        # Most edits leave code that runs without end as it is, and those trials are the slowest.
        is_endless = goal.example.shows("recursion") or goal.example.shows("halted")
        self._longest = LONGEST_IF_ENDLESS if is_endless else LONGEST_ROUND
        self._tried: set[object] = set()
        self._round = self._next_round(FIRST_ROUND)

    def curing(self, candidates: Gathering) -> Iterator[Candidate]:
        """Those that cure the example, the likeliest first. Later tiers are tried only if asked."""
        units = self.budget.units
        first = feeding_the_recursion(candidates, self.goal)
        for group in first:
            self._try(deque(group), RECURSION_SHARE * units)
            yield from self._ready(SLIP)
        # Where trials are slow, each tier first gets a share, so that the later ones are reached.
        queues = []
        for tier, share in enumerate(SHARES):
            queues.append(deque(candidates.of_tier(tier)))
            self._try(queues[tier], share * units)
            if tier < LONG_SHOT:  # which must not win while a likelier one is untried
                yield from self._ready(tier)
        for tier, queue in enumerate(queues):
            self._try(queue, units)
            yield from self._ready(min(tier, LONG_SHOT))

    def rivals_of(self, cure: Candidate) -> list[Candidate]:
        """Those on other lines that cured the example too, and are as likely."""
        if needs_no_second_look(cure):
            return []
        own = rank(cure, self.bypass, self.goal)
        others = [one for one in self._waiting if one.line != cure.line and one.tier <= cure.tier]
        tied = [one for one in others if rank(one, self.bypass, self.goal).is_as_likely_as(own)]
        return list(filter(self.bypass.is_safe, tied))

    def going_round(self) -> list[Candidate]:
        """Those that cured the example, and that `curing` held back."""
        return list(self._waiting)

    def _try(self, queue: deque[Candidate], units: float) -> None:
        """Take candidates from the queue until so many units are spent."""
        floor = max(0, self.budget.units - units)
        while queue and self.budget.units > floor:
            if not (batch := self._next_batch(queue)):
                return
            for candidate, trial in self.variants.screen(batch, self.goal.example.question):
                if not trial.problems:
                    self._waiting.append(candidate)
                elif candidate.kind == "right-value" and trial.answer == self.as_written:
                    self.bypass.note_harmless(candidate)
            self._round = self._next_round(2 * self._round)

    def _next_round(self, most: int) -> int:
        return max(2, min(most, self.variants.fitting, self._longest))

    def _next_batch(self, queue: deque[Candidate]) -> list[Candidate]:
        """Several kinds of edit may make the same change, which is tried once."""
        batch: list[Candidate] = []
        while queue and len(batch) < self._round:
            candidate = queue.popleft()
            if candidate.changes not in self._tried:
                self._tried.add(candidate.changes)
                batch.append(candidate)
        return batch

    def _ready(self, tier: int) -> Iterator[Candidate]:
        """One that is not yet safe waits, since a later tier may vouch for what it bypasses."""
        ready = [
            one
            for one in self._waiting
            if self.bypass.tier_of(one) <= tier and self.bypass.is_safe(one)
        ]
        for candidate in sorted(ready, key=lambda one: rank(one, self.bypass, self.goal)):
            self._waiting.remove(candidate)
            yield candidate
