"""ID3, one level at a time: label the nodes, stop where the rules say, split the rest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from grader.common.progress import Tick, silent
from reference.arrays import Floats, Ints, Mask, commonest, find, pair, run_starts
from reference.data.dataset import Dataset
from reference.data.names import position
from reference.learn.choose import BATCH, first_best, merits, ranking, used_below
from reference.learn.groups import Groups
from reference.learn.lookahead import score_splits
from reference.learn.split import Splits, split
from reference.model.nodes import Nodes, branch_taken
from reference.options import Options


class Probes(NamedTuple):
    """Cases on their way down. Nodes that none of them reaches need not be split."""

    cases: Floats
    case: Ints
    node: Ints


class Level(NamedTuple):
    """The nodes at one depth, of all the trees that grow together."""

    rows: Ints
    size: Ints
    parent: Ints
    branch: Ints
    tree: Ints
    used: Mask  # attributes by nodes: what may not be tested again


def grow(
    data: Dataset,
    samples: Sequence[Ints],
    options: Options,
    probes: Probes | None = None,
    tick: Tick = silent,
) -> Nodes:
    """One tree for each sample of rows. Tree n has node n for its root."""
    grower, trees = Grower(data, samples, options), np.arange(len(samples))
    level = Level(
        rows=np.concatenate(samples, dtype=np.int32),
        size=np.array([len(sample) for sample in samples]),
        parent=np.full(len(trees), -1),
        branch=np.zeros(len(trees), int),
        tree=trees,
        used=np.zeros((len(data.attributes), len(trees)), bool),
    )
    levels, first, total = [], 0, len(level.rows)
    for depth in count():
        groups = Groups(level.size, data.y[level.rows], len(data.target.values))
        label, hits = grower.majority(groups, level.tree)
        mixed = (hits < level.size) & (level.size >= options.min_rows)
        if depth == options.max_depth or not data.attributes:
            mixed[:] = False
        if probes:
            mixed &= np.bincount(probes.node, minlength=groups.count) > 0
        splits = Splits.joined(grower.splits(level, groups, mixed))
        nodes = _nodes(level, label, hits, splits)
        levels.append(nodes)
        if not len(splits.node):
            break
        if probes:
            probes = _advance(probes, nodes, splits, data.numeric)
        level = grower.below(level, nodes, splits, first)
        first += groups.count
        tick(1 - len(level.rows) / total)
    return Nodes.joined(levels)


def costs_of(data: Dataset, options: Options) -> Floats:
    """Each attribute's cost, which is 1 unless --cost names it."""
    names = [attribute.name for attribute in data.attributes]
    costs = np.ones(len(names))
    for name, cost in options.costs.items():
        costs[position(name, names, "--cost")] = cost
    return costs


class Grower:
    """What stays the same from level to level. All that is learned here is learned per tree."""

    def __init__(self, data: Dataset, samples: Sequence[Ints], options: Options) -> None:
        self.data, self.options, self.costs = data, options, costs_of(data, options)
        self.class_order = np.array([self._class_order(sample) for sample in samples])
        self.class_rank = np.argsort(self.class_order)
        # With --missing value, "?" is a declared value wherever the tree's own rows have a gap.
        self.gaps = np.zeros((len(data.attributes), len(samples)), bool)
        for index, codes in enumerate(data.codes):
            if options.missing == "value" and not codes.all():
                self.gaps[index] = [not codes[sample].all() for sample in samples]
        self.ranks = np.zeros(self.gaps.shape)

    def _class_order(self, sample: Ints) -> Ints:
        """Tied classes go in order of appearance, and a held-out row must have no say in that."""
        first = np.full(len(self.data.target.values), len(sample))
        if not self.data.classes_declared:
            np.minimum.at(first, self.data.y[sample], np.arange(len(sample)))
        return np.argsort(first, kind="stable")

    def majority(self, groups: Groups, tree: Ints) -> tuple[Ints, Ints]:
        """Each node's commonest class, and its rows of that class."""
        label, group, rows = groups.class_sizes
        rank, hits = commonest(group, self.class_rank[tree[group], label], rows, groups.count)
        return self.class_order[tree, rank], hits

    def splits(self, level: Level, groups: Groups, mixed: Mask) -> Iterator[Splits]:
        """Split the mixed nodes, a batch of rows at a time."""
        data, options = self.data, self.options
        groups, kept = groups.select(mixed)
        all_rows, all_nodes = level.rows[kept], np.flatnonzero(mixed)
        for start, stop in pairwise([*run_starts(groups.starts // BATCH), groups.count]):
            node, sizes = all_nodes[start:stop], groups.sizes[start:stop]
            span = slice(groups.starts[start], groups.starts[start] + sizes.sum())
            rows, batch = all_rows[span], Groups(sizes, groups.y[span], groups.classes)
            scores = score_splits(data, rows, batch, level.used[:, node], options)
            merit = merits(scores, self.costs, options)
            if options.rank_once:
                if level.parent[0] < 0:
                    self.ranks[:, node] = ranking(merit)
                merit = np.where(merit > -np.inf, self.ranks[:, level.tree[node]], merit)
            made = split(data, rows, batch, node, first_best(merit), options)
            declared = self.gaps[made.attribute, level.tree[made.node]]
            yield made._replace(fill=np.where(declared, 0, made.fill))

    def below(self, level: Level, nodes: Nodes, splits: Splits, first: int) -> Level:
        """The next level. `first` is the number of the first node of this one."""
        parent = splits.parent
        used = used_below(level.used[:, parent], nodes.attribute[parent], self.data, self.options)
        tree = level.tree[parent]
        return Level(splits.rows, splits.size, first + parent, splits.branch, tree, used)


def _nodes(level: Level, label: Ints, hits: Ints, splits: Splits) -> Nodes:
    def per_node(values: Ints, of_leaves: int = 0) -> Ints:
        full = np.full(len(label), of_leaves, values.dtype)
        full[splits.node] = values
        return full

    return Nodes(
        parent=level.parent,
        branch=level.branch,
        size=level.size,
        hits=hits,
        label=label,
        attribute=per_node(splits.attribute, -1),
        fill=per_node(splits.fill),
        cut_count=per_node(splits.cut_count),
        gain=per_node(splits.gain),
        cuts=splits.cuts,
    )


def _advance(probes: Probes, nodes: Nodes, splits: Splits, numeric: Mask) -> Probes:
    going = nodes.attribute[probes.node] >= 0
    case, node = probes.case[going], probes.node[going]
    branch = branch_taken(nodes, numeric, probes.cases, case, node)
    child = find(pair(splits.parent, splits.branch), pair(node, branch))
    return Probes(probes.cases, case[child >= 0], child[child >= 0])
