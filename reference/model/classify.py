"""Classifying new rows."""

from __future__ import annotations

import numpy as np

from reference.arrays import Floats, Ints
from reference.data.cases import UNSEEN, Cases, read_cases
from reference.data.notes import announce
from reference.data.sources import Source
from reference.model.nodes import descend
from reference.model.tree import Tree
from reference.options import Options
from reference.parallel import map_in_threads

BLOCK_CELLS = 1 << 20  # classified at a time


def cases_for(tree: Tree, source: Source, options: Options, labelled: bool = False) -> Cases:
    """The class column is not among the cases, so no prediction can depend on it."""
    target = tree.target if labelled else None
    cases = read_cases(source, tree.attributes, tree.tested, options, target)
    _announce_unseen(tree, cases)
    return cases


def _announce_unseen(tree: Tree, cases: Cases) -> None:
    """Point out the first new value, since it may be a slip of the pen."""
    for index, column in cases.columns.items():
        if tree.numeric[index] or UNSEEN not in column.numbers:
            continue
        unseen = column.of_rows(slice(None)) == UNSEEN
        if unseen.any():
            first = cases.describe_unseen(tree.attributes[index].name, int(unseen.argmax()))
            announce([f"{first} Where it is tested, the commonest class there is the answer."])
            return


def blocks_of(cases: Cases) -> list[slice]:
    """The rows, in pieces that take little memory."""
    step = BLOCK_CELLS // max(1, cases.width)
    return [slice(start, start + step) for start in range(0, cases.table.rows, step)]


def last_nodes(tree: Tree, block: Floats) -> Ints:
    """The node at which each case stops. The block has the tree's sums too."""
    case = np.arange(block.shape[1])
    return descend(tree.nodes, tree.numeric, block, case, np.zeros_like(case))


def classify(tree: Tree, cases: Cases) -> Ints:
    """Each row's class, as a position in `tree.target.values`."""
    ends = map_in_threads(
        lambda rows: last_nodes(tree, tree.with_sums(cases.block(rows))), blocks_of(cases)
    )
    labels: Ints = tree.nodes.label[np.concatenate(ends)]
    return labels
