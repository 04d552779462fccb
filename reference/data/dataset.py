"""Training data, coded as small integers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Ints, Mask, frozen, run_starts

Value = str | int | float | bool
Locate = Callable[[Sequence[int]], list[str]]  # from rows to "line 7" or "row 5"

TOGETHER = 1 << 19  # training rows of the trees that grow at once


class Attribute(NamedTuple):
    """A column's name and kind. Only a nominal one lists its values."""

    name: str
    numeric: bool
    values: tuple[Value, ...] = ()


@dataclass(frozen=True, eq=False)
class Scale:
    """A column's different numbers in rising order, as multiples of 1 / `divisor`."""

    units: Ints
    divisor: float = 1

    @staticmethod
    def of(numbers: Floats) -> Scale:
        """Decimals of up to nine digits are kept as integers: exactly, and in half the memory."""
        if len(numbers) <= 10_000:
            return Scale(frozen(numbers))
        largest = max(-numbers[0], numbers[-1])
        if largest < 1e9:
            divisor = 10.0 ** min(22, int(np.log10(2e9) - np.log10(largest)))
            units = np.rint(numbers * divisor).astype(np.int32)
            if np.array_equal(units / divisor, numbers):
                return Scale(frozen(units), divisor)
        return Scale(frozen(numbers))

    def __getitem__(self, codes: Ints) -> Floats:
        """The number that each code stands for; NaN for code 0."""
        if not len(self.units):
            return np.full(len(codes), np.nan)
        return np.where(codes, self.units.take(codes - 1, mode="clip") / self.divisor, np.nan)

    def number(self, code: int) -> float:
        """The number that one code stands for."""
        return float(self.units.item(code - 1) / self.divisor)


def rank_numbers(numbers: Floats) -> tuple[Ints, Scale]:
    """Each number's rank among the different ones, from 1, or 0 for NaN; and their scale."""
    known = len(numbers) - np.isnan(numbers).sum()
    order = np.argsort(numbers)[:known]
    ordered = numbers[order]
    starts = run_starts(ordered)
    ranks = np.zeros(len(numbers), np.min_scalar_type(len(starts)))
    each_rank = np.arange(1, len(starts) + 1, dtype=ranks.dtype)
    ranks[order] = np.repeat(each_rank, np.diff(starts, append=len(order)))
    return ranks, Scale.of(ordered[starts])


@dataclass(frozen=True, eq=False)
class Dataset:
    """Code 0 is a missing value. Code n is a column's nth value, or its nth smallest number."""

    name: str
    attributes: tuple[Attribute, ...]
    target: Attribute
    codes: Ints  # attributes by rows
    scales: tuple[Scale, ...]  # per attribute; a nominal one's codes stand for themselves
    y: Ints  # each row's class, from 0
    classes_declared: bool  # the order of the classes was given, not found in the rows
    groups: Ints | None  # each row's value of --group, from 0
    group_name: str | None
    left_out: tuple[str, ...]  # the columns that play no part
    locate: Locate
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def numeric(self) -> Mask:
        """Which attributes are numeric."""
        return np.array([attribute.numeric for attribute in self.attributes], bool)

    @property
    def samples_at_once(self) -> int:
        """How many trees to grow together, each from most of the rows."""
        return max(1, TOGETHER // (len(self) * (1 + len(self.attributes) // 32)))

    def select(self, rows: Ints) -> Dataset:
        """These rows alone, to learn from. Their codes stay, but their lines are not kept."""
        groups = None
        if self.groups is not None:
            groups = np.unique(self.groups[rows], return_inverse=True)[1]
        return replace(self, codes=self.codes.take(rows, axis=1), y=self.y[rows], groups=groups)

    def cases(self, rows: Ints) -> Floats:
        """These rows as a tree takes them: numbers and nominal codes, NaN where missing."""
        cases = np.empty((len(self.attributes), len(rows)))
        for index, (scale, codes) in enumerate(zip(self.scales, self.codes, strict=True)):
            cases[index] = scale[codes[rows]]
        return cases
