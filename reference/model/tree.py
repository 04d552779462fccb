"""A learned tree, with the names that make sense of its nodes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from grader.common.errors import Refusal
from reference.arrays import Floats, Ints, Mask
from reference.data.dataset import Attribute, Value
from reference.model.conditions import Condition, codes_taking, condition_on
from reference.model.nodes import Nodes, branch_counts
from reference.model.sums import WeightedSum, add_up, as_attribute
from reference.options import wrong

MAX_LISTED = 2_000_000  # nodes that are drawn or turned into rules


class NodeView(NamedTuple):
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
    """What `fit` returns. It cannot be changed."""

    attributes: tuple[Attribute, ...] = field(repr=False)
    target: Attribute
    nodes: Nodes = field(repr=False)
    sums: tuple[WeightedSum, ...] = field(default=(), repr=False)
    chosen: str | None = field(default=None, repr=False, compare=False)  # by cross-validation

    @cached_property
    def testable(self) -> tuple[Attribute, ...]:
        """What the nodes' indices refer to: the attributes, and then the sums."""
        return (*self.attributes, *(as_attribute(terms, self.attributes) for terms in self.sums))

    @cached_property
    def numeric(self) -> Mask:
        """Which of those are numeric."""
        return np.array([attribute.numeric for attribute in self.testable], bool)

    def terms_of(self, index: int) -> WeightedSum:
        """The terms of what a node tests, if that is a sum."""
        first_sum = len(self.attributes)
        return self.sums[index - first_sum] if index >= first_sum else ()

    @cached_property
    def tested(self) -> list[int]:
        """The indices of the attributes that a case needs."""
        tests = np.bincount(self.nodes.attribute + 1)[1:]  # a leaf's -1 comes first
        needed: set[int] = set()
        for index in np.flatnonzero(tests).tolist():
            needed.update([term.attribute for term in self.terms_of(index)] or [index])
        return sorted(needed)

    def with_sums(self, cases: Floats) -> Floats:
        """An array of attributes by cases, extended to all that is testable."""
        if not self.sums:
            return cases
        return np.vstack([cases, *(add_up(terms, cases) for terms in self.sums)])

    @cached_property
    def _branch_counts(self) -> Ints:
        return branch_counts(self.nodes, self.testable)

    @property
    def root(self) -> str | None:
        """The attribute tested first, or None if the tree is a lone leaf."""
        return self._test_at(0)

    @property
    def height(self) -> int:
        """The number of levels: a lone leaf has height 1."""
        return len(self.nodes.levels)

    @cached_property
    def size(self) -> int:
        """All nodes, default leaves included."""
        return 1 + int(self._branch_counts.sum())

    @property
    def leaves(self) -> int:
        """All leaves, default ones included."""
        return self.size - int((self.nodes.attribute >= 0).sum())

    @property
    def default_leaves(self) -> int:
        """The leaves that no training row reaches."""
        return self.size - len(self.nodes)

    @property
    def importance(self) -> dict[str, float]:
        """Each attribute's share of the entropy that the tree removes, greatest first."""
        nodes = self.nodes
        bits = np.bincount(nodes.attribute + 1, nodes.gain * nodes.size, len(self.testable) + 1)
        shares = bits[1:] / (bits.sum() or 1)
        shares, of_sums = np.split(shares, [len(self.attributes)])
        for terms, of_sum in zip(self.sums, of_sums, strict=True):
            for term in terms:
                shares[term.attribute] += of_sum * term.share
        order = np.argsort(-shares, kind="stable").tolist()
        return {self.attributes[index].name: shares.item(index) for index in order}

    def levels_within(self, size: int) -> int:
        """How many levels from the top hold at most `size` nodes; at least one."""
        branches = np.cumsum(self._branch_counts)
        return 1 + sum(int(branches[level.stop - 1]) < size for level in self.nodes.levels[:-1])

    def condition(self, node: int, branch: int) -> Condition:
        """What a row must meet to take this branch of this node."""
        index = self.nodes.attribute.item(node)
        possible = partial(self.codes_reaching, node, index)
        return condition_on(self.testable[index], self.nodes.cuts_of(node), branch, possible)

    def codes_reaching(self, node: int, index: int) -> list[int]:
        """The values of a nominal attribute that the two-way splits above a node let through."""
        nodes = self.nodes
        codes = list(range(1, len(self.attributes[index].values) + 1))
        while node > 0:
            node, branch = nodes.parent.item(node), nodes.branch.item(node)
            if nodes.attribute.item(node) == index and nodes.cut_count.item(node):
                codes = codes_taking(branch, nodes.cuts_of(node), codes)
        return codes

    def walk(self, levels: int | None = None) -> Iterator[NodeView]:
        """Every node of the top `levels`, each before its children."""
        if self.levels_within(MAX_LISTED) < min(levels or self.height, self.height):
            raise Refusal(
                f"The tree has {self.size:,} nodes; at most {MAX_LISTED:,} can be listed. "
                "Prune it, or --ignore the columns that have very many values."
            )
        stack = [self._view(0, None, 0)]
        while stack:
            view = stack.pop()
            yield view
            if view.test is not None and view.depth + 1 != levels:
                stack.extend(reversed(self._children(view)))

    def _children(self, parent: NodeView) -> list[NodeView]:
        nodes = self.nodes
        child_of = {nodes.branch.item(child): child for child in nodes.children(parent.node)}
        branches = list(range(1, self._branch_counts.item(parent.node) + 1))
        if nodes.fill.item(parent.node) == 0:  # missing values have a branch, which comes last
            branches[-1] = 0
        children = []
        for branch in branches:
            if branch in child_of:
                children.append(self._view(child_of[branch], parent, branch))
            else:
                children.append(self._default_leaf(parent, branch))
        return children

    def _view(self, node: int, parent: NodeView | None, branch: int) -> NodeView:
        rows = self.nodes.size.item(node)
        return NodeView(
            node=node,
            depth=parent.depth + 1 if parent else 0,
            branch=branch,
            condition=self.condition(parent.node, branch) if parent else None,
            share=rows / parent.rows if parent else 1,
            rows=rows,
            hits=self.nodes.hits.item(node),
            label=self.target.values[self.nodes.label.item(node)],
            test=self._test_at(node),
        )

    def _default_leaf(self, parent: NodeView, branch: int) -> NodeView:
        return NodeView(
            node=-1,
            depth=parent.depth + 1,
            branch=branch,
            condition=self.condition(parent.node, branch),
            share=0,
            rows=0,
            hits=0,
            label=parent.label,
            test=None,
        )

    def _test_at(self, node: int) -> str | None:
        index = self.nodes.attribute.item(node)
        return self.testable[index].name if index >= 0 else None


def check_tree(tree: object) -> None:
    """Refuse anything else that a caller gives for a tree, such as a model's path."""
    if not isinstance(tree, Tree):
        raise wrong("the tree", tree, "what `fit` or `read_model` returned")
