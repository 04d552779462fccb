"""Looking one split ahead: an attribute is also worth what the best splits below it gain."""

from __future__ import annotations

import numpy as np

from reference.arrays import Floats, Ints, Mask, pair, run_starts, unpair
from reference.data.dataset import Dataset
from reference.learn.choose import BATCH, Scores, score_attributes, used_below
from reference.learn.groups import Groups
from reference.learn.split import divide
from reference.options import Options

# Below 1, so that a split that settles the class at once beats one that puts that off.
WEIGHT_AHEAD = 0.9


def score_splits(data: Dataset, rows: Ints, groups: Groups, used: Mask, options: Options) -> Scores:
    """Each attribute's score at each group, with what lies ahead if the options ask for that."""
    scores = score_attributes(data, rows, groups, used, options)
    if not options.look_ahead:
        return scores
    step = max(1, BATCH // len(rows))
    for first in range(0, len(data.attributes), step):
        block = scores.score[first : first + step]
        possible = block > -np.inf
        if not possible.any():
            continue
        index, node = np.nonzero(possible)
        trials, kept = groups.repeated(len(block)).select(possible.ravel())
        their_rows = np.tile(rows, len(block))[kept]
        ahead = _best_below(data, their_rows, trials, first + index, used[:, node], options)
        block[possible] += WEIGHT_AHEAD * ahead
    return scores


def _best_below(
    data: Dataset, rows: Ints, groups: Groups, attribute: Ints, used: Mask, options: Options
) -> Floats:
    """Split each group by its attribute, and weigh its branches' best scores by their sizes."""
    keys = pair(groups.index(), divide(data, rows, groups, attribute, options).branch)
    order = np.argsort(keys, kind="stable")
    starts = run_starts(keys[order])
    parent, _ = unpair(keys[order[starts]])
    children = Groups(np.diff(starts, append=len(keys)), groups.y[order], groups.classes)
    used = used_below(used[:, parent], attribute[parent], data, options)
    best = score_attributes(data, rows[order], children, used, options).score.max(0, initial=0)
    weighed: Floats = np.bincount(parent, best * children.sizes, groups.count) / groups.sizes
    return weighed
