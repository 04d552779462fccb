"""The nodes of one or more trees, as read-only arrays, and the way down through them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from reference.arrays import Floats, Ints, Mask, find, frozen, pair, starts_of
from reference.data.dataset import Attribute


@dataclass(frozen=True, eq=False)
class Nodes:
    """Level by level, ordered by parent and then by branch.

    Branch 0 is for missing values; branch n for the nth value or interval. A branch without
    training rows is not stored: it is a default leaf, with the label of the node that it leaves.

    A nominal attribute has cuts only in a two-way split. They are then the codes of the values
    that take branch 1, and all its other values take branch 2.
    """

    parent: Ints  # -1 at a root
    branch: Ints
    size: Ints  # training rows
    hits: Ints  # of those, the rows of class `label`
    label: Ints
    attribute: Ints  # -1 at a leaf
    fill: Ints  # the branch that a missing value takes
    cut_count: Ints
    gain: Floats  # information gain, whatever the criterion was
    cuts: Floats  # of all nodes, end to end

    def __post_init__(self) -> None:
        for name in FIELDS:
            kind = np.float64 if name in FLOAT_FIELDS else np.int32
            object.__setattr__(self, name, frozen(np.asarray(getattr(self, name), kind)))

    def __len__(self) -> int:
        return len(self.parent)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Nodes) and all(
            np.array_equal(getattr(self, name), getattr(other, name)) for name in FIELDS
        )

    def __hash__(self) -> int:
        return hash(self.attribute.tobytes())

    @staticmethod
    def joined(levels: Sequence[Nodes]) -> Nodes:
        """The nodes of successive levels, end to end."""
        arrays = {}
        for name in FIELDS:
            arrays[name] = np.concatenate([getattr(level, name) for level in levels])
        return Nodes(**arrays)

    @cached_property
    def first_child(self) -> Ints:
        """With one more entry, so that each node's children end where the next one's begin."""
        return np.cumsum(np.bincount(self.parent + 1, minlength=len(self) + 1))

    @cached_property
    def first_cut(self) -> Ints:
        """Where each node's cuts begin."""
        return starts_of(self.cut_count)

    @cached_property
    def lowest_cut(self) -> Floats:
        """Infinite where there is none."""
        return np.append(self.cuts, np.inf)[np.where(self.cut_count, self.first_cut, -1)]

    @cached_property
    def levels(self) -> list[slice]:
        """The nodes at each depth."""
        levels = [slice(0, int(self.first_child[0]))]
        while levels[-1].stop < len(self):
            start = levels[-1].stop
            levels.append(slice(start, int(self.first_child[start])))
        return levels

    @cached_property
    def keys(self) -> Ints:
        """Each node's parent and branch as one number. These rise from node to node."""
        return pair(self.parent, self.branch)

    @cached_property
    def node_of_cut(self) -> Ints:
        """The node that each cut belongs to."""
        return np.repeat(np.arange(len(self)), self.cut_count)

    def children(self, node: int) -> range:
        """A node's children that have rows."""
        return range(self.first_child[node], self.first_child[node + 1])

    def cuts_of(self, node: int) -> list[float]:
        """A node's cuts, in rising order."""
        start = self.first_cut.item(node)
        cuts: list[float] = self.cuts[start : start + self.cut_count.item(node)].tolist()
        return cuts

    def child(self, node: Ints, branch: Ints) -> Ints:
        """The node that each branch leads to, or -1 if it has no rows."""
        # Most nodes have rows in every branch, and then no search is needed.
        keys, child = pair(node, branch), self.first_child[node] + branch - 1
        others = np.flatnonzero(self.keys.take(child, mode="clip") != keys)
        child[others] = find(self.keys, keys[others])
        found: Ints = np.minimum(child, len(self) - 1)
        return found

    def left_by(self, stop: Mask) -> tuple[Mask, Mask]:
        """With a leaf wherever `stop` is set: which nodes still split, and which are reached."""
        inner, keep = ~stop & (self.attribute >= 0), np.ones(len(self), bool)
        for level in self.levels[1:]:
            keep[level] = keep[self.parent[level]] & inner[self.parent[level]]
        return inner, keep

    def cut_back(self, stop: Mask) -> Nodes:
        """The same trees, with a leaf wherever `stop` is set."""
        inner, keep = self.left_by(stop)
        new_number = np.append(np.cumsum(keep) - 1, -1)  # a root's parent stays -1
        return Nodes(
            parent=new_number[self.parent[keep]],
            branch=self.branch[keep],
            size=self.size[keep],
            hits=self.hits[keep],
            label=self.label[keep],
            attribute=np.where(inner, self.attribute, -1)[keep],
            fill=np.where(inner, self.fill, 0)[keep],
            cut_count=np.where(inner, self.cut_count, 0)[keep],
            gain=np.where(inner, self.gain, 0)[keep],
            cuts=self.cuts[np.repeat(keep & inner, self.cut_count)],
        )


FIELDS = tuple(field.name for field in fields(Nodes))
FLOAT_FIELDS = ("gain", "cuts")


def branch_counts(nodes: Nodes, attributes: Sequence[Attribute]) -> Ints:
    """Each node's branches, those to default leaves included."""
    # The last item of each list is for the leaves, whose attribute is -1.
    numeric = np.array([*(each.numeric for each in attributes), False])[nodes.attribute]
    values = np.array([*(len(each.values) for each in attributes), 0])[nodes.attribute]
    of_nominal = np.where(nodes.cut_count, 2, values)
    counts: Ints = np.where(numeric, nodes.cut_count + 1, of_nominal)
    counts += (nodes.fill == 0) & (nodes.attribute >= 0)
    return counts


def branch_taken(nodes: Nodes, numeric: Mask, cases: Floats, case: Ints, node: Ints) -> Ints:
    """The branch that each case takes at its inner node."""
    attribute = nodes.attribute[node].astype(np.intp)
    value = cases.ravel().take(attribute * cases.shape[1] + case)
    gaps = np.isnan(value)
    branch = _interval(nodes, node, value)
    if not numeric.all():
        is_nominal = ~(numeric[attribute] | gaps)
        branch = np.where(is_nominal, value, branch).astype(np.intp)
        two_way = np.flatnonzero(is_nominal & (nodes.cut_count[node] > 0) & (branch > 0))
        if len(two_way):
            branch[two_way] = _side(nodes, numeric, node[two_way], branch[two_way])
    branch[gaps] = nodes.fill[node[gaps]]
    return branch


def _interval(nodes: Nodes, node: Ints, number: Floats) -> Ints:
    """Counted from 1. A number equal to a cut goes below it."""
    interval: Ints = 1 + (number > nodes.lowest_cut[node])
    cut_count = nodes.cut_count[node]
    rising = np.flatnonzero((interval > 1) & (cut_count > 1))
    while len(rising):
        cut = nodes.first_cut[node[rising]] + interval[rising] - 1
        rising = rising[number[rising] > nodes.cuts[cut]]
        interval[rising] += 1
        rising = rising[interval[rising] <= cut_count[rising]]
    return interval


def _side(nodes: Nodes, numeric: Mask, node: Ints, code: Ints) -> Ints:
    are_codes = ~numeric[nodes.attribute[nodes.node_of_cut]]
    listed = pair(nodes.node_of_cut[are_codes], nodes.cuts[are_codes].astype(int))
    return np.where(find(listed, pair(node, code)) >= 0, 1, 2)


def descend(nodes: Nodes, numeric: Mask, cases: Floats, case: Ints, root: Ints) -> Ints:
    """Where each case stops: at a leaf, or at a node that has no rows for its value."""
    end = root.astype(np.intp)
    going = np.flatnonzero(nodes.attribute[end] >= 0)
    while len(going):
        node = end[going]
        child = nodes.child(node, branch_taken(nodes, numeric, cases, case[going], node))
        end[going] = np.maximum(node, child)
        going = going[(child >= 0) & (nodes.attribute[child] >= 0)]
    return end
