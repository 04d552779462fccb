"""The two distributions that pruning needs. Importing SciPy would take longer than most runs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import erfc, exp, fsum, lgamma, log, sqrt

import numpy as np

from reference.arrays import Floats, Ints


def gini(sizes: Sequence[int]) -> float:
    """The Gini impurity of classes of these sizes."""
    return 1 - sum(size**2 for size in sizes) / sum(sizes) ** 2


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this great. Whole degrees of freedom give a finite sum."""
    if statistic <= 0 or freedom < 1:
        return 1.0
    half, odd = statistic / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, fsum(terms) + (erfc(sqrt(half)) if odd else 0))


@lru_cache(maxsize=4096)
def critical_value(freedom: int, significance: float) -> float:
    """The statistic above which a split is significant."""
    if freedom < 1:
        return float("inf")
    if freedom > 1000:  # Wilson and Hilferty's cube is right to four digits by here
        spread = 2 / (9 * freedom)
        return freedom * (1 - spread + _deviate(significance) * sqrt(spread)) ** 3
    low, high = 0.0, 5000.0
    while high - low > 1e-9:
        middle = (low + high) / 2
        if chi_square_tail(middle, freedom) > significance:
            low = middle
        else:
            high = middle
    return high


def pessimistic_errors(rows: Ints, errors: Ints, confidence: float) -> Floats:
    """C4.5's estimate: the rows times an upper confidence limit of their error rate.

    The limit is exact when there are no errors, and Wilson's with continuity correction otherwise.
    """
    z, n = _deviate(confidence), rows.astype(float)
    rate = np.minimum((errors + 0.5) / n, 1)
    margin = z * np.sqrt(rate * (1 - rate) / n + (z / n / 2) ** 2)
    limit = (rate + z * z / (2 * n) + margin) / (1 + z * z / n)
    estimate: Floats = n * np.where(errors == 0, 1 - confidence ** (1 / n), limit)
    return estimate


@lru_cache(maxsize=16)
def _deviate(tail: float) -> float:
    from statistics import NormalDist  # 0.003 s, and only pruning needs it

    return -NormalDist().inv_cdf(tail)
