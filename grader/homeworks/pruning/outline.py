"""A tree as the grader holds it. No code that works on this form would work on a student's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.kit.trees import Cut, Leaf, Split
from grader.rules.trees import Node
from grader.sandbox.calls import Pairs


class Condition(NamedTuple):
    """What a row must meet to go down a branch."""

    name: str
    operator: str  # "=", "<=" or ">"
    value: Any

    def __str__(self) -> str:
        return f"{self.name} {self.operator} {self.value}"

    @property
    def caption(self) -> str:
        """As it stands on a branch, under the name."""
        return str(self.value) if self.operator == "=" else f"{self.operator} {self.value}"


Way = tuple[Condition, ...]  # from the root to a node


class Outline(NamedTuple):
    """A leaf has only a label. An inner node has a name too, and its label is its majority."""

    label: str
    name: str = ""
    branches: tuple[tuple[Condition, Outline], ...] = ()

    @property
    def is_cut(self) -> bool:
        """Whether it compares a number with a threshold."""
        return any(condition.operator != "=" for condition, _ in self.branches)

    @property
    def drawing(self) -> Node:
        """The tree as reports draw it."""
        if not self.name:
            return Node(self.label)
        branches = tuple((condition.caption, child.drawing) for condition, child in self.branches)
        return Node(self.name, branches, f"majority {self.label}")


def split(name: str, branches: dict[Any, Outline], majority: str) -> Outline:
    """The outline of a Split."""
    conditions = [Condition(name, "=", value) for value in branches]
    return Outline(majority, name, tuple(zip(conditions, branches.values(), strict=True)))


def cut(name: str, threshold: float, low: Outline, high: Outline, majority: str) -> Outline:
    """The outline of a Cut."""
    at_most, above = Condition(name, "<=", threshold), Condition(name, ">", threshold)
    return Outline(majority, name, ((at_most, low), (above, high)))


def places(tree: Outline, way: Way = ()) -> Iterator[tuple[Way, Outline]]:
    """Every node with the way to it, parents first."""
    yield way, tree
    for condition, child in tree.branches:
        yield from places(child, (*way, condition))


def as_argument(tree: Outline) -> Any:
    """The kit's tree, as a call takes it."""
    if not tree.name:
        return Leaf(tree.label)
    if tree.is_cut:
        (condition, low), (_, high) = tree.branches
        return Cut(tree.name, condition.value, as_argument(low), as_argument(high), tree.label)
    branches: Any = Pairs(tuple((one.value, as_argument(child)) for one, child in tree.branches))
    return Split(tree.name, branches, tree.label)
