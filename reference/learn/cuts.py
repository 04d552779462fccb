"""The best cut point of a numeric attribute, at every node at once."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from reference.arrays import Floats, Ints, Mask, starts_of
from reference.learn.criteria import GAIN, TIE, Criterion, n_log_n
from reference.learn.groups import Groups


class Sweep:
    """What it is worth to cut after each row, as far as that is the same for every attribute.

    When the kth row of a class crosses the cut, the score takes a step that depends on k alone.
    An attribute only decides the order of the steps, so the work does not grow with the classes.
    """

    def __init__(self, groups: Groups, criterion: Criterion, c45: bool = False) -> None:
        self.groups, self.criterion = groups, criterion
        self.ends = groups.starts + groups.sizes - 1
        self.steps = self._steps()
        self.left = _count_up(groups.sizes) + 1
        self.right = groups.spread(groups.sizes.astype(np.int32)) - self.left
        self.too_near: Mask | None = None  # cuts that leave C4.5 too few rows on one side
        if c45:
            least = np.ceil(np.clip(groups.sizes / (10 * groups.classes), 2, 25)).astype(np.int32)
            self.too_near = np.minimum(self.left, self.right) < groups.spread(least)
        if criterion is GAIN:  # both sides add up in one sum, and the branch sizes in another
            self.sizes_term = n_log_n(self.left)
            self.sizes_term += n_log_n(self.right)
            del self.left, self.right

    def _steps(self) -> list[Floats]:
        rows, cell = self.groups.class_sizes.rows, self.criterion.cell
        k, total = _count_up(rows), np.repeat(rows.astype(np.int32), rows)
        left = cell(k + 1, total)
        left -= cell(k, total)
        # The right side loses its rows in the order opposite to that in which the left gains them.
        right = left[np.repeat((starts_of(rows) + rows - 1).astype(np.int32), rows) - k]
        if self.criterion is GAIN:
            left -= right
            return [left]
        return [left, right]

    def worth(self, y: Ints) -> tuple[Floats, Floats]:
        """For rows whose classes come in this order: a term per cut, and one to add per group."""
        groups, criterion = self.groups, self.criterion
        by_class = np.argsort(y, kind="stable")
        sums = [np.empty(len(y)) for _ in self.steps]
        for running, steps in zip(sums, self.steps, strict=True):
            running[by_class] = steps
            np.cumsum(running, out=running)
        carried = [np.concatenate(([0], running[self.ends[:-1]])) for running in sums]
        if criterion is GAIN:
            sums[0] -= self.sizes_term
            return sums[0], n_log_n(groups.sizes) - carried[0]
        whole = groups.cell_sums(criterion)
        worth = criterion.branch(sums[0] - groups.spread(carried[0]), self.left)
        worth += criterion.branch(groups.spread(whole + carried[1]) - sums[1], self.right)
        return worth, -criterion.branch(whole, groups.sizes)


def _count_up(sizes: Ints) -> Ints:
    """0, 1, 2 ... within each run."""
    counts = np.arange(sizes.sum(), dtype=np.int32)
    counts -= np.repeat(starts_of(sizes).astype(np.int32), sizes)
    return counts


def sort_within(groups: Groups, codes: Ints) -> tuple[Ints, Ints]:
    """The codes and the classes, with each group's rows in order of their codes."""
    class_bits, code_bits = (groups.classes - 1).bit_length(), int(codes.max()).bit_length()
    bits = (groups.count - 1).bit_length() + code_bits + class_bits
    # Sorting packed keys is several times faster than argsort.
    keys = groups.spread(np.arange(groups.count, dtype="u4" if bits <= 32 else "u8") << code_bits)
    keys |= codes
    keys <<= class_bits
    keys |= groups.y
    keys.sort()
    y = keys.astype(groups.y.dtype)
    y &= (1 << class_bits) - 1
    keys >>= class_bits
    codes = keys.astype(codes.dtype, copy=False)
    codes &= (1 << code_bits) - 1
    return codes, y


def bits_to_name_a_cut(groups: Groups, ordered: Ints) -> Floats:
    """log2 of the number of possible cuts, given the codes as `sort_within` orders them."""
    rises = (ordered > np.roll(ordered, 1)) & (np.roll(ordered, 1) > 0)
    rises[groups.starts] = False
    bits: Floats = np.log2(np.maximum(np.add.reduceat(rises, groups.starts, dtype=int), 1))
    return bits


class BestCuts:
    """The lowest of each group's best cuts. The score is -inf where all its numbers are equal."""

    def __init__(self, sweep: Sweep, codes: Ints) -> None:
        self.groups = groups = sweep.groups
        self.codes, self.y = sort_within(groups, codes)
        self._worth, rest = sweep.worth(self.y)
        np.putmask(self._worth[:-1], self.codes[1:] == self.codes[:-1], -np.inf)
        self._worth[sweep.ends] = -np.inf
        if sweep.too_near is not None:
            self._worth[sweep.too_near] = -np.inf
        self._best = np.maximum.reduceat(self._worth, groups.starts)
        self._scale = groups.sizes**sweep.criterion.power
        self.found = self._best > -np.inf
        self.score = np.where(self.found, np.maximum(self._best + rest, 0) * self._scale, -np.inf)

    @cached_property
    def last_below(self) -> Ints:
        """The last row below the cut."""
        tied = np.flatnonzero(self._worth >= self.groups.spread(self._best - TIE / self._scale))
        return tied[np.searchsorted(tied, self.groups.starts)]

    def rows_below(self) -> Ints:
        """The number of each group's rows below its cut."""
        below: Ints = self.last_below - self.groups.starts + 1
        return below

    def split_information(self) -> Floats:
        """The entropy of the two sides' sizes."""
        rows, below = self.groups.sizes, self.rows_below()
        information: Floats = (n_log_n(rows) - n_log_n(below) - n_log_n(rows - below)) / rows
        return information
