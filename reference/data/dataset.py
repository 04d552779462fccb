"""Training data, coded as small integers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats, Ints, Mask

Value = str | int | float | bool
Locate = Callable[[Sequence[int]], list[str]]  # from rows to "line 7" or "row 5"


class Attribute(NamedTuple):
    """A column's name and kind. Only a nominal one lists its values."""

    name: str
    numeric: bool
    values: tuple[Value, ...] = ()


@dataclass(frozen=True, eq=False)
class Dataset:
    """Code 0 is a missing value. Code n is a column's nth value, or its nth smallest number."""

    name: str
    attributes: tuple[Attribute, ...]
    target: Attribute
    codes: Ints  # one line per attribute
    numbers: tuple[Floats, ...]  # per attribute, what each code stands for; NaN for code 0
    y: Ints  # each row's class, from 0
    classes_declared: bool  # the order of the classes was given, not found in the rows
    groups: Ints | None
    locate: Locate
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.y)

    @cached_property
    def numeric(self) -> Mask:
        return np.array([attribute.numeric for attribute in self.attributes], bool)

    def cases(self, rows: Ints) -> Floats:
        """These rows as a tree takes them: numbers and nominal codes, NaN where missing."""
        cases = np.empty((len(self.attributes), len(rows)))
        for line, numbers, codes in zip(cases, self.numbers, self.codes, strict=True):
            line[:] = numbers[codes[rows]]
        return cases
