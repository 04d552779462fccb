"""Everything that can be chosen about reading data and learning from it."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from numbers import Integral, Real
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, get_args

from grader.common.errors import Refusal
from grader.common.text import clip

CriterionName = Literal["gain", "gain-ratio", "gini", "chi-square"]
Pruning = Literal["none", "chi-square", "reduced-error", "pessimistic", "cost-complexity"]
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
HOMEWORK_CRITERIA = ("gain", "gain-ratio", "gini")
ADDITIVE_CRITERIA = ("gain", "gini")  # the scores of two levels add up to that of both
LEAST = {"max_depth": 0, "max_leaves": 1, "min_rows": 1, "seed": 0, "sums": 0, "header_line": 1}


class Options(NamedTuple):
    """The defaults build the homework's tree."""

    target: str | None = None
    ignore: Sequence[str] = ()
    nominal: Sequence[str] = ()
    keep: Sequence[str] = ()
    header_line: int | None = None
    no_header: bool = False
    encoding: str | None = None
    sheet: str | None = None
    decimal: Decimal = "auto"
    keep_spelling: bool = False

    auto: bool = False
    criterion: CriterionName = "gain"
    two_way: bool = False
    look_ahead: bool = False
    sums: int | None = None  # the most terms of each
    costs: Mapping[str, float] = MappingProxyType({})
    rank_once: bool = False
    numeric: NumericSplit = "cut"
    missing: MissingRule = "common"
    contradictions: Contradictions = "majority"

    prune: Pruning = "none"
    significance: float = 0.05
    confidence: float = 0.25
    alpha: float | None = None  # None: by cross-validation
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
    options = Options(**values)
    _refuse_clashes(options)
    return options


def _refuse_clashes(options: Options) -> None:
    if options.no_header and options.header_line:
        raise Refusal("Choose one of --no-header and --header-line.")
    prunes_otherwise = options.prune not in ("none", "cost-complexity")
    if options.auto and (prunes_otherwise or options.alpha is not None):
        raise Refusal("--auto chooses the pruning, so it takes no --prune or --alpha.")
    if options.alpha is not None and options.prune != "cost-complexity":
        raise Refusal("--alpha is for --prune cost-complexity. Add that, or leave it out.")
    if options.look_ahead and options.criterion not in ADDITIVE_CRITERIA:
        raise Refusal("--look-ahead adds up two levels' scores, so it needs gain or gini.")
    if options.sums and options.costs:
        raise Refusal("A sum of attributes has no cost. Choose one of --sums and --cost.")


def _checked_value(name: str, value: Any) -> Any:
    if name in CHOICES and not (isinstance(value, str) and value in CHOICES[name]):
        raise wrong(name, value, f"one of {', '.join(CHOICES[name])}")
    if name in LEAST:
        return whole_number(name, value, LEAST[name])
    if isinstance(Options._field_defaults[name], bool):
        return flag(name, value)
    if name in ("significance", "confidence") and not _is_between(value, 0, 1):
        raise wrong(name, value, "a number between 0 and 1")
    if name == "alpha" and not (_is_between(value, -inf, inf) and value >= 0):
        raise wrong(name, value, "a number, at least 0")
    if name in ("target", "sheet") and not isinstance(value, str | Integral):
        raise wrong(name, value, "a name")
    if name in ("ignore", "nominal", "keep"):
        return _column_names(name, value)
    if name == "costs":
        return _costs(value)
    if name == "encoding":
        _check_encoding(value)
    return value


def whole_number(name: str, value: object, least: int) -> int:
    """The value of an option that counts something."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise wrong(name, value, f"a whole number, at least {least}")
    return int(value)


def flag(name: str, value: Any) -> bool:
    """The value of an option that is on or off. The string "no" would count as on."""
    if isinstance(value, Iterable) or value not in (True, False):
        raise wrong(name, value, "True or False")
    return bool(value)


def path_text(path: object) -> str:
    """The value of an argument that names a file or a folder."""
    if not isinstance(path, str | os.PathLike):
        raise wrong("the path", path, "a string or a Path")
    return str(os.fspath(path))


def _column_names(name: str, value: object) -> tuple[object, ...]:
    if isinstance(value, str | Integral):
        return (value,)
    if not isinstance(value, Iterable):
        raise wrong(name, value, "a column's name, or a list of names")
    return tuple(value)


def _costs(value: object) -> Mapping[str, float]:
    if not isinstance(value, Mapping):
        raise wrong("costs", value, "a mapping from columns to costs, such as {'weight': 2}")
    for column, cost in value.items():
        if not _is_between(cost, 0, inf):
            raise wrong(f"the cost of {column!r}", cost, "a number above 0")
    return value


def _check_encoding(value: Any) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), value)
    except (LookupError, TypeError, ValueError):
        raise wrong("encoding", value, "the name of an encoding, such as cp1252") from None


def wrong(name: str, value: object, wanted: str) -> Refusal:
    """The refusal of an option's value."""
    return Refusal(f"{name.replace('_', '-')} is {clip(repr(value), 80)}; it must be {wanted}.")


def _is_between(value: object, low: float, high: float) -> bool:
    return isinstance(value, Real) and low < float(value) < high
