"""The rows of many nodes, laid end to end so that one array operation serves them all."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Ints, Mask, starts_of, tally
from reference.learn.criteria import GAIN, Criterion, n_log_n


class ClassSizes(NamedTuple):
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
        """Each group's first row."""
        return starts_of(self.sizes)

    def cells(self) -> Ints:
        """Each row's class and group, as one number."""
        cells: Ints = np.multiply(self.y, self.count, dtype=np.intp)
        cells += self.index()
        return cells

    @cached_property
    def class_sizes(self) -> ClassSizes:
        """The rows of each class in each group."""
        cells, rows = tally(self.cells(), self.classes * self.count)
        return ClassSizes(*np.divmod(cells, self.count), rows)

    def classes_present(self) -> Ints:
        """The number of classes that occur in each group."""
        return np.bincount(self.class_sizes.group, minlength=self.count)

    def cell_sums(self, criterion: Criterion) -> Floats:
        """For each group, the criterion's cell terms summed over its classes."""
        terms = criterion.cell(self.class_sizes.rows, self.class_sizes.rows)
        return np.bincount(self.class_sizes.group, terms, self.count).astype(float, copy=False)

    def entropy(self) -> Floats:
        """Each group's entropy, in bits."""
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
