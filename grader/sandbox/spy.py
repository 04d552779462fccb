"""Inside the worker: seeing whether `xs` in `xs.append(x)` is a list or a pvector."""

from __future__ import annotations

from collections.abc import MutableMapping, MutableSequence, MutableSet
from typing import TypeVar

SPY = "__spy__"
MUTABLE = (MutableSequence, MutableMapping, MutableSet)

T = TypeVar("T")


class Spy:
    """Passes values through, and notes for each place whether one of them was mutable."""

    def __init__(self) -> None:
        self.sightings: dict[int, bool] = {}

    def __call__(self, place: int, value: T) -> T:
        if not self.sightings.get(place):
            kind = value if isinstance(value, type) else type(value)  # list.append(xs, x)
            self.sightings[place] = issubclass(kind, MUTABLE)
        return value
