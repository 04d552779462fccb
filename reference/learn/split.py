"""Dividing nodes by the attributes chosen for them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Ints, Mask, commonest, narrow, tally
from reference.data.dataset import Dataset
from reference.learn.counts import Counts, Scorer
from reference.learn.criteria import CHI_SQUARE, CRITERIA, GAIN
from reference.learn.groups import Groups
from reference.learn.intervals import cut_points, discretise
from reference.learn.missing import fill_in
from reference.learn.subsets import split_in_two
from reference.options import Options
from reference.statistics import critical_value


class Division(NamedTuple):
    """Where the rows of each group go."""

    branch: Ints  # per row
    cut_count: Ints  # per group
    cuts: Floats  # of all groups, end to end


def divide(
    data: Dataset, rows: Ints, groups: Groups, attribute: Ints, options: Options
) -> Division:
    """The branch that each row takes when each group tests its `attribute`."""
    codes = data.codes.ravel().take(groups.spread(attribute * len(data)) + rows)
    owners, cuts = [np.zeros(0, int)], [np.zeros(0)]
    for numeric in (False, True):
        wanted = data.numeric[attribute] == numeric
        if not wanted.any():
            continue
        some, theirs = groups.select(wanted)
        branch = fill_in(some, codes[theirs], numeric, options.missing)
        if numeric:
            branch, found = discretise(some, branch, options)
            owners.append(np.flatnonzero(wanted)[found.group])
            cuts.append(np.array(cut_points(data, attribute[wanted], found)))
        elif options.two_way:
            branch, subsets = split_in_two(some, branch, CRITERIA[options.criterion])
            owners.append(np.flatnonzero(wanted)[subsets.group])
            cuts.append(subsets.code.astype(float))
        codes[theirs] = branch
    owner = np.concatenate(owners)
    in_order = np.concatenate(cuts)[np.argsort(owner, kind="stable")]
    return Division(codes, np.bincount(owner, minlength=groups.count), in_order)


def chi_square(groups: Groups, branch: Ints) -> tuple[Floats, Ints]:
    """Each split's statistic, and its degrees of freedom."""
    counts = Counts(Scorer(groups, CHI_SQUARE), branch)
    return counts.score, (counts.branches() - 1) * (groups.classes_present() - 1)


def significant(groups: Groups, branch: Ints, significance: float) -> Mask:
    """Which groups' splits pass the chi-square test."""
    statistic, freedom = chi_square(groups, branch)
    degrees, which = np.unique(freedom, return_inverse=True)
    critical = np.array([critical_value(degree, significance) for degree in degrees.tolist()])
    passed: Mask = statistic > critical[which]
    return passed


class Splits(NamedTuple):
    """Nodes that were split, and their children that have rows."""

    node: Ints
    attribute: Ints
    fill: Ints
    gain: Floats
    cut_count: Ints
    cuts: Floats
    parent: Ints  # from here on, per child
    branch: Ints
    size: Ints
    rows: Ints  # of all children, end to end

    @staticmethod
    def joined(batches: Iterable[Splits]) -> Splits:
        """The splits of several batches, end to end."""
        fields = zip(NO_SPLITS, *batches, strict=True)
        return Splits(*(np.concatenate(parts) for parts in fields))


NO_SPLITS = Splits(*np.zeros((len(Splits._fields), 0), np.int32))


def split(
    data: Dataset, rows: Ints, groups: Groups, node: Ints, attribute: Ints, options: Options
) -> Splits:
    """Split each group by its attribute, unless that is -1 or chi-square pruning objects."""
    wanted = attribute >= 0
    groups, kept = groups.select(wanted)
    if not groups.count:
        return NO_SPLITS
    rows, node, attribute = rows[kept], node[wanted], attribute[wanted]
    branch, cut_count, cuts = divide(data, rows, groups, attribute, options)
    if options.prune == "chi-square":
        wanted = significant(groups, branch, options.significance)
        groups, kept = groups.select(wanted)
        if not groups.count:
            return NO_SPLITS
        rows, branch, cuts = rows[kept], branch[kept], cuts[np.repeat(wanted, cut_count)]
        node, attribute, cut_count = node[wanted], attribute[wanted], cut_count[wanted]
    gain = np.round(Counts(Scorer(groups, GAIN), branch).score, 9)
    width = int(branch.max()) + 1
    keys = narrow(groups.index() * width + branch)
    children, size = tally(keys, groups.count * width)
    parent, taken = np.divmod(children.astype(int), width)
    fill = commonest(parent, taken, size, groups.count)[0]
    rows = rows[np.argsort(keys, kind="stable")]
    return Splits(node, attribute, fill, gain, cut_count, cuts, node[parent], taken, size, rows)
