"""The gaps between a column's values, and what a cut in each gains."""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from grader.rules.measures import TIE, gain
from grader.rules.tables import Table, Value


class Gap(NamedTuple):
    """Every threshold from `start` up to, but not including, `end` makes the same two parts."""

    start: float
    end: float
    low: tuple[int, ...]  # the counts of the classes on each side
    high: tuple[int, ...]
    gain: float

    def holds(self, threshold: float | None) -> bool:
        """Whether this threshold is in the gap."""
        return threshold is not None and self.start <= threshold < self.end


def gaps(table: Table, name: str) -> list[Gap]:
    """In rising order. Rows whose value is missing have no part in them."""
    column = table.position(name)
    at_value: dict[float, Counter[Value]] = defaultdict(Counter)
    for row in table.rows:
        value = row[column]
        if isinstance(value, int | float):
            at_value[value][row[-1]] += 1
    whole, below = sum(at_value.values(), Counter[Value]()), Counter[Value]()
    found = []
    for start, end in pairwise(sorted(at_value)):
        below.update(at_value[start])
        low, high = tuple(below.values()), tuple((whole - below).values())
        found.append(Gap(start, end, low, high, gain(tuple(whole.values()), [low, high])))
    return found


def best_gaps(table: Table, name: str) -> list[Gap]:
    """Those that tie for the greatest gain."""
    found = gaps(table, name)
    top = max((gap.gain for gap in found), default=0)
    return [gap for gap in found if gap.gain >= top - TIE]


def is_best(threshold: float | None, table: Table, name: str) -> bool:
    """Whether it is in a best gap, or is None where there is no gap."""
    best = best_gaps(table, name)
    return any(gap.holds(threshold) for gap in best) if best else threshold is None
