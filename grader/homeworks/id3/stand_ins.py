"""The parent's answers to the stand-ins of `in_worker.py`, which send it only counts."""

from __future__ import annotations

from typing import Any

from grader.homeworks.id3.variants import Variant
from grader.rules.measures import Counts
from grader.sandbox.calls import Garbled

MAX_COUNTS = 10_000
MAX_COUNT = 10**9


def answer_for(variant: Variant, wanted: str, question: Any) -> float:
    """The impurity of some class counts, or the decrease or score from those of each part.

    A stand-in asks under its function's name, and RightValues under the quantity's.
    """
    is_impurity = wanted in (variant.impurity_function, "impurity")
    cells = [question] if is_impurity else question
    try:
        if sum(map(len, cells)) > MAX_COUNTS:
            raise Garbled
        parts = [part for part in map(_without_zeros, cells) if part]
        whole = _without_zeros([sum(column) for column in zip(*cells, strict=True)])
    except (TypeError, ValueError):
        raise Garbled from None
    if not whole:
        return 0.0
    if is_impurity:
        return variant.criterion.impurity(whole)
    if wanted == "decrease":
        return variant.criterion.decrease(whole, parts)
    return variant.criterion.score(whole, parts)


def _without_zeros(sizes: list[int]) -> Counts:
    if not all(type(size) is int and 0 <= size < MAX_COUNT for size in sizes):
        raise Garbled
    return tuple(size for size in sizes if size)
