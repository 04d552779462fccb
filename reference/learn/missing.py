"""Filling in missing values, afresh at each node."""

from __future__ import annotations

import numpy as np

from reference.arrays import Ints, commonest, pair, starts_of, unpair
from reference.learn.groups import Groups
from reference.options import MissingRule


def fill_in(groups: Groups, codes: Ints, numeric: bool, method: MissingRule) -> Ints:
    """The codes without gaps, except under "value" and in groups where no value is known."""
    if method == "value" or codes.all():
        return codes
    usual = _median if numeric else _mode
    known, owner = codes > 0, groups.index()
    gaps = np.flatnonzero(~known)
    fill = usual(owner[known], codes[known], groups.count)[owner[gaps]]
    if method == "class-common":
        cells, owner = np.unique(groups.cells(), return_inverse=True)
        of_class = usual(owner[known], codes[known], len(cells))[owner[gaps]]
        fill = np.where(of_class, of_class, fill)
    filled = codes.copy()
    filled[gaps] = fill
    return filled


def _mode(owner: Ints, codes: Ints, owners: int) -> Ints:
    keys, counts = np.unique(pair(owner, codes), return_counts=True)
    return commonest(*unpair(keys), counts, owners)[0]


def _median(owner: Ints, codes: Ints, owners: int) -> Ints:
    """Measurements seldom repeat, so the middle one stands in for the commonest."""
    _, ordered = unpair(np.sort(pair(owner, codes)))
    ordered = np.append(ordered, 0)  # for the owners that have no codes
    sizes = np.bincount(owner, minlength=owners)
    return ordered[np.where(sizes, starts_of(sizes) + (sizes - 1) // 2, -1)]
