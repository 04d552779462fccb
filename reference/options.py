"""Everything that can be chosen about reading data and learning from it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf
from numbers import Integral, Real
from types import MappingProxyType
from typing import Any, NamedTuple

from grader.common.errors import Refusal

CHOICES = {
    "criterion": ("gain", "gain-ratio", "gini", "chi-square"),
    "prune": ("none", "chi-square", "reduced-error", "pessimistic"),
    "numeric": ("cut", "intervals"),
    "missing": ("common", "class-common", "value"),
    "contradictions": ("majority", "error"),
    "decimal": ("auto", "point", "comma"),
}
LEAST = {"max_depth": 0, "max_leaves": 1, "min_rows": 1, "seed": 0, "header_line": 1}


class Options(NamedTuple):
    """The defaults build the homework's tree."""

    target: str | None = None
    ignore: Sequence[str] = ()
    nominal: Sequence[str] = ()
    header_line: int | None = None
    decimal: str = "auto"
    keep_spelling: bool = False

    criterion: str = "gain"
    costs: Mapping[str, float] = MappingProxyType({})
    rank_once: bool = False
    numeric: str = "cut"
    missing: str = "common"
    contradictions: str = "majority"

    prune: str = "none"
    significance: float = 0.05
    confidence: float = 0.25
    max_depth: int | None = None
    max_leaves: int | None = None
    min_rows: int = 2
    seed: int = 0

    @property
    def c45(self) -> bool:
        """Together these two ask for C4.5, whose cuts leave some rows on each side."""
        return self.criterion == "gain-ratio" and self.prune == "pessimistic"


def checked(given: Mapping[str, Any]) -> Options:
    """Options from keyword arguments, or a refusal that names the wrong one."""
    if unknown := [name for name in given if name not in Options._fields]:
        raise Refusal(f"There is no option {unknown[0]!r}. Use: {', '.join(Options._fields)}.")
    values = {name: value for name, value in given.items() if value is not None}
    for name, value in values.items():
        if name in CHOICES and value not in CHOICES[name]:
            raise wrong(name, value, f"one of {', '.join(CHOICES[name])}")
        if name in LEAST and not (isinstance(value, Integral) and int(value) >= LEAST[name]):
            raise wrong(name, value, f"a whole number, at least {LEAST[name]}")
        if name in ("significance", "confidence") and not _between(value, 0, 1):
            raise wrong(name, value, "a number between 0 and 1")
    for name in ("ignore", "nominal"):
        listed = values.get(name, ())
        values[name] = (listed,) if isinstance(listed, str | int) else tuple(listed)
    options = Options(**values)
    for name, cost in options.costs.items():
        if not _between(cost, 0, inf):
            raise wrong(f"the cost of {name!r}", cost, "a number above 0")
    return options


def wrong(name: str, value: object, wanted: str) -> Refusal:
    return Refusal(f"{name.replace('_', '-')} is {value!r}; it must be {wanted}.")


def _between(value: object, low: float, high: float) -> bool:
    return isinstance(value, Real) and low < float(value) < high
