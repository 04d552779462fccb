"""Rule post-pruning: each rule sheds the conditions that do not help it."""

from __future__ import annotations

from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate
from operator import and_

import numpy as np

from grader.common.errors import Refusal
from grader.common.progress import progress
from reference.arrays import Mask
from reference.data.dataset import Dataset
from reference.learn.criteria import TIE
from reference.learn.statistics import pessimistic_errors
from reference.model.rules import Rule, ordered
from reference.model.tree import Condition

MAX_WORK = 5_000_000_000  # rules times rows


def simplify(rules: list[Rule], data: Dataset, confidence: float) -> list[Rule]:
    """A list in which the first rule that fits a row decides. The last rule fits every row."""
    rules = [rule for rule in rules if rule.support]
    if len(rules) * len(data) > MAX_WORK:
        raise Refusal(
            f"Post-pruning would try {len(rules):,} rules on {len(data):,} rows; the limit is "
            f"{MAX_WORK:,} pairs. Make the tree smaller first, as with --prune pessimistic."
        )
    cover, pruned = Cover(data, confidence), {}
    with progress("pruning rules") as tick:
        for done, rule in enumerate(rules):
            shorter = cover.shorten(rule)
            pruned[frozenset(shorter.conditions), shorter.prediction] = shorter
            tick(done / len(rules))
    useful, left = [], cover.everyone
    for rule in ordered([r for r in pruned.values() if r.conditions and r.hits], confidence):
        rows = cover.running(rule.conditions)[-1]
        if rows & left:  # else the rules above leave it nothing to decide
            useful.append(rule)
            left &= ~rows
    rest = left or cover.everyone
    label = max(cover.of_class, key=lambda label: (cover.of_class[label] & rest).bit_count())
    return [*useful, Rule((), label, left.bit_count(), (left & cover.of_class[label]).bit_count())]


def _bits(rows: Mask) -> int:
    return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")


class Cover:
    """Sets of training rows as the bits of integers, which intersect and count quickly."""

    def __init__(self, data: Dataset, confidence: float) -> None:
        self.data, self.confidence, self.everyone = data, confidence, (1 << len(data)) - 1
        self.lines = {attribute.name: line for line, attribute in enumerate(data.attributes)}
        self.of_class = {label: _bits(data.y == y) for y, label in enumerate(data.target.values)}
        self.meeting = lru_cache(maxsize=1024)(self._meeting)
        self.error_rate = cache(self._error_rate)

    def _meeting(self, condition: Condition) -> int:
        """A missing value meets no condition but "= ?"."""
        line = self.lines[condition.attribute]
        codes = self.data.codes[line]
        if condition.value is not None:
            return _bits(codes == ("?", *self.data.attributes[line].values).index(condition.value))
        scale = self.data.scales[line]
        every = range(1, len(scale.units) + 1)
        low, high = (
            bisect_right(every, bound, key=scale.number)
            for bound in (condition.low, condition.high)
        )
        return _bits((codes > low) & (codes <= high))

    def _error_rate(self, rows: int, hits: int) -> float:
        if not rows:
            return 1.0
        errors = pessimistic_errors(np.array(rows), np.array(rows - hits), self.confidence)
        return float(errors) / rows

    def running(self, conditions: tuple[Condition, ...]) -> list[int]:
        """The rows that meet the first 0, 1, 2 ... conditions."""
        return list(accumulate(map(self.meeting, conditions), and_, initial=self.everyone))

    def shorten(self, rule: Rule) -> Rule:
        """Drop the least useful condition for as long as the estimated error does not rise."""
        right, conditions = self.of_class[rule.prediction], rule.conditions

        def counted(rows: int) -> tuple[int, int]:
            return rows.bit_count(), (rows & right).bit_count()

        counts = counted(self.running(conditions)[-1])
        while conditions:
            before, after = self.running(conditions[:-1]), self.running(conditions[:0:-1])
            without = [counted(a & b) for a, b in zip(before, reversed(after), strict=True)]
            rates = [self.error_rate(*each) for each in without]
            if min(rates) > self.error_rate(*counts) + TIE:
                break
            drop = rates.index(min(rates))
            conditions, counts = conditions[:drop] + conditions[drop + 1 :], without[drop]
        return Rule(conditions, rule.prediction, *counts)
