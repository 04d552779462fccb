"""Which nodes a pruning must keep. This counts errors, and builds no tree."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from grader.homeworks.pruning.checkers.routes import Meets, meets, routes
from grader.homeworks.pruning.outline import Outline, Way, places
from grader.rules.tables import Table

Shape = dict[Way, tuple[str, str]]  # the label and the name of each node, parents first


class Errors(NamedTuple):
    """At one node, on the rows that reach it."""

    as_leaf: int
    kept: int  # the fewest, however the nodes below it are pruned


def count_errors(tree: Outline, table: Table, meets: Meets = meets) -> dict[Way, Errors]:
    """For every node."""
    passing, stopping = Counter[Way](), Counter[Way]()
    for row, route in zip(table.rows, routes(tree, table, meets), strict=True):
        for way, node in route:
            passing[way] += node.label != row[-1]
        stopping[route[-1].way] += route[-1].node.label != row[-1]
    errors: dict[Way, Errors] = {}
    for way, node in reversed(list(places(tree))):
        below = [min(errors[(*way, condition)]) for condition, _ in node.branches]
        errors[way] = Errors(passing[way], stopping[way] + sum(below))
    return errors


def worth_keeping(errors: dict[Way, Errors]) -> set[Way]:
    """The nodes that do better than a leaf would."""
    return {way for way, (as_leaf, kept) in errors.items() if kept < as_leaf}


def shape(tree: Outline) -> Shape:
    """Two trees are the same when their shapes are, whatever the order of their branches."""
    return {way: (node.label, node.name) for way, node in places(tree)}


def shape_keeping(tree: Outline, kept: Collection[Way]) -> Shape:
    """The tree's shape when each node that is not `kept` is a leaf."""
    found: Shape = {}
    for way, node in places(tree):
        if not way or (way[:-1] in kept and way[:-1] in found):
            found[way] = (node.label, node.name if way in kept else "")
    return found


def right_shape(tree: Outline, table: Table) -> Shape:
    """That of the smallest pruning with the fewest errors."""
    return shape_keeping(tree, worth_keeping(count_errors(tree, table)))
