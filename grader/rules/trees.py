"""A tree as plain data, whatever its first representation was."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from grader.common.faults import Fault
from grader.rules.tables import Value

Path = tuple[Value, ...]  # the branches taken from the root


class Node(NamedTuple):
    """A leaf has a class for its label and no branches; an inner node has an attribute's name."""

    label: str
    branches: tuple[tuple[Value, Node], ...] = ()
    special: str | None = None  # "default" or "majority"
    fault: Fault | None = None  # the label is empty when the fault made the node unreadable


def nodes(tree: Node) -> Iterator[tuple[Path, Node]]:
    """Every node with its path, parents first."""
    stack: list[tuple[Path, Node]] = [((), tree)]
    while stack:
        path, node = stack.pop()
        yield path, node
        stack.extend(((*path, value), child) for value, child in reversed(node.branches))


def height(tree: Node) -> int:
    """The number of levels: a lone leaf has height 1."""
    return 1 + max(len(path) for path, _ in nodes(tree))


def descend(tree: Node, example: Mapping[str, Value]) -> tuple[Path, Node]:
    """The node where an example ends up, and the way there."""
    path: Path = ()
    while tree.branches:
        path = (*path, example[tree.label])
        tree = dict(tree.branches)[path[-1]]
    return path, tree
