"""Dealing rows into parts of equal size and equal mix of classes."""

from __future__ import annotations

from heapq import heappop, heappush

import numpy as np

from reference.arrays import Ints, commonest, pair, unpair


def _shuffled(count: int, seed: int) -> Ints:
    # Unlike the newer generators, this one promises the same stream in every NumPy release.
    return np.random.RandomState(seed % 2**32).permutation(count)


def deal(y: Ints, parts: int, seed: int) -> Ints:
    """Each row's part."""
    order = _shuffled(len(y), seed)
    first = np.zeros(int(y.max()) + 1, int)
    np.maximum.at(first, y, np.arange(len(y), 0, -1))  # so that renaming classes changes nothing
    order = order[np.argsort(-first[y[order]], kind="stable")]
    part = np.empty(len(y), int)
    part[order] = np.arange(len(y)) % parts
    return part


def deal_groups(y: Ints, groups: Ints, parts: int, seed: int) -> Ints:
    """Each row's part, with no group divided. Class by class, the smallest part takes the next."""
    sizes = np.bincount(groups)
    cells, counts = np.unique(pair(groups, y), return_counts=True)
    label, _ = commonest(*unpair(cells), counts, len(sizes))
    part = np.empty(len(sizes), int)
    loads = [(0, number) for number in range(parts)]  # a heap of each part's rows
    for group in np.lexsort((_shuffled(len(sizes), seed), -sizes, label)).tolist():
        load, part[group] = heappop(loads)
        heappush(loads, (load + sizes[group], part[group]))
    return part[groups]
