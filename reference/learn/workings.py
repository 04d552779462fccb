"""The numbers behind each split of a learned tree, worked out again for a reader."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from grader.common.progress import progress
from reference.arrays import Ints, Mask, pair, run_starts, starts_of, unpair
from reference.data.dataset import Dataset
from reference.learn.choose import used_below
from reference.learn.counts import Counts, Scorer
from reference.learn.criteria import CRITERIA
from reference.learn.groups import Groups
from reference.learn.learner import set_aside
from reference.learn.lookahead import score_splits
from reference.learn.split import Division, divide
from reference.model.conditions import Condition, condition_on
from reference.model.tree import Tree
from reference.options import Options

ClassRows = dict[int, int]  # the number of rows of each class that occurs


class Branch(NamedTuple):
    """One branch of a split that was considered, with the rows that would take it."""

    condition: Condition
    classes: ClassRows


class Candidate(NamedTuple):
    """An attribute that a node could test."""

    name: str
    branches: list[Branch]
    plain_score: float  # by the criterion; under gain ratio, the gain
    score: float  # less any charge for a cut, and with anything that lies ahead
    split_information: float  # under gain ratio only


class Working(NamedTuple):
    """What the learner saw at one node."""

    classes: ClassRows
    candidates: list[Candidate]


def workings(tree: Tree, data: Dataset, options: Options) -> dict[int, Working]:
    """The working at every inner node, and at the root even if that is a leaf."""
    nodes = tree.nodes
    found: dict[int, Working] = {}
    rows, _ = set_aside(data, np.arange(len(data)), options)
    level = np.array([0])  # the inner nodes at one depth; `rows` holds theirs, end to end
    used = np.zeros((len(data.attributes), 1), bool)
    with progress("working") as tick:
        while len(level):
            groups = Groups(nodes.size[level].astype(int), data.y[rows], len(data.target.values))
            of_level = _work_out_level(tree, level, data, rows, groups, used, options)
            found.update(zip(level.tolist(), of_level, strict=True))
            if tree.root is None:
                break
            tested = nodes.attribute[level].astype(int)
            branch_of_row = divide(data, rows, groups, tested, options).branch
            child_of_row = nodes.child(groups.spread(level), branch_of_row)
            goes_on = nodes.attribute[child_of_row] >= 0
            rows = rows[goes_on][np.argsort(child_of_row[goes_on])]
            children = np.unique(child_of_row[goes_on])
            parents = np.searchsorted(level, nodes.parent[children])
            used = used_below(used[:, parents], tested[parents], data, options)
            level = children
            tick(1 - len(rows) / len(data))
    return found


def _work_out_level(
    tree: Tree, nodes: Ints, data: Dataset, rows: Ints, groups: Groups, used: Mask, options: Options
) -> list[Working]:
    """Try each attribute at all the nodes of one level."""
    level = [Working(classes, []) for classes in _class_rows(groups)]
    scores = score_splits(data, rows, groups, used, options)
    scorer = Scorer(groups, CRITERIA[options.criterion])
    for index, attribute in enumerate(data.attributes):
        can_test = scores.score[index] > -np.inf
        if not can_test.any():
            continue
        division = divide(data, rows, groups, np.full(groups.count, index), options)
        branches = _branches(tree, nodes, index, groups, division)
        plain_scores = Counts(scorer, division.branch).score
        for node in np.flatnonzero(can_test).tolist():
            candidate = Candidate(
                name=attribute.name,
                branches=branches[node],
                plain_score=plain_scores.item(node),
                score=scores.score.item(index, node),
                split_information=scores.split_information.item(index, node),
            )
            level[node].candidates.append(candidate)
    return level


def _branches(
    tree: Tree, nodes: Ints, index: int, groups: Groups, division: Division
) -> list[list[Branch]]:
    """For each node, the branches that have rows."""
    cuts = [part.tolist() for part in np.split(division.cuts, starts_of(division.cut_count)[1:])]
    keys = pair(groups.index(), division.branch)
    order = np.argsort(keys)
    starts = run_starts(keys[order])
    by_branch = Groups(np.diff(starts, append=len(keys)), groups.y[order], groups.classes)
    owners, numbers = unpair(keys[order[starts]])
    branches: list[list[Branch]] = [[] for _ in range(groups.count)]
    for owner, number, classes in zip(
        owners.tolist(), numbers.tolist(), _class_rows(by_branch), strict=True
    ):
        possible = partial(tree.codes_reaching, nodes.item(owner), index)
        condition = condition_on(tree.testable[index], cuts[owner], number, possible)
        branches[owner].append(Branch(condition, classes))
    return branches


def _class_rows(groups: Groups) -> list[ClassRows]:
    classes: list[ClassRows] = [{} for _ in range(groups.count)]
    sizes = groups.class_sizes
    for label, group, rows in zip(
        sizes.label.tolist(), sizes.group.tolist(), sizes.rows.tolist(), strict=True
    ):
        classes[group][label] = rows
    return classes
