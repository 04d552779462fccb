"""Inside the worker: making a function's result plain, so that it can be sent."""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, NamedTuple

from grader.common.faults import unusable
from grader.sandbox import values


class Result(NamedTuple):
    """What one of the student's functions returned."""

    value: Any
    function: str
    names: dict[str, Any]  # all that the student's file defines
    file: str  # its name in tracebacks
    arguments: Sequence[Any] = ()  # what the function was given


def read_number(result: Result) -> float:
    """A finite number of any type, as a float."""
    value = result.value
    numeric = isinstance(value, Real) or type(value).__name__ == "Decimal"
    if not numeric or not abs(float(value)) <= 1e300:
        raise unusable(value, result.function, "a finite number")
    return float(value)


def read_value(result: Result) -> Any:
    """Any mix of numbers, texts, sequences, mappings and the kit's trees."""
    try:
        return values.encode(result.value)
    except values.NotPlain as error:
        raise unusable(result.value, result.function, f"usable: {error}") from None


READERS: dict[str, Callable[..., Any]] = {"number": read_number, "value": read_value}
