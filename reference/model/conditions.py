"""What a branch asks of a row."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from reference.data.dataset import Attribute, Value


class Condition(NamedTuple):
    """A value, a missing value ("?"), any of several values, or else low < number <= high."""

    attribute: str
    value: Value | None = None
    low: float = -inf
    high: float = inf
    any_of: tuple[Value, ...] = ()

    @property
    def branch(self) -> str:
        """As it is written on a branch, below the attribute's name."""
        if self.value is not None:
            return str(self.value)
        if self.any_of:
            return " or ".join(map(str, self.any_of))
        bounds = []
        if self.low > -inf:
            bounds.append(f"> {number_text(self.low)}")
        if self.high < inf:
            bounds.append(f"<= {number_text(self.high)}")
        return " and ".join(bounds) or "is known"

    def __str__(self) -> str:
        if self.value is not None:
            return f"{self.attribute} = {self.branch}"
        if self.any_of:
            return f"{self.attribute} in {{{', '.join(map(str, self.any_of))}}}"
        if self.low > -inf and self.high < inf:
            return f"{number_text(self.low)} < {self.attribute} <= {number_text(self.high)}"
        return f"{self.attribute} {self.branch}"

    def after(self, earlier: Condition) -> Condition:
        """One condition for this and an earlier one on the same attribute."""
        if self.value is not None or self.any_of:
            return self  # a node lists only the values that can reach it
        return self._replace(low=max(self.low, earlier.low), high=min(self.high, earlier.high))


def number_text(number: float) -> str:
    """With all its digits, and without ".0"."""
    return repr(float(number)).removesuffix(".0")


def condition_on(
    attribute: Attribute, cuts: list[float], branch: int, possible: Callable[[], list[int]]
) -> Condition:
    """The condition of one branch of a node. `possible` gives the codes that can reach the node."""
    if branch == 0:
        return Condition(attribute.name, "?")
    if not attribute.numeric:
        codes = codes_taking(branch, cuts, possible()) if cuts else [branch]
        values = tuple(attribute.values[code - 1] for code in codes)
        if len(values) == 1:
            return Condition(attribute.name, values[0])
        return Condition(attribute.name, any_of=values)
    low = cuts[branch - 2] if branch > 1 else -inf
    high = cuts[branch - 1] if branch <= len(cuts) else inf
    return Condition(attribute.name, low=low, high=high)


def codes_taking(branch: int, cuts: list[float], possible: list[int]) -> list[int]:
    """Those of the possible codes that take one branch of a two-way split."""
    first = set(cuts)
    return [code for code in possible if (code in first) == (branch == 1)]
