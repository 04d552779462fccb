"""Why a row got its class."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from math import isnan
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats
from reference.data.cases import UNSEEN, Cases
from reference.data.dataset import Value
from reference.model.classify import blocks_of, last_nodes
from reference.model.conditions import Condition
from reference.model.nodes import branch_taken
from reference.model.tree import Tree


class Step(NamedTuple):
    """One branch on a row's way down the tree."""

    condition: Condition
    remark: str = ""

    def __str__(self) -> str:
        return f"{self.condition} ({self.remark})" if self.remark else str(self.condition)


class Explanation(NamedTuple):
    """A row's class, and the way to it."""

    prediction: Value
    path: tuple[Step, ...]
    rows: int  # training rows at the node that gave the answer
    hits: int  # of those, the rows of the predicted class


class Explainer:
    """Explains the cases. Those that take the same way share one explanation."""

    def __init__(self, tree: Tree, cases: Cases) -> None:
        self.tree, self.cases = tree, cases
        self.index_of = {attribute.name: index for index, attribute in enumerate(tree.testable)}
        self.step_into = cache(self._step_into)
        self.way_to = cache(self._way_to)

    def __iter__(self) -> Iterator[Explanation]:
        for rows in blocks_of(self.cases):
            yield from self._explain_block(self.tree.with_sums(self.cases.block(rows)), rows.start)

    def _explain_block(self, block: Floats, first_row: int) -> Iterator[Explanation]:
        tree = self.tree
        ends = last_nodes(tree, block)
        gaps = np.isnan(block[tree.tested]).sum(0).tolist()
        stuck = np.flatnonzero(tree.nodes.attribute[ends] >= 0)
        taken = branch_taken(tree.nodes, tree.numeric, block, stuck, ends[stuck])
        empty_branch = dict(zip(stuck.tolist(), taken.tolist(), strict=True))
        for case, node in enumerate(ends.tolist()):
            answer = self.way_to(node)
            if gaps[case]:
                path = tuple(self._noting_gap(step, block[:, case]) for step in answer.path)
                answer = answer._replace(path=path)
            if case in empty_branch:
                last = self._dead_end(first_row + case, node, empty_branch[case])
                answer = answer._replace(path=(*answer.path, last))
            yield answer

    def _step_into(self, node: int) -> Step:
        nodes = self.tree.nodes
        return Step(self.tree.condition(nodes.parent.item(node), nodes.branch.item(node)))

    def _way_to(self, end: int) -> Explanation:
        nodes, steps, node = self.tree.nodes, [], end
        while node > 0:
            steps.append(self.step_into(node))
            node = nodes.parent.item(node)
        prediction = self.tree.target.values[nodes.label.item(end)]
        path = tuple(reversed(steps))
        return Explanation(prediction, path, nodes.size.item(end), nodes.hits.item(end))

    def _noting_gap(self, step: Step, case: Floats) -> Step:
        condition = step.condition
        index = self.index_of[condition.attribute]
        if any(isnan(case[term.attribute]) for term in self.tree.terms_of(index)):
            return Step(condition, "with the mean for what is missing")
        if isnan(case[index]) and condition.value != "?":
            return Step(condition, "missing, so the commonest branch")
        return step

    def _dead_end(self, row: int, node: int, branch: int) -> Step:
        if branch != UNSEEN:
            condition = self.tree.condition(node, branch)
            return Step(condition, "no training rows, so the commonest class above")
        name = self.tree.attributes[self.tree.nodes.attribute[node]].name
        condition = Condition(name, self.cases.cell(name, row))
        return Step(condition, "never seen, so the commonest class above")
