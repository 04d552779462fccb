"""Columns that alone give the class away, which makes any accuracy suspect."""

from __future__ import annotations

import numpy as np

from reference.arrays import Ints
from reference.data.dataset import Dataset


def giveaways(data: Dataset) -> tuple[str, ...]:
    classes = int(np.count_nonzero(np.bincount(data.y)))
    if classes < 2 or len(data) < 3 * classes:  # in so few rows it happens by chance
        return ()
    columns = zip(data.attributes, data.codes, strict=True)
    return tuple(a.name for a, codes in columns if _tells(codes, a.numeric, data.y, classes))


def _tells(codes: Ints, numeric: bool, y: Ints, classes: int) -> bool:
    label = np.zeros(int(codes.max()) + 1, y.dtype)
    label[codes] = y
    if (label[codes] != y).any():
        return False
    # Every value has one class. So has every row's own number, which predicts nothing: the values
    # must recur in every class, or else each class must have a range of numbers to itself.
    rows = np.bincount(codes)
    recur = np.count_nonzero(np.bincount(label[rows > 1])) == classes
    if recur and 2 * np.count_nonzero(rows) <= len(y):
        return True
    return numeric and int(np.count_nonzero(np.diff(label[rows > 0]))) < classes
