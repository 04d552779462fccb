"""The parent's answers to the stand-ins of `in_worker.py`, which send it only counts."""

from __future__ import annotations

from typing import Any

from grader.rules.measures import Counts, entropy, gain
from grader.sandbox.calls import Garbled

MAX_COUNTS = 10_000
MAX_COUNT = 10**9


def answer_for(function: str, question: Any) -> float:
    """The entropy of some class counts, or the gain of the class counts of each part."""
    cells = [question] if function == "compute_entropy" else question
    try:
        if sum(map(len, cells)) > MAX_COUNTS:
            raise Garbled
        parts = [part for part in map(_without_zeros, cells) if part]
        whole = _without_zeros([sum(column) for column in zip(*cells, strict=True)])
    except (TypeError, ValueError):
        raise Garbled from None
    if not whole:
        return 0.0
    return entropy(whole) if function == "compute_entropy" else gain(whole, parts)


def _without_zeros(sizes: list[int]) -> Counts:
    if not all(type(size) is int and 0 <= size < MAX_COUNT for size in sizes):
        raise Garbled
    return tuple(size for size in sizes if size)
