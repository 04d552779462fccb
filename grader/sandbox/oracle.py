"""Right numbers for a worker's stand-ins, to see whether they cure a failure. Never scored."""

from __future__ import annotations

from typing import Any

from grader.rules.measures import Counts, entropy, gain
from grader.sandbox.wire import Garbled


def consult(question: Any) -> float:
    """The entropy of ["entropy", [counts]], or the gain of ["gain", [counts of each part]]."""
    try:
        measure, cells = question
        parts = [part for part in map(_present, cells) if part]
        whole = _present([sum(column) for column in zip(*cells, strict=True)])
    except (TypeError, ValueError):
        raise Garbled from None
    if not whole:
        return 0.0
    return gain(whole, parts) if measure == "gain" else entropy(whole)


def _present(sizes: list[int]) -> Counts:
    if len(sizes) > 10_000 or not all(type(n) is int and 0 <= n < 10**9 for n in sizes):
        raise ValueError
    return tuple(filter(None, sizes))
