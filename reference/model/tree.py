"""A learned tree, with the names that make sense of its nodes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from grader.common.errors import Refusal
from reference.arrays import Mask
from reference.data.dataset import Attribute, Value
from reference.model.nodes import Nodes, branch_counts

MAX_LISTED = 2_000_000  # nodes that are drawn or turned into rules


class Condition(NamedTuple):
    """A nominal value, a missing value ("?"), or else the interval low < number <= high."""

    attribute: str
    value: Value | None = None
    low: float = -inf
    high: float = inf

    @property
    def branch(self) -> str:
        """As it is written on a branch, below the attribute's name."""
        if self.value is not None:
            return str(self.value)
        bounds = [f"> {spell(self.low)}"] * (self.low > -inf)
        bounds += [f"<= {spell(self.high)}"] * (self.high < inf)
        return " and ".join(bounds) or "is known"

    def __str__(self) -> str:
        if self.low > -inf and self.high < inf:
            return f"{spell(self.low)} < {self.attribute} <= {spell(self.high)}"
        return f"{self.attribute} {'' if self.value is None else '= '}{self.branch}"


def spell(number: float) -> str:
    return repr(float(number)).removesuffix(".0")


class Place(NamedTuple):
    """A node as a reader sees it, default leaves included."""

    node: int  # -1 for a default leaf
    depth: int
    branch: int
    condition: Condition | None  # on the way in; None at the root
    share: float  # of the parent's rows
    rows: int
    hits: int
    label: Value
    test: str | None  # the attribute's name; None at a leaf


@dataclass(frozen=True)
class Tree:
    attributes: tuple[Attribute, ...] = field(repr=False)
    target: Attribute
    nodes: Nodes = field(repr=False)

    @cached_property
    def numeric(self) -> Mask:
        return np.array([attribute.numeric for attribute in self.attributes], bool)

    @property
    def root(self) -> str | None:
        """The attribute tested first, or None if the tree is a lone leaf."""
        line = self.nodes.attribute[0]
        return self.attributes[line].name if line >= 0 else None

    @property
    def height(self) -> int:
        return len(self.nodes.levels)

    @cached_property
    def size(self) -> int:
        """All nodes, default leaves included."""
        return 1 + int(branch_counts(self.nodes, self.attributes).sum())

    @property
    def leaves(self) -> int:
        return self.size - int((self.nodes.attribute >= 0).sum())

    @property
    def default_leaves(self) -> int:
        return self.size - len(self.nodes)

    @property
    def importance(self) -> dict[str, float]:
        """Each attribute's share of the entropy that the tree removes, greatest first."""
        nodes = self.nodes
        bits = np.bincount(nodes.attribute + 1, nodes.gain * nodes.size, len(self.attributes) + 1)
        shares = (bits[1:] / (bits.sum() or 1)).tolist()
        pairs = zip((attribute.name for attribute in self.attributes), shares, strict=True)
        return dict(sorted(pairs, key=lambda pair: -pair[1]))

    def levels_within(self, size: int) -> int:
        """How many levels from the top hold at most `size` nodes; at least one."""
        branches = np.cumsum(branch_counts(self.nodes, self.attributes))
        return 1 + sum(int(branches[level.stop - 1]) < size for level in self.nodes.levels[:-1])

    def condition(self, node: int, branch: int) -> Condition:
        attribute = self.attributes[self.nodes.attribute.item(node)]
        return condition_on(
            attribute, self.nodes.cuts_of(node) if attribute.numeric else [], branch
        )

    def places(self, levels: int | None = None) -> Iterator[Place]:
        """Every node of the top `levels`, each before its children."""
        nodes, counts = self.nodes, branch_counts(self.nodes, self.attributes)
        if self.levels_within(MAX_LISTED) < min(levels or self.height, self.height):
            raise Refusal(
                f"The tree has {self.size:,} nodes; at most {MAX_LISTED:,} can be listed. "
                "Prune it, or --ignore the columns that have very many values."
            )
        stack = [self._place(0, 0, 0, None, nodes.size.item(0))]
        while stack:
            yield (place := stack.pop())
            if place.test is None or place.depth + 1 == levels:
                continue
            node, depth = place.node, place.depth + 1
            children = {nodes.branch.item(child): child for child in nodes.children(node)}
            missing = [0] * (nodes.fill.item(node) == 0)
            for branch in reversed([*range(1, counts.item(node) + 1 - len(missing)), *missing]):
                condition = self.condition(node, branch)
                if branch in children:
                    stack.append(
                        self._place(children[branch], depth, branch, condition, place.rows)
                    )
                else:
                    stack.append(Place(-1, depth, branch, condition, 0, 0, 0, place.label, None))

    def _place(self, node: int, depth: int, branch: int, way: Condition | None, of: int) -> Place:
        nodes = self.nodes
        rows, hits, line = nodes.size.item(node), nodes.hits.item(node), nodes.attribute.item(node)
        label = self.target.values[nodes.label.item(node)]
        test = self.attributes[line].name if line >= 0 else None
        return Place(node, depth, branch, way, rows / of, rows, hits, label, test)


def condition_on(attribute: Attribute, cuts: list[float], branch: int) -> Condition:
    if not branch:
        return Condition(attribute.name, "?")
    if not attribute.numeric:
        return Condition(attribute.name, attribute.values[branch - 1])
    low = cuts[branch - 2] if branch > 1 else -inf
    return Condition(attribute.name, None, low, cuts[branch - 1] if branch <= len(cuts) else inf)
