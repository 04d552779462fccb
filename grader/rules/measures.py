"""Entropy and gain, from class counts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import fsum, log2

from grader.rules.structure import split
from grader.rules.tables import Row, Value

TOLERANCE = 1e-6  # numbers this close are right
TIE = 2 * TOLERANCE  # so two right numbers cannot tell gains this close apart

Counts = tuple[int, ...]


def tally(rows: Iterable[Row]) -> dict[Value, int]:
    """The number of rows in each class that occurs, in order of appearance."""
    counts: dict[Value, int] = {}
    for row in rows:
        counts[row[-1]] = counts.get(row[-1], 0) + 1
    return counts


def counts(rows: Iterable[Row]) -> Counts:
    """The number of rows in each class that occurs."""
    return tuple(tally(rows).values())


def commonest(rows: Iterable[Row]) -> list[Value]:
    """The classes that have the most rows."""
    sizes = tally(rows)
    most = max(sizes.values())
    return [name for name, size in sizes.items() if size == most]


@lru_cache(maxsize=4096)
def information(sizes: Counts) -> float:
    """Entropy times the number of rows: n log n, less the same for each class."""
    total = sum(sizes)
    return total * log2(total) - fsum(size * log2(size) for size in sizes)


def entropy(sizes: Counts) -> float:
    """In bits."""
    return information(sizes) / sum(sizes)


def gain(whole: Counts, parts: Iterable[Counts]) -> float:
    """The entropy that a split into these parts removes."""
    return max(0.0, information(whole) - fsum(map(information, parts))) / sum(whole)


def gains(rows: Sequence[Row], columns: Iterable[int]) -> dict[int, float]:
    """The gain of each of these columns."""
    whole = counts(rows)
    return {column: gain(whole, map(counts, split(rows, column).values())) for column in columns}


def greatest(scores: dict[int, float]) -> list[int]:
    """The columns that tie for the greatest score."""
    top = max(scores.values())
    return [column for column, score in scores.items() if score >= top - TIE]
