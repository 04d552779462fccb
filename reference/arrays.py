"""The few array idioms that every part uses."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[Any]  # of any width
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

LOW_BITS = 0xFFFFFFFF


def starts_of(sizes: Ints) -> Ints:
    """Where each run begins, when runs of these sizes lie end to end."""
    starts: Ints = np.cumsum(sizes) - sizes
    return starts


def run_starts(ordered: Ints) -> Ints:
    """Where each run of equal items begins."""
    is_start = np.ones(len(ordered), bool)
    is_start[1:] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(is_start)


def tally(keys: Ints, span: int) -> tuple[Ints, Ints]:
    """The different keys, all below `span`, in order, and how often each occurs."""
    if span > 8 * len(keys):
        return np.unique(keys, return_counts=True)
    counts = np.bincount(keys)
    present = np.flatnonzero(counts)
    return present, counts[present]


def commonest(owner: Ints, item: Ints, count: Ints, owners: int) -> tuple[Ints, Ints]:
    """For each owner, its item with the greatest count (the lowest if tied), and that count."""
    best = np.zeros(owners, np.int64)
    # The item is counted down, so that the lowest has the greatest key.
    np.maximum.at(best, owner, pair(count, LOW_BITS - item.astype(np.int64)))
    counts, reversed_items = unpair(best)
    return np.where(best, LOW_BITS - reversed_items, 0), counts


def pair(major: Ints, minor: Ints) -> Ints:
    """Two numbers as one key, which sorts by the first and then by the second."""
    keys: Ints = (major.astype(np.int64) << 32) + minor
    return keys


def unpair(keys: Ints) -> tuple[Ints, Ints]:
    """The two numbers that `pair` made each key of."""
    return keys >> 32, keys & LOW_BITS


def find(ordered: Ints, keys: Ints) -> Ints:
    """The position of each key, or -1."""
    if not len(ordered):
        return np.full(len(keys), -1)
    places = np.searchsorted(ordered, keys)
    return np.where(ordered.take(places, mode="clip") == keys, places, -1)


def narrow(numbers: Ints) -> Ints:
    """Counts or codes in the smallest type that holds them. Small types also sort by radix."""
    return numbers.astype(np.min_scalar_type(int(numbers.max(initial=0))), copy=False)


def frozen(array: NDArray[Any]) -> NDArray[Any]:
    """The same array, now read-only."""
    array.flags.writeable = False
    return array
