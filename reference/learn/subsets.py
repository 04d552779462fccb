"""Two-way splits of a nominal attribute: which of its values go which way, at every node at once.

With two classes, the best split is a cut through the values in order of their share of one class
(Breiman et al., 1984). With more, that order is tried for each of the node's commonest classes,
and so is each value alone against the rest. With up to three values, that is every split.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Ints, Mask, find, run_starts, tally
from reference.learn.criteria import TIE, Criterion
from reference.learn.groups import Groups

ORDERS = 3  # commonest classes


class Subsets(NamedTuple):
    """The values that take each group's first branch, ordered by group and then by value."""

    group: Ints
    code: Ints


def split_in_two(groups: Groups, codes: Ints, criterion: Criterion) -> tuple[Ints, Subsets]:
    """Each row's branch, and the values of each first branch.

    The second branch has more rows, so it takes the values that the node has not seen. A missing
    value keeps branch 0. In a group with only one value, the rows keep that value's own branch.
    """
    width = int(codes.max()) + 1
    key_of_row = groups.index() * width + codes
    cells, rows = tally(
        key_of_row * groups.classes + groups.y, groups.count * width * groups.classes
    )
    keys, label = np.divmod(cells, groups.classes)
    known = keys % width > 0
    if not known.any():
        return codes, Subsets(keys[:0], keys[:0])
    keys, value_of_cell = np.unique(keys[known], return_inverse=True)
    counts = np.zeros((len(keys), groups.classes), int)
    counts[value_of_cell, label[known]] = rows[known]
    group, code = np.divmod(keys, width)
    values = _Values(group, counts, criterion)
    is_first = values.best_first_branch()
    branch_of_value = np.where(values.is_alone, code, np.where(is_first, 1, 2))
    branch = _look_up(keys, branch_of_value.astype(codes.dtype), key_of_row, groups.count * width)
    return branch, Subsets(group[is_first], code[is_first])


def _look_up(keys: Ints, items: Ints, wanted: Ints, span: int) -> Ints:
    """The item of each wanted key, or 0. A table is faster than a search, if it is small."""
    if span > 8 * len(wanted):
        at = find(keys, wanted)
        return np.where(at >= 0, items[at], 0)
    table = np.zeros(span, items.dtype)
    table[keys] = items
    return table.take(wanted)


class _Values:
    """The values that occur in each group, end to end, with their rows of each class."""

    def __init__(self, group: Ints, counts: Ints, criterion: Criterion) -> None:
        self.counts, self.criterion = counts, criterion
        self.starts = run_starts(group)
        self.lengths = np.diff(self.starts, append=len(group))
        self.run = self._spread(np.arange(len(self.starts)))
        self.totals = self._spread(np.add.reduceat(counts, self.starts))
        self.rows, self.node_rows = counts.sum(1), self.totals.sum(1)
        self.is_alone = self.rows == self.node_rows

    def _spread(self, per_group: Ints) -> Ints:
        return np.repeat(per_group, self.lengths, axis=0)

    def best_first_branch(self) -> Mask:
        """Which values are on the smaller side of their group's best split."""
        best, at = self._best(self.counts)
        chosen = np.arange(len(self.rows)) == at
        many = self._spread(self.lengths > 3)
        if many.any():
            theirs = _Values(self.run[many], self.counts[many], self.criterion)
            chosen[many] = theirs.improved_by_cuts(chosen[many], best[many])
        chosen_rows = self._spread(np.add.reduceat(self.rows * chosen, self.starts))
        is_larger_side = 2 * chosen_rows > self.node_rows
        smaller: Mask = np.where(is_larger_side, ~chosen, chosen) & ~self.is_alone
        return smaller

    def improved_by_cuts(self, chosen: Mask, best: Floats) -> Mask:
        """The values before the best cut through an order, where that is worth more than `best`."""
        for share in self._shares_to_order_by():
            order = np.lexsort((share, self.run))
            running = np.cumsum(self.counts[order], axis=0)
            running -= self._spread(running[self.starts] - self.counts[order[self.starts]])
            worth, at = self._best(running)
            before_cut = np.empty(len(order), bool)
            before_cut[order] = np.arange(len(order)) <= at
            chosen = np.where(worth > best + TIE, before_cut, chosen)
            best = np.maximum(best, worth)
        return chosen

    def _shares_to_order_by(self) -> list[Floats]:
        classes = self.counts.shape[1]
        commonest = np.argsort(-self.totals[self.starts], axis=1, kind="stable")
        position = np.arange(len(self.rows))
        return [
            self.counts[position, self._spread(commonest[:, nth])] / self.rows
            for nth in range(1 if classes <= 2 else ORDERS)
        ]

    def _best(self, left: Ints) -> tuple[Floats, Ints]:
        """Of the splits with these rows on the left, each group's best: its worth and position."""
        criterion, left_rows = self.criterion, left.sum(1)
        right, right_rows = self.totals - left, self.node_rows - left_rows
        worth = criterion.branch(criterion.cell(left, self.totals).sum(1), left_rows)
        worth += criterion.branch(criterion.cell(right, self.totals).sum(1), right_rows)
        worth[right_rows == 0] = -np.inf
        best = self._spread(np.maximum.reduceat(worth, self.starts))
        tied = np.flatnonzero(worth >= best - TIE)
        return best, self._spread(tied[np.searchsorted(tied, self.starts)])
