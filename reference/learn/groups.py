"""The rows of many nodes, laid end to end so that one array operation serves them all."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Ints, Mask, starts_of, tally
from reference.learn.criteria import GAIN, Criterion, n_log_n


class Census(NamedTuple):
    """The number of rows of each class in each group, where not zero, ordered by class."""

    label: Ints
    group: Ints
    rows: Ints


class Groups:
    """The first `sizes[0]` rows form group 0, and so on. No group is empty."""

    def __init__(self, sizes: Ints, y: Ints, classes: int) -> None:
        self.sizes, self.y, self.classes, self.count = sizes, y, classes, len(sizes)

    def spread(self, per_group: Ints) -> Ints:
        """One item per row, from one per group."""
        return np.repeat(per_group, self.sizes)

    def index(self) -> Ints:
        """Each row's group."""
        return self.spread(np.arange(self.count))

    @cached_property
    def starts(self) -> Ints:
        return starts_of(self.sizes)

    def cells(self) -> Ints:
        """Each row's class and group, as one number."""
        cells: Ints = np.multiply(self.y, self.count, dtype=np.intp)
        cells += self.index()
        return cells

    @cached_property
    def census(self) -> Census:
        cells, rows = tally(self.cells(), self.classes * self.count)
        return Census(*np.divmod(cells, self.count), rows)

    def classes_present(self) -> Ints:
        return np.bincount(self.census.group, minlength=self.count)

    def cell_sums(self, criterion: Criterion) -> Floats:
        terms = criterion.cell(self.census.rows, self.census.rows)
        return np.bincount(self.census.group, terms, self.count).astype(float, copy=False)

    def entropy(self) -> Floats:
        return np.maximum(n_log_n(self.sizes) - self.cell_sums(GAIN), 0) / self.sizes

    def select(self, wanted: Mask) -> tuple[Groups, Mask]:
        """Some of the groups, and which rows are theirs."""
        kept = self.spread(wanted)
        if wanted.all():
            return self, kept
        return Groups(self.sizes[wanted], self.y[kept], self.classes), kept

    def repeated(self, times: int) -> Groups:
        """A copy of every group for each of several attributes."""
        if times == 1:
            return self
        return Groups(np.tile(self.sizes, times), np.tile(self.y, times), self.classes)
