"""Classifying new rows, and saying why."""

from __future__ import annotations

from collections.abc import Iterator
from math import isnan
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Ints
from reference.data.cases import UNSEEN, Cases, read_cases
from reference.data.dataset import Value
from reference.data.notes import announce
from reference.data.sources import Source
from reference.model.nodes import branch_taken, descend
from reference.model.tree import Condition, Tree
from reference.options import Options
from reference.parallel import share

CELLS = 1 << 20  # classified at a time


class Step(NamedTuple):
    condition: Condition
    remark: str = ""

    def __str__(self) -> str:
        return f"{self.condition} ({self.remark})" if self.remark else str(self.condition)


class Explanation(NamedTuple):
    prediction: Value
    path: tuple[Step, ...]
    rows: int  # training rows at the node that gave the answer
    hits: int  # of those, the rows of the predicted class


def cases_for(tree: Tree, source: Source, options: Options, labelled: bool = False) -> Cases:
    """The class column is not among the cases, so no prediction can depend on it."""
    tested = np.flatnonzero(np.bincount(tree.nodes.attribute + 1)[1:]).tolist()
    cases = read_cases(source, tree.attributes, tested, options, tree.target if labelled else None)
    for line, (numbers, codes) in cases.columns.items():  # it may be a slip of the pen
        if not tree.numeric[line] and UNSEEN in numbers and (new := numbers[codes] == UNSEEN).any():
            first = cases.unseen(tree.attributes[line].name, int(new.argmax()))
            announce([f"{first} Where it is tested, the commonest class there is the answer."])
            break
    return cases


def _blocks(cases: Cases) -> list[slice]:
    step = CELLS // max(1, cases.width)
    return [slice(start, start + step) for start in range(0, cases.sheet.rows, step)]


def _stops(tree: Tree, block: Floats) -> Ints:
    case = np.arange(block.shape[1])
    return descend(tree.nodes, tree.numeric, block, case, np.zeros_like(case))


def classify(tree: Tree, cases: Cases) -> Ints:
    """Each row's class, as a position in `tree.target.values`."""
    stops = share(lambda rows: _stops(tree, cases.block(rows)), _blocks(cases))
    labels: Ints = tree.nodes.label[np.concatenate(stops)]
    return labels


def explain(tree: Tree, cases: Cases) -> Iterator[Explanation]:
    nodes, steps = tree.nodes, {}

    def plain(node: int) -> Explanation:
        path, at = [], node
        while (parent := nodes.parent.item(at)) >= 0:
            if at not in steps:
                steps[at] = Step(tree.condition(parent, nodes.branch.item(at)))
            path.append(steps[at])
            at = parent
        answer = tree.target.values[nodes.label.item(node)]
        return Explanation(answer, (*reversed(path),), nodes.size.item(node), nodes.hits.item(node))

    lines = {attribute.name: line for line, attribute in enumerate(tree.attributes)}
    known: dict[int, Explanation] = {}
    for rows in _blocks(cases):
        ends = _stops(tree, block := cases.block(rows))
        gappy = np.isnan(block[list(cases.columns)].sum(0)).tolist()
        stuck = np.flatnonzero(nodes.attribute[ends] >= 0)
        taken = branch_taken(nodes, tree.numeric, block, stuck, ends[stuck])
        empty_branch = dict(zip(stuck.tolist(), taken.tolist(), strict=True))
        for case, node in enumerate(ends.tolist()):
            answer = known.get(node) or known.setdefault(node, plain(node))
            if gappy[case]:
                path = (
                    Step(step.condition, "missing, so the commonest branch")
                    if isnan(block[lines[step.condition.attribute], case])
                    and step.condition.value != "?"
                    else step
                    for step in answer.path
                )
                answer = answer._replace(path=tuple(path))
            if case in empty_branch:
                last = _dead_end(tree, cases, rows.start + case, node, empty_branch[case])
                answer = answer._replace(path=(*answer.path, last))
            yield answer


def _dead_end(tree: Tree, cases: Cases, row: int, node: int, branch: int) -> Step:
    if branch != UNSEEN:
        return Step(tree.condition(node, branch), "no training rows, so the commonest class above")
    name = tree.attributes[tree.nodes.attribute[node]].name
    return Step(Condition(name, cases.cell(name, row)), "never seen, so the commonest class above")
