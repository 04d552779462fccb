"""The measures of a split.

Each is a sum over the branches, of a term made from a sum over the classes. So one piece of code
scores a table of counts by any of them, and another updates any of them as a cut point moves.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Ints

TIE = 1e-9  # scores this close are tied
_SMALL: Floats = np.arange(2.0**14) * np.log2(np.maximum(np.arange(2.0**14), 1))


def n_log_n(counts: Ints) -> Floats:
    """n·log₂ n of each count, and 0 for 0."""
    if counts.max(initial=0) < len(_SMALL):
        return _SMALL.take(counts, mode="clip")
    terms: Floats = np.log2(np.maximum(counts, 1.0))
    terms *= counts
    return terms


class Criterion(NamedTuple):
    """score = (sum of `branch` over the branches - `branch` of the node) * rows ** power"""

    cell: Callable[[Ints, Ints], Floats]  # of a class's rows in the branch, and in the node
    branch: Callable[[Floats, Ints], Floats]  # of the sum of its cells, and its rows
    power: float


def _per_row(cells: Floats, rows: Ints) -> Floats:
    return cells / np.maximum(rows, 1)


GAIN = Criterion(
    cell=lambda rows, total: n_log_n(rows),
    branch=lambda cells, rows: cells - n_log_n(rows),
    power=-1.0,
)
GINI = Criterion(
    cell=lambda rows, total: np.square(rows, dtype=float),
    branch=_per_row,
    power=-1.0,
)
CHI_SQUARE = Criterion(
    cell=lambda rows, total: _per_row(np.square(rows, dtype=float), total),
    branch=_per_row,
    power=1.0,
)

# Gain ratio starts from the gain, and places its cuts by it.
CRITERIA = {"gain": GAIN, "gain-ratio": GAIN, "gini": GINI, "chi-square": CHI_SQUARE}


def gain_ratio(gain: Floats, split_information: Floats) -> Floats:
    """Zero for a split that leaves all rows together."""
    return gain / np.where(split_information > TIE, split_information, np.inf)
