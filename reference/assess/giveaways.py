"""Columns that alone give the class away, which makes any accuracy suspect."""

from __future__ import annotations

import numpy as np

from reference.arrays import Ints
from reference.data.dataset import Dataset


def giveaways(data: Dataset) -> tuple[str, ...]:
    """The names of the attributes whose value settles the class."""
    classes = int(np.count_nonzero(np.bincount(data.y)))
    if classes < 2 or len(data) < 3 * classes:  # in so few rows it happens by chance
        return ()
    return tuple(
        attribute.name
        for attribute, codes in zip(data.attributes, data.codes, strict=True)
        if _settles_class(codes, attribute.numeric, data.y, classes)
    )


def _settles_class(codes: Ints, numeric: bool, y: Ints, classes: int) -> bool:
    class_of_value = np.zeros(int(codes.max()) + 1, y.dtype)
    class_of_value[codes] = y
    if (class_of_value[codes] != y).any():
        return False
    # Every value has one class. So has every row's own number, which predicts nothing: the values
    # must recur in every class, or else each class must have a range of numbers to itself.
    rows = np.bincount(codes)
    classes_with_repeats = np.count_nonzero(np.bincount(class_of_value[rows > 1]))
    if classes_with_repeats == classes and 2 * np.count_nonzero(rows) <= len(y):
        return True
    changes_of_class = int(np.count_nonzero(np.diff(class_of_value[rows > 0])))
    return numeric and changes_of_class < classes
