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
    """How the learner did on held-out rows."""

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
    names = [str(value) for value in data.target.values]
    lower_names = [name.casefold() for name in names]
    if wanted is not None:
        if str(wanted) in names:
            return names.index(str(wanted))
        if str(wanted).casefold() in lower_names:
            return lower_names.index(str(wanted).casefold())
        classes = listing(data.target.values)
        raise Refusal(f"--positive: there is no class {wanted!r} among {classes}.")
    if len(names) != 2:
        return None
    sizes = np.bincount(data.y, minlength=2)
    affirmative = [label for label in (0, 1) if lower_names[label] in AFFIRMATIVE]
    return min(affirmative or (0, 1), key=lambda label: sizes[label])


def measure(
    actual: Ints, predicted: Ints, classes: Sequence[Value], positive: int | None, method: str
) -> Evaluation:
    """Compare each row's predicted class with its true one."""
    count = len(classes)
    cells = np.bincount(actual.astype(int) * count + predicted, minlength=count**2)
    confusion = cells.reshape(count, count)
    per_class = tuple(_rates(confusion, label, len(actual)) for label in range(count))
    if positive is None:
        present = [per_class[label] for label in np.flatnonzero(confusion.sum(1))]
        rates = Rates(*(_mean(of_each_class) for of_each_class in zip(*present, strict=True)))
    else:
        rates = per_class[positive]
    return Evaluation(
        accuracy=int(confusion.trace()) / len(actual),
        sensitivity=rates.sensitivity,
        specificity=rates.specificity,
        precision=rates.precision,
        positive=None if positive is None else classes[positive],
        classes=tuple(classes),
        confusion=tuple(tuple(row) for row in confusion.tolist()),
        per_class=per_class,
        method=method,
    )


def _rates(confusion: Ints, label: int, rows: int) -> Rates:
    true_positives = int(confusion[label, label])
    positives = int(confusion[label].sum())
    called_positive = int(confusion[:, label].sum())
    negatives = rows - positives
    true_negatives = negatives - (called_positive - true_positives)
    return Rates(
        sensitivity=_ratio(true_positives, positives),
        specificity=_ratio(true_negatives, negatives),
        precision=_ratio(true_positives, called_positive),
    )


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _mean(rates: Sequence[float | None]) -> float | None:
    """A class that occurs but is never predicted counts as precision 0, not as an excuse."""
    if all(rate is None for rate in rates):
        return None
    return sum(rate or 0 for rate in rates) / len(rates)
