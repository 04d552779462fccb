"""The numbers behind each split of a learned tree, worked out again for a reader."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from grader.common.progress import progress
from reference.arrays import Floats, Ints, Mask, pair, run_starts, starts_of
from reference.data.dataset import Dataset
from reference.learn.choose import score_attributes
from reference.learn.counts import Counter, Counts
from reference.learn.criteria import GAIN
from reference.learn.groups import Groups
from reference.learn.learner import set_aside
from reference.learn.split import divide
from reference.model.tree import Condition, Tree, condition_on
from reference.options import Options

ClassCounts = list[tuple[int, int]]  # class and rows, where there are any


class Part(NamedTuple):
    condition: Condition
    classes: ClassCounts
    entropy: float


class Candidate(NamedTuple):
    name: str
    parts: list[Part]
    gain: float
    score: float  # by the criterion; as in `Scores`
    split_information: float


class Working(NamedTuple):
    classes: ClassCounts
    entropy: float
    candidates: list[Candidate]


def workings(tree: Tree, data: Dataset, options: Options) -> dict[int, Working]:
    """The working at every inner node, and at the root even if that is a leaf."""
    nodes, found = tree.nodes, dict[int, Working]()
    rows = set_aside(data, np.arange(len(data)), options)[0]
    node, used = np.zeros(1, int), np.zeros((len(data.attributes), 1), bool)
    with progress("working") as tick:
        while len(node):
            groups = Groups(nodes.size[node].astype(int), data.y[rows], len(data.target.values))
            found.update(zip(node.tolist(), _level(data, rows, groups, used, options), strict=True))
            if tree.root is None:
                break
            tested = nodes.attribute[node].astype(int)
            branch = divide(data, rows, groups, tested, options).branch
            child = nodes.child(groups.spread(node), branch)
            inner = nodes.attribute[child] >= 0
            below, rows = np.unique(child[inner]), rows[inner][np.argsort(child[inner])]
            used[tested, np.arange(len(node))] = ~data.numeric[tested] | options.rank_once
            node, used = below, used[:, np.searchsorted(node, nodes.parent[below])]
            tick(1 - len(rows) / len(data))
    return found


def _level(
    data: Dataset, rows: Ints, groups: Groups, used: Mask, options: Options
) -> list[Working]:
    level = [Working(*each, []) for each in _mixes(groups)]
    scores, counter = score_attributes(data, rows, groups, used, options), Counter(groups, GAIN)
    for line in np.flatnonzero((scores.score > -np.inf).any(1)).tolist():
        attribute = data.attributes[line]
        branch, cut_count, cuts = divide(data, rows, groups, np.full(groups.count, line), options)
        points = [each.tolist() for each in np.split(cuts, starts_of(cut_count)[1:])]
        keys = pair(groups.index(), branch)
        order = np.argsort(keys)
        starts = run_starts(keys[order])
        parts: list[list[Part]] = [[] for _ in level]
        branches = Groups(np.diff(starts, append=len(keys)), groups.y[order], groups.classes)
        for key, mix in zip(keys[order[starts]].tolist(), _mixes(branches), strict=True):
            group, way = divmod(key, 1 << 32)
            parts[group].append(Part(condition_on(attribute, points[group], way), *mix))
        figures: list[Floats] = [Counts(counter, branch).score, *(each[line] for each in scores)]
        for working, some, *numbers in zip(
            level, parts, *(f.tolist() for f in figures), strict=True
        ):
            if numbers[1] > -np.inf:
                working.candidates.append(Candidate(attribute.name, some, *numbers))
    return level


def _mixes(groups: Groups) -> list[tuple[ClassCounts, float]]:
    classes: list[ClassCounts] = [[] for _ in range(groups.count)]
    for label, group, rows in zip(*(column.tolist() for column in groups.census), strict=True):
        classes[group].append((label, rows))
    return list(zip(classes, groups.entropy().tolist(), strict=True))
