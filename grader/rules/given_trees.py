"""Trees that are given to a student's functions, as immutable named tuples."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias


class Leaf(NamedTuple):
    """Gives every example that reaches it one class."""

    label: str


class Split(NamedTuple):
    """Tests the attribute `name`, and has a branch for each of its values."""

    name: str
    branches: Mapping[Any, "Tree"]  # a PMap from value to tree
    majority: str  # the commonest class of the training rows that reached it


class Cut(NamedTuple):
    """Compares the number `name` with a threshold."""

    name: str
    threshold: float
    low: "Tree"  # for a value <= threshold
    high: "Tree"
    majority: str


Tree: TypeAlias = Leaf | Split | Cut
