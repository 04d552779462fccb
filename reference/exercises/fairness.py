"""Whether a table makes a fair exercise: one tree, whoever solves it and however they round."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from grader.rules import measures
from reference.options import CriterionName
from reference.statistics import gini

Row = tuple[int, ...]  # the position of each attribute's value, and then that of the class

# The best attribute leads by this much, so that sums worked to two decimals still find it.
MARGIN = 0.03


class Review(NamedTuple):
    """The height of a table's tree, and the number of things that are wrong with it."""

    height: int
    faults: int


def review(rows: Sequence[Row], widths: Sequence[int], criterion: CriterionName) -> Review:
    """`widths` are the attributes' numbers of values. Near ties and special leaves are faults."""

    def visit(rows: list[Row], unused: list[int]) -> Review:
        if not rows:
            return Review(1, faults=1)  # a default leaf
        if len({row[-1] for row in rows}) == 1:
            return Review(1, faults=0)
        if not unused:
            return Review(1, faults=1)  # a majority leaf
        best, is_clear = _choose(rows, unused, widths, criterion)
        rest = [column for column in unused if column != best]
        below = [visit(part, rest) for part in _parts(rows, best, widths[best])]
        faults = sum(child.faults for child in below)
        return Review(1 + max(child.height for child in below), faults if is_clear else faults + 1)

    height, faults = visit(list(rows), list(range(len(widths))))
    absent = sum(width - len({row[at] for row in rows}) for at, width in enumerate(widths))
    return Review(height, faults + absent)


def _parts(rows: list[Row], column: int, width: int) -> list[list[Row]]:
    parts: list[list[Row]] = [[] for _ in range(width)]
    for row in rows:
        parts[row[column]].append(row)
    return parts


def _choose(
    rows: list[Row], unused: list[int], widths: Sequence[int], criterion: CriterionName
) -> tuple[int, bool]:
    """The best attribute, and whether it is clearly the best."""
    impurity = gini if criterion == "gini" else measures.entropy
    before = impurity(measures.counts(rows))
    gains, scores = {}, {}
    for column in unused:
        parts = [part for part in _parts(rows, column, widths[column]) if part]
        remainder = sum(len(part) * impurity(measures.counts(part)) for part in parts) / len(rows)
        gains[column] = scores[column] = before - remainder
        if criterion == "gain-ratio" and len(parts) > 1:
            scores[column] /= measures.entropy(tuple(map(len, parts)))
    best = max(unused, key=scores.__getitem__)
    second = max((scores[column] for column in unused if column != best), default=0)
    # Some courses let only attributes of at least average gain compete, and some let all.
    is_above_average = gains[best] >= sum(gains.values()) / len(gains)
    return best, is_above_average and scores[best] - second >= MARGIN
