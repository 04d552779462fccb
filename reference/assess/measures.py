"""The confusion matrix, and the measures that are read off it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from grader.common.errors import Refusal
from reference.arrays import Ints
from reference.data.dataset import Dataset, Value
from reference.data.names import listing

MEASURES = ("accuracy", "sensitivity", "specificity", "precision")
AFFIRMATIVE = ("yes", "y", "true", "1", "positive", "pos", "+")


class Rates(NamedTuple):
    """With one class taken as positive. None where there is nothing to divide by."""

    sensitivity: float | None
    specificity: float | None
    precision: float | None


class Evaluation(NamedTuple):
    accuracy: float
    sensitivity: float | None
    specificity: float | None
    precision: float | None
    positive: Value | None  # None: each class in turn, and the mean of the results
    classes: tuple[Value, ...]
    confusion: tuple[tuple[int, ...], ...]  # a row per true class, a column per predicted one
    per_class: tuple[Rates, ...]
    method: str
    giveaways: tuple[str, ...] = ()


def positive_class(data: Dataset, wanted: Value | None) -> int | None:
    """The one named; else, of two classes, the one that reads as yes, or failing that the rarer."""
    classes = data.target.values
    spelled, folded = [str(c) for c in classes], [str(c).casefold() for c in classes]
    if wanted is not None:
        for names, name in ((spelled, str(wanted)), (folded, str(wanted).casefold())):
            if name in names:
                return names.index(name)
        raise Refusal(f"--positive: there is no class {wanted!r} among {listing(classes)}.")
    if len(classes) != 2:
        return None
    sizes = np.bincount(data.y, minlength=2)
    return min((0, 1), key=lambda y: (folded[y] not in AFFIRMATIVE, sizes[y]))


def measure(
    actual: Ints, predicted: Ints, classes: Sequence[Value], positive: int | None, method: str
) -> Evaluation:
    count, rows = len(classes), len(actual)
    table = np.bincount(actual.astype(int) * count + predicted, minlength=count**2)
    table = table.reshape(count, count)
    hits, true, said = table.diagonal().tolist(), table.sum(1).tolist(), table.sum(0).tolist()
    each = [
        Rates(
            _ratio(hit, are), _ratio(rows - are - (called - hit), rows - are), _ratio(hit, called)
        )
        for hit, are, called in zip(hits, true, said, strict=True)
    ]
    if positive is None:
        # A class that occurs but is never predicted counts as precision 0, not as an excuse.
        present = [rates for rates, are in zip(each, true, strict=True) if are]
        rates = Rates(*map(_mean, zip(*present, strict=True)))
    else:
        rates = each[positive]
    name = None if positive is None else classes[positive]
    confusion = tuple(map(tuple, table.tolist()))
    return Evaluation(sum(hits) / rows, *rates, name, (*classes,), confusion, (*each,), method)


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _mean(rates: Sequence[float | None]) -> float | None:
    if all(rate is None for rate in rates):
        return None
    return sum(rate or 0 for rate in rates) / len(rates)
