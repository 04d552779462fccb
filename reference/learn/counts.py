"""Scores of a split, from the table of branches by classes at each node."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from reference.arrays import Floats, Ints
from reference.learn.criteria import Criterion, n_log_n
from reference.learn.groups import Groups


class Scorer:
    """Scores any number of ways to split the same groups."""

    def __init__(self, groups: Groups, criterion: Criterion) -> None:
        self.groups, self.criterion, self.cells = groups, criterion, groups.cells()
        self.span = groups.classes * groups.count
        self.before = criterion.branch(groups.cell_sums(criterion), groups.sizes)
        self.scale = groups.sizes**criterion.power

    @cached_property
    def totals(self) -> Ints:
        """The rows of each class in each group."""
        return np.bincount(self.cells, minlength=self.span).reshape(-1, self.groups.count)


class Counts:
    """One split of each group. `branch` holds the branch that each row takes."""

    def __init__(self, scorer: Scorer, branch: Ints) -> None:
        groups, criterion = scorer.groups, scorer.criterion
        self.groups, self.owner = groups, None
        first = int(branch.min())
        width = int(branch.max()) + 1 - first
        keys = np.multiply(branch - first, scorer.span, dtype=np.int64)
        keys += scorer.cells
        if width * scorer.span <= 12 * len(keys):
            table = np.bincount(keys, minlength=width * scorer.span)
            table = table.reshape(width, groups.classes, groups.count)
            self.sizes, cells = table.sum(1), criterion.cell(table, scorer.totals).sum(1)
        else:  # many values or classes: the full table would dwarf the rows
            keys, rows = np.unique(keys, return_counts=True)
            taken, cell = np.divmod(keys, scorer.span)
            label, group, class_rows = groups.class_sizes
            totals = class_rows[np.searchsorted(label * groups.count + group, cell)]
            parts, part = np.unique(taken * groups.count + cell % groups.count, return_inverse=True)
            self.owner, self.sizes = parts % groups.count, np.bincount(part, rows).astype(int)
            cells = np.bincount(part, criterion.cell(rows, totals))
        after = self._per_group(criterion.branch(cells, self.sizes))
        self.score: Floats = np.maximum(after - scorer.before, 0) * scorer.scale

    def _per_group(self, terms: Ints) -> Ints:
        sums: Ints = terms.sum(0) if self.owner is None else np.bincount(self.owner, terms)
        return sums

    def branches(self) -> Ints:
        """The number of branches that have rows."""
        return self._per_group(self.sizes > 0).astype(int)

    def split_information(self) -> Floats:
        """The entropy of the branches' sizes."""
        rows = self.groups.sizes
        information: Floats = (n_log_n(rows) - self._per_group(n_log_n(self.sizes))) / rows
        return information
