"""Which attribute each node tests."""

from __future__ import annotations

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Ints, Mask
from reference.data.dataset import Dataset
from reference.learn.counts import Counts, Scorer
from reference.learn.criteria import CRITERIA, TIE, gain_ratio
from reference.learn.cuts import BestCuts, Sweep, bits_to_name_a_cut, sort_within
from reference.learn.groups import Groups
from reference.learn.intervals import discretise
from reference.learn.missing import fill_in
from reference.learn.subsets import split_in_two
from reference.options import Options
from reference.parallel import map_in_threads

BATCH = 1 << 17  # cells per array operation: enough to hide its overhead, and still in the cache


class Scores(NamedTuple):
    """Arrays of attributes by nodes. -inf marks what cannot be tested."""

    score: Floats  # under gain ratio, the gain less any charge for a cut
    split_information: Floats  # under gain ratio only


def score_attributes(
    data: Dataset, rows: Ints, groups: Groups, used: Mask, options: Options
) -> Scores:
    """Score every attribute at every group, except where it is `used`."""
    scores = Scores(np.full(used.shape, -np.inf), np.zeros(used.shape))

    @cache
    def rater(attributes: int) -> Rater:
        return Rater(groups.repeated(attributes), options)

    def rate(block: Ints) -> None:
        codes = np.concatenate([data.codes[index].take(rows) for index in block])
        parts = rater(len(block)).rate(codes, data.numeric[block[0]])
        for whole, part in zip(scores, parts, strict=False):
            whole[block] = part.reshape(len(block), -1)

    blocks = []  # attributes of one kind, as many as fill a batch
    step = max(1, BATCH // len(rows))
    for numeric in (False, True):
        of_kind = np.flatnonzero(~used.all(1) & (data.numeric == numeric))
        blocks += [of_kind[at : at + step] for at in range(0, len(of_kind), step)]
    # Threads would multiply the memory that a huge node takes.
    alone = len(blocks) if len(rows) > 2 * BATCH else 1
    for block in blocks[:alone]:  # the first also prepares what all of them map_in_threads
        rate(block)
    map_in_threads(rate, blocks[alone:])
    scores.score[used] = -np.inf
    return scores


class Rater:
    """Rates one attribute after another on the same groups."""

    def __init__(self, groups: Groups, options: Options) -> None:
        self.groups, self.options, self.criterion = groups, options, CRITERIA[options.criterion]

    @cached_property
    def scorer(self) -> Scorer:
        """For splits whose branches are given."""
        return Scorer(self.groups, self.criterion)

    @cached_property
    def sweep(self) -> Sweep:
        """For the search for the best cut."""
        return Sweep(self.groups, self.criterion, self.options.c45)

    def rate(self, codes: Ints, numeric: bool) -> list[Floats]:
        """The fields of `Scores` that the criterion needs."""
        groups, options = self.groups, self.options
        codes = fill_in(groups, codes, numeric, options.missing)
        gaps = options.missing == "value" and not codes.all()
        split: BestCuts | Counts
        if numeric and options.numeric == "cut" and not gaps:
            split = BestCuts(self.sweep, codes)
        elif numeric:
            split = Counts(self.scorer, discretise(groups, codes, options)[0])
            split.score[split.branches() < 2] = -np.inf
        elif options.two_way:
            split = Counts(self.scorer, split_in_two(groups, codes, self.criterion)[0])
            split.score[split.branches() < 2] = -np.inf
        else:  # as in the homework, a nominal attribute is a candidate even if it splits nothing
            split = Counts(self.scorer, codes)
            if options.missing != "value":
                split.score[codes[groups.starts] == 0] = -np.inf
        if options.criterion != "gain-ratio":
            return [split.score]
        gain = split.score
        if numeric:  # as in C4.5 release 8, the gain must pay for naming one cut among many
            ordered = split.codes if isinstance(split, BestCuts) else sort_within(groups, codes)[0]
            gain = gain - bits_to_name_a_cut(groups, ordered) / groups.sizes
            gain[gain < -TIE] = -np.inf
        return [gain, split.split_information()]


def merits(scores: Scores, costs: Floats, options: Options) -> Floats:
    """What the attributes are compared by."""
    merit, possible = scores.score, scores.score > -np.inf
    if options.criterion == "gain-ratio":
        # Quinlan's guard: a lopsided split must not win by its small split information alone.
        # A ranking of all the attributes has to do without it.
        gain = np.where(possible, merit, 0)
        average = 0 if options.rank_once else gain.sum(0) / np.maximum(possible.sum(0), 1)
        ratio = gain_ratio(gain, scores.split_information)
        merit = np.where(possible, np.where(gain >= average - TIE, ratio, 0), -np.inf)
    # This orders them as Tan and Schlimmer's score² / cost does.
    weighed: Floats = merit * np.sqrt(costs.min() / costs)[:, None]
    return weighed


def first_best(merit: Floats) -> Ints:
    """Each node's first attribute of greatest merit, or -1 if it has none to test."""
    best = merit.max(0)
    return np.where(best > -np.inf, (merit >= best - TIE).argmax(0), -1)


def ranking(merit: Floats) -> Floats:
    """Merits that put the attributes in the same order, without ties and without -inf."""
    rounded = np.round(merit / TIE)
    best_first = np.argsort(-rounded, axis=0, kind="stable")
    return -np.argsort(best_first, axis=0).astype(float)


def used_below(used: Mask, tested: Ints, data: Dataset, options: Options) -> Mask:
    """What each child may not test, from what its parent might not and what its parent tested."""
    may_recur = data.numeric[tested] | options.two_way
    used[tested, np.arange(len(tested))] = ~may_recur | options.rank_once
    return used
