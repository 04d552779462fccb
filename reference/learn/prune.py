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
    distinct, case = np.unique(rows, return_inverse=True)
    ends = descend(nodes, data.numeric, data.cases(distinct), case, root)
    as_leaf, stopped = _held_out_errors(nodes, ends, data.y[rows])
    return nodes.cut_back(_no_better_than_a_leaf(nodes, as_leaf, stopped))


def _held_out_errors(nodes: Nodes, ends: Ints, y: Ints) -> tuple[Floats, Floats]:
    """Each node's errors as a leaf: on the cases that reach it, and on those that stop there."""
    as_leaf, stopped = np.zeros(len(nodes)), np.zeros(len(nodes))
    np.add.at(stopped, ends[y != nodes.label[ends]], 1.0)
    while len(ends):
        np.add.at(as_leaf, ends[y != nodes.label[ends]], 1.0)
        ends = nodes.parent[ends]
        ends, y = ends[ends >= 0], y[ends >= 0]
    return as_leaf, stopped


def cost_complexity(nodes: Nodes, data: Dataset, alpha: float) -> Nodes:
    """Breiman's pruning: the subtree with the least error rate + alpha * leaves."""
    tree = np.arange(len(nodes))
    for level in nodes.levels[1:]:
        tree[level] = tree[nodes.parent[level]]
    return nodes.cut_back(_not_worth_its_leaves(nodes, data, alpha * nodes.size[tree]))


def at_each_price(
    nodes: Nodes, data: Dataset, prices: Floats, ends: Ints, y: Ints
) -> tuple[list[float], list[float]]:
    """For each price of a leaf, the pruned trees' errors on held-out cases, and their leaves."""
    as_leaf, stopped = _held_out_errors(nodes, ends, y)
    default_leaves = _default_leaves(nodes, data)
    errors, leaves = [], []
    for price in prices:
        inner, kept = nodes.left_by(_not_worth_its_leaves(nodes, data, price))
        errors.append(np.where(inner, stopped, as_leaf)[kept].sum())
        leaves.append(np.where(inner, default_leaves, 1)[kept].sum())
    return errors, leaves


def _default_leaves(nodes: Nodes, data: Dataset) -> Ints:
    count: Ints = branch_counts(nodes, data.attributes) - np.diff(nodes.first_child)
    return count


def _not_worth_its_leaves(nodes: Nodes, data: Dataset, price: Floats) -> Mask:
    as_leaf = nodes.size - nodes.hits + price
    return _no_better_than_a_leaf(nodes, as_leaf, _default_leaves(nodes, data) * price)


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
