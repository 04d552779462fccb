"""From numbers to branches: one cut, or as many as Fayyad and Irani's rule allows."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Ints, Mask, pair, starts_of
from reference.data.dataset import Dataset
from reference.learn.criteria import CRITERIA, GAIN
from reference.learn.cuts import BestCuts, Sweep
from reference.learn.groups import Groups
from reference.options import Options


class Cuts(NamedTuple):
    """Each cut lies between two codes that are neighbours in its group."""

    group: Ints
    below: Ints
    above: Ints


NO_CUTS = Cuts(*np.zeros((3, 0), int))


def discretise(groups: Groups, codes: Ints, options: Options) -> tuple[Ints, Cuts]:
    """Each row's interval, from 1, or 0 if its number is missing; and the cuts, in order."""
    known = codes > 0
    sizes = np.add.reduceat(known, groups.starts, dtype=int)
    owners = np.flatnonzero(sizes)
    if not len(owners):
        return codes, NO_CUTS
    with_numbers = Groups(sizes[owners], groups.y[known], groups.classes)
    if options.numeric == "cut":
        best = BestCuts(Sweep(with_numbers, CRITERIA[options.criterion], options.c45), codes[known])
        cuts = _taken(best, owners, best.found)
    else:
        cuts = _fayyad_irani(with_numbers, codes[known], owners)
    branch = np.searchsorted(pair(cuts.group, cuts.below), pair(groups.index(), codes))
    branch -= groups.spread(starts_of(np.bincount(cuts.group, minlength=groups.count)) - 1)
    branch *= known
    return branch, cuts


def _taken(best: BestCuts, owners: Ints, wanted: Mask) -> Cuts:
    last_below = best.last_below[wanted]
    return Cuts(owners[wanted], best.codes[last_below], best.codes[last_below + 1])


def _fayyad_irani(groups: Groups, codes: Ints, owners: Ints) -> Cuts:
    """Cut by gain, then cut both halves, for as long as a cut pays for its own description.

    The first cut is free. The rule settles how many intervals there are; whether a node is split
    at all is for pruning to say, as it is with every other kind of test.
    """
    found: list[Cuts] = []
    while groups.count:
        best = BestCuts(Sweep(groups, GAIN), codes)
        whole, rows = Groups(groups.sizes, best.y, groups.classes).select(best.found)
        below = best.rows_below()[best.found]
        halves = Groups(np.stack((below, whole.sizes - below), 1).ravel(), whole.y, whole.classes)
        price = _description(whole, halves) if found else -1
        pays = best.score[best.found] > price
        wanted = best.found.copy()
        wanted[best.found] = pays
        found.append(_taken(best, owners, wanted))
        groups, kept = halves.select(np.repeat(pays, 2))
        codes, owners = best.codes[rows][kept], np.repeat(owners[wanted], 2)
    group, below, above = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(pair(group, below))
    return Cuts(group[order], below[order], above[order])


def _description(whole: Groups, halves: Groups) -> Floats:
    """Bits per row: (log2(N - 1) + log2(3^k - 2) - (k E - k1 E1 - k2 E2)) / N."""
    k = whole.classes_present()
    after = (halves.classes_present() * halves.entropy()).reshape(-1, 2).sum(1)
    choices = k * np.log2(3) + np.log2(1 - 2 * (1 / 3) ** k)  # 3^k itself can overflow
    bits: Floats = np.log2(whole.sizes - 1) + choices - (k * whole.entropy() - after)
    return bits / whole.sizes


def cut_points(data: Dataset, attribute: Ints, cuts: Cuts) -> list[float]:
    """The number at each cut, when each group tests its `attribute`."""
    points = []
    for index, below, above in zip(
        attribute[cuts.group].tolist(), cuts.below.tolist(), cuts.above.tolist(), strict=True
    ):
        scale = data.scales[index]
        points.append(_half_way(scale.number(below), scale.number(above)))
    return points


def _half_way(below: float, above: float) -> float:
    """Rounded, so that the number printed is the number used."""
    middle = float(f"{below / 2 + above / 2:.15g}")
    return middle if below <= middle < above else below
