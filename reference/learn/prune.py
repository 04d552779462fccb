"""Pruning a grown tree. Each method says which inner nodes become leaves."""

from __future__ import annotations

from heapq import heappop, heappush

import numpy as np

from reference.arrays import Floats, Ints, Mask
from reference.data.dataset import Dataset
from reference.learn.criteria import TIE
from reference.model.nodes import Nodes, branch_counts, descend
from reference.statistics import pessimistic_errors


def pessimistic(nodes: Nodes, confidence: float) -> Nodes:
    """Prune by C4.5's estimate of the errors."""
    as_leaf = pessimistic_errors(nodes.size, nodes.size - nodes.hits, confidence)
    return nodes.cut_back(_no_better_than_a_leaf(nodes, as_leaf, np.zeros(len(nodes))))


def reduced_error(nodes: Nodes, data: Dataset, rows: Ints, root: Ints) -> Nodes:
    """Prune by the errors on held-out `rows`, each of which belongs to the tree at `root`."""
    y, as_leaf, stopped = data.y[rows], np.zeros(len(nodes)), np.zeros(len(nodes))
    distinct, case = np.unique(rows, return_inverse=True)
    end = descend(nodes, data.numeric, data.cases(distinct), case, root)
    np.add.at(stopped, end[y != nodes.label[end]], 1.0)
    while len(end):
        np.add.at(as_leaf, end[y != nodes.label[end]], 1.0)
        end = nodes.parent[end]
        end, y = end[end >= 0], y[end >= 0]
    return nodes.cut_back(_no_better_than_a_leaf(nodes, as_leaf, stopped))


def _no_better_than_a_leaf(nodes: Nodes, as_leaf: Floats, at_defaults: Floats) -> Mask:
    """From the bottom up, compare each node's errors as a leaf with those of its best subtree."""
    as_tree = np.where(nodes.attribute < 0, np.inf, at_defaults)
    for level in reversed(nodes.levels[1:]):
        np.add.at(as_tree, nodes.parent[level], np.minimum(as_leaf[level], as_tree[level]))
    return as_leaf <= as_tree + TIE


def limit_leaves(nodes: Nodes, data: Dataset, most: int) -> Nodes:
    """Keep the splits that remove most entropy, best first, while the leaves are few enough."""
    extra, worth = branch_counts(nodes, data.attributes) - 1, nodes.gain * nodes.size
    stop = np.ones(len(nodes), bool)
    for root in range(nodes.levels[0].stop):
        waiting, leaves = [(0.0, root)], 1
        while waiting:
            _, node = heappop(waiting)
            if nodes.attribute[node] >= 0 and leaves + extra[node] <= most:
                stop[node], leaves = False, leaves + extra[node]
                for child in nodes.children(node):
                    heappush(waiting, (-worth[child], child))
    return nodes.cut_back(stop)
