"""The measures by which a builder can choose its splits, from class counts."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import fsum, log2
from typing import NamedTuple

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


def split_entropy(parts: Iterable[Counts]) -> float:
    """The entropy of an attribute's own values, which make these parts."""
    return entropy(tuple(map(sum, parts)))


def gain_ratio(whole: Counts, parts: Iterable[Counts]) -> float:
    """The gain over the split's entropy, or 0 where that is 0."""
    parts = list(parts)
    return gain(whole, parts) / split_entropy(parts) if len(parts) > 1 else 0.0


def gini(sizes: Counts) -> float:
    """The Gini impurity: 1 less the sum of the squared shares."""
    return 1 - sum(size * size for size in sizes) / sum(sizes) ** 2


def gini_gain(whole: Counts, parts: Iterable[Counts]) -> float:
    """The Gini impurity that a split into these parts removes."""
    return max(0.0, gini(whole) - fsum(sum(part) * gini(part) for part in parts) / sum(whole))


class Criterion(NamedTuple):
    """A way to choose a split."""

    impurity: Callable[[Counts], float]  # how mixed some rows are
    decrease: Callable[[Counts, Iterable[Counts]], float]  # how much of that a split removes
    score: Callable[[Counts, Iterable[Counts]], float]  # the builder takes the greatest

    def scores(self, rows: Sequence[Row], columns: Iterable[int]) -> dict[int, float]:
        """The score of each of these columns."""
        whole = counts(rows)
        return {
            column: self.score(whole, map(counts, split(rows, column).values()))
            for column in columns
        }

    def best(self, rows: Sequence[Row], columns: Iterable[int]) -> list[int]:
        """Those of the columns that a legal tree may test on these rows."""
        return greatest(self.scores(rows, columns))


BY_GAIN = Criterion(entropy, gain, gain)
BY_GAIN_RATIO = Criterion(entropy, gain, gain_ratio)
BY_GINI = Criterion(gini, gini_gain, gini_gain)


def gains(rows: Sequence[Row], columns: Iterable[int]) -> dict[int, float]:
    """The information gain of each of these columns."""
    return BY_GAIN.scores(rows, columns)


def greatest(scores: dict[int, float]) -> list[int]:
    """The columns that tie for the greatest score."""
    top = max(scores.values())
    return [column for column, score in scores.items() if score >= top - TIE]
