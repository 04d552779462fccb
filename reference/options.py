"""Everything that can be chosen about reading data and learning from it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import inf
from numbers import Integral, Real
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, get_args

from grader.common.errors import Refusal

CriterionName = Literal["gain", "gain-ratio", "gini", "chi-square"]
Pruning = Literal["none", "chi-square", "reduced-error", "pessimistic"]
NumericSplit = Literal["cut", "intervals"]
MissingRule = Literal["common", "class-common", "value"]
Contradictions = Literal["majority", "error"]
Decimal = Literal["auto", "point", "comma"]

CHOICES: dict[str, tuple[str, ...]] = {
    "criterion": get_args(CriterionName),
    "prune": get_args(Pruning),
    "numeric": get_args(NumericSplit),
    "missing": get_args(MissingRule),
    "contradictions": get_args(Contradictions),
    "decimal": get_args(Decimal),
}
LEAST = {"max_depth": 0, "max_leaves": 1, "min_rows": 1, "seed": 0, "header_line": 1}


class Options(NamedTuple):
    """The defaults build the homework's tree."""

    target: str | None = None
    ignore: Sequence[str] = ()
    nominal: Sequence[str] = ()
    header_line: int | None = None
    decimal: Decimal = "auto"
    keep_spelling: bool = False

    criterion: CriterionName = "gain"
    costs: Mapping[str, float] = MappingProxyType({})
    rank_once: bool = False
    numeric: NumericSplit = "cut"
    missing: MissingRule = "common"
    contradictions: Contradictions = "majority"

    prune: Pruning = "none"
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
    values = {}
    for name, value in given.items():
        if name not in Options._fields:
            raise Refusal(f"There is no option {name!r}. Use: {', '.join(Options._fields)}.")
        if value is not None:
            values[name] = _checked_value(name, value)
    return Options(**values)


def _checked_value(name: str, value: Any) -> Any:
    if name in CHOICES and value not in CHOICES[name]:
        raise wrong(name, value, f"one of {', '.join(CHOICES[name])}")
    if name in LEAST and not (isinstance(value, Integral) and int(value) >= LEAST[name]):
        raise wrong(name, value, f"a whole number, at least {LEAST[name]}")
    if name in ("significance", "confidence") and not _is_between(value, 0, 1):
        raise wrong(name, value, "a number between 0 and 1")
    if name in ("ignore", "nominal"):
        return (value,) if isinstance(value, str | int) else tuple(value)
    if name == "costs":
        for column, cost in value.items():
            if not _is_between(cost, 0, inf):
                raise wrong(f"the cost of {column!r}", cost, "a number above 0")
    return value


def wrong(name: str, value: object, wanted: str) -> Refusal:
    """The refusal of an option's value."""
    return Refusal(f"{name.replace('_', '-')} is {value!r}; it must be {wanted}.")


def _is_between(value: object, low: float, high: float) -> bool:
    return isinstance(value, Real) and low < float(value) < high
