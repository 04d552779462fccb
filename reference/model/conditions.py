"""What a branch asks of a row."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from reference.data.dataset import Attribute, Value


class Condition(NamedTuple):
    """A nominal value, a missing value ("?"), or else the interval low < number <= high."""

    attribute: str
    value: Value | None = None
    low: float = -inf
    high: float = inf

    @property
    def branch(self) -> str:
        """As it is written on a branch, below the attribute's name."""
        if self.value is not None:
            return str(self.value)
        bounds = []
        if self.low > -inf:
            bounds.append(f"> {number_text(self.low)}")
        if self.high < inf:
            bounds.append(f"<= {number_text(self.high)}")
        return " and ".join(bounds) or "is known"

    def __str__(self) -> str:
        if self.value is not None:
            return f"{self.attribute} = {self.branch}"
        if self.low > -inf and self.high < inf:
            return f"{number_text(self.low)} < {self.attribute} <= {number_text(self.high)}"
        return f"{self.attribute} {self.branch}"

    def after(self, earlier: Condition) -> Condition:
        """One condition for this and an earlier one on the same attribute."""
        if self.value is not None:
            return self
        return self._replace(low=max(self.low, earlier.low), high=min(self.high, earlier.high))


def number_text(number: float) -> str:
    """With all its digits, and without ".0"."""
    return repr(float(number)).removesuffix(".0")


def condition_on(attribute: Attribute, cuts: list[float], branch: int) -> Condition:
    """The condition of one branch of a node that has these cuts."""
    if branch == 0:
        return Condition(attribute.name, "?")
    if not attribute.numeric:
        return Condition(attribute.name, attribute.values[branch - 1])
    low = cuts[branch - 2] if branch > 1 else -inf
    high = cuts[branch - 1] if branch <= len(cuts) else inf
    return Condition(attribute.name, low=low, high=high)
