"""The nodes that a row passes on its way down a tree."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from grader.homeworks.pruning.outline import Condition, Outline, Way
from grader.rules.tables import Table, Value

Meets = Callable[[Value, Condition], bool]


class Visit(NamedTuple):
    """A node that a row reaches. The label of the last one is the class that the row gets."""

    way: Way
    node: Outline


def meets(value: Value, condition: Condition) -> bool:
    """Whether a row with this value goes down the branch. A missing value goes down none."""
    if condition.operator == "=":
        return value is not None and value == condition.value
    if not isinstance(value, int | float):
        return False
    return bool(value > condition.value) == (condition.operator == ">")


def visits(tree: Outline, example: Mapping[Any, Value], meets: Meets = meets) -> list[Visit]:
    """From the root to where the example stops. Another `meets` gives a mistaken route."""
    route = [Visit((), tree)]
    for way, node in route:  # it grows meanwhile
        for condition, child in node.branches:
            if meets(example.get(node.name), condition):
                route.append(Visit((*way, condition), child))
                break
    return route


def routes(tree: Outline, table: Table, meets: Meets = meets) -> list[list[Visit]]:
    """The visits of each row."""
    names = table.names
    return [visits(tree, dict(zip(names, row, strict=True)), meets) for row in table.rows]
