"""Inside the worker: seeing what sort of value passes a place in a copy of the student's code."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import (
    Collection,
    Iterator,
    Mapping,
    MutableMapping,
    MutableSequence,
    MutableSet,
)
from itertools import count, cycle, repeat
from numbers import Real
from typing import Any, TypeVar

from grader.rules.given_trees import Cut, Leaf, Split
from grader.rules.tables import Attribute
from grader.sandbox.sorts import Sort

MUTABLE = (MutableSequence, MutableMapping, MutableSet)
ENDLESS = (count, cycle, repeat)  # an edit must not read these into a list
MAX_LOOKS = 8  # at the values of one place

COLLECTION_OF: dict[Sort, Sort] = {
    "example": "rows",
    "attribute": "attributes",
    "rows": "parts",
    "number": "numbers",
}

T = TypeVar("T")


class Spy:
    """Passes values through, and notes their sorts for each place."""

    def __init__(self) -> None:
        self.sightings: dict[int, set[Sort]] = defaultdict(set)
        self.looks: Counter[int] = Counter()
        self.rounds_left = 0
        self.names: Collection[str] = ()  # of the present table's columns
        self.class_attr = Attribute("", ())

    def forget(self) -> None:
        """Start anew, for another copy."""
        self.sightings.clear()
        self.looks.clear()

    def receiver(self, place: int, value: T) -> T:
        """Note whether a method's receiver can be changed in place."""
        kind = value if isinstance(value, type) else type(value)  # as in list.append(xs, x)
        self.sightings[place].add("mutable" if issubclass(kind, MUTABLE) else "frozen")
        return value

    def reach(self, place: int) -> int:
        """Note that an expression is about to be evaluated, which may raise."""
        self.sightings[place].add("reached")
        return place

    def value(self, place: int, value: T) -> T:
        """Note the sort of an expression's value."""
        self.looks[place] += 1
        if self.looks[place] <= MAX_LOOKS:
            self.sightings[place].add(self.sort_of(value))
        return value

    def count_round(self) -> None:
        """End a variant's loop that has gone on for too long."""
        self.rounds_left -= 1
        if self.rounds_left < 0:
            raise TimeoutError

    def sort_of(self, value: Any, depth: int = 2) -> Sort:
        """What a value is, in the terms of a table."""
        if value is None or isinstance(value, bool):
            return "none" if value is None else "truth"
        if isinstance(value, Real):
            return "number"
        if isinstance(value, Attribute):
            return "class" if value.name == self.class_attr.name else "attribute"
        if isinstance(value, Leaf | Split | Cut):
            return "tree"
        if isinstance(value, str):
            if value == self.class_attr.name:
                return "class"
            return "name" if value in self.names else "text"
        if isinstance(value, Iterator):
            return "other" if isinstance(value, ENDLESS) else "iterator"
        if isinstance(value, Collection) and not isinstance(value, type) and depth >= 0:
            return self._sort_of_collection(value, depth)
        return "function" if callable(value) else "other"

    def _sort_of_collection(self, value: Collection[Any], depth: int) -> Sort:
        if not len(value):
            return "empty"
        first = next(iter(value))
        is_label = isinstance(first, str) and first in self.class_attr.values
        if isinstance(value, Mapping):
            if self.class_attr.name in value:
                return "example"
            return "counts" if is_label and isinstance(value[first], Real) else "mapping"
        if is_label:
            return "labels"
        return COLLECTION_OF.get(self.sort_of(first, depth - 1), "collection")
