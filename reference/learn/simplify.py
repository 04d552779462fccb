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
from reference.data.dataset import Dataset, Value
from reference.learn.criteria import TIE
from reference.model.conditions import Condition
from reference.model.rules import Rule, ordered
from reference.statistics import pessimistic_errors

MAX_WORK = 5_000_000_000  # rules times rows

RowSet = int  # one bit for each training row, so that sets intersect and count quickly


def simplify(rules: list[Rule], data: Dataset, confidence: float) -> list[Rule]:
    """A list in which the first rule that fits a row decides. The last rule fits every row."""
    rules = [rule for rule in rules if rule.support]
    if len(rules) * len(data) > MAX_WORK:
        raise Refusal(
            f"Post-pruning would try {len(rules):,} rules on {len(data):,} rows; the limit is "
            f"{MAX_WORK:,} pairs. Make the tree smaller first, as with --prune pessimistic."
        )
    pruner = RulePruner(data, confidence)
    shortened = {}  # several rules may shrink to the same one
    with progress("pruning rules") as tick:
        for done, rule in enumerate(rules):
            shorter = pruner.shorten(rule)
            if shorter.conditions and shorter.hits:
                shortened[frozenset(shorter.conditions), shorter.prediction] = shorter
            tick(done / len(rules))
    useful, undecided = [], pruner.all_rows
    for rule in ordered(list(shortened.values()), confidence):
        rows = pruner.rows_by_prefix(rule.conditions)[-1]
        if rows & undecided:
            useful.append(rule)
            undecided &= ~rows
    return [*useful, pruner.last_rule(undecided)]


def _row_set(rows: Mask) -> RowSet:
    return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")


class RulePruner:
    """Tries rules on the training rows."""

    def __init__(self, data: Dataset, confidence: float) -> None:
        self.data, self.confidence = data, confidence
        self.all_rows = (1 << len(data)) - 1
        self.index_of = {attribute.name: index for index, attribute in enumerate(data.attributes)}
        self.rows_of_class = {
            value: _row_set(data.y == label) for label, value in enumerate(data.target.values)
        }
        self.rows_meeting = lru_cache(maxsize=1024)(self._rows_meeting)
        self.error_rate = cache(self._error_rate)

    def _rows_meeting(self, condition: Condition) -> RowSet:
        """A missing value meets no condition but "= ?"."""
        index = self.index_of[condition.attribute]
        codes = self.data.codes[index]
        values = condition.any_of if condition.value is None else (condition.value,)
        if values:
            by_code = ("?", *self.data.attributes[index].values)
            return _row_set(np.array([value in values for value in by_code])[codes])
        scale = self.data.scales[index]
        all_codes = range(1, len(scale.units) + 1)
        low = bisect_right(all_codes, condition.low, key=scale.number)
        high = bisect_right(all_codes, condition.high, key=scale.number)
        return _row_set((codes > low) & (codes <= high))

    def _error_rate(self, rows: int, hits: int) -> float:
        if not rows:
            return 1.0
        errors = pessimistic_errors(np.array(rows), np.array(rows - hits), self.confidence)
        return float(errors) / rows

    def _support_and_hits(self, rows: RowSet, prediction: Value) -> tuple[int, int]:
        return rows.bit_count(), (rows & self.rows_of_class[prediction]).bit_count()

    def rows_by_prefix(self, conditions: tuple[Condition, ...]) -> list[RowSet]:
        """The rows that meet the first 0, 1, 2 ... conditions."""
        return list(accumulate(map(self.rows_meeting, conditions), and_, initial=self.all_rows))

    def shorten(self, rule: Rule) -> Rule:
        """Drop the least useful condition for as long as the estimated error does not rise."""
        conditions = rule.conditions
        counts = self._support_and_hits(self.rows_by_prefix(conditions)[-1], rule.prediction)
        while conditions:
            # Without one condition, a row must meet those before it and those after it.
            before = self.rows_by_prefix(conditions[:-1])
            after = reversed(self.rows_by_prefix(conditions[:0:-1]))
            without = [
                self._support_and_hits(first & last, rule.prediction)
                for first, last in zip(before, after, strict=True)
            ]
            rates = [self.error_rate(support, hits) for support, hits in without]
            if min(rates) > self.error_rate(*counts) + TIE:
                break
            drop = rates.index(min(rates))
            conditions, counts = conditions[:drop] + conditions[drop + 1 :], without[drop]
        return Rule(conditions, rule.prediction, *counts)

    def last_rule(self, undecided: RowSet) -> Rule:
        """The commonest class of the rows that no rule fits, or of all rows if there are none."""
        voters = undecided or self.all_rows
        votes = {value: (rows & voters).bit_count() for value, rows in self.rows_of_class.items()}
        prediction = max(votes, key=votes.__getitem__)
        return Rule((), prediction, *self._support_and_hits(undecided, prediction))
