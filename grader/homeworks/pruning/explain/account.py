"""What is said about one wrong answer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from grader.homeworks.pruning.outline import Way


class Account(NamedTuple):
    """The headline goes on from the function's name. The verdict stands alone, in one line."""

    headline: str
    verdict: str
    working: Sequence[str] = ()
    way: Way | None = None  # to the node in question
    reaching: tuple[int, ...] = ()  # the rows that reach that node


def shown(number: float | None) -> str:
    """A measure or a share, to as many digits as are checked."""
    return "None" if number is None else f"{round(number, 6):.10g}"
