"""Weighted sums of attributes, which a tree can test as it tests any number."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reference.arrays import Floats
from reference.data.dataset import Attribute
from reference.model.conditions import number_text


class Term(NamedTuple):
    """A weight times a number, or times 1 if a nominal attribute has a certain value, else 0."""

    attribute: int
    code: int  # of that value; 0 for a number
    weight: float
    usual: float  # what is multiplied where the attribute is missing: the training rows' mean
    share: float  # of the sum's importance

    def text(self, attributes: Sequence[Attribute]) -> str:
        """Without its sign, such as `0.4*age` or `12*[smoker = yes]`."""
        attribute, weight = attributes[self.attribute], number_text(abs(self.weight))
        if attribute.numeric:
            return f"{weight}*{attribute.name}"
        return f"{weight}*[{attribute.name} = {attribute.values[self.code - 1]}]"


WeightedSum = tuple[Term, ...]


def as_attribute(terms: WeightedSum, attributes: Sequence[Attribute]) -> Attribute:
    """A numeric attribute whose name is the sum's formula."""
    formula = " ".join(f"{'-' if t.weight < 0 else '+'} {t.text(attributes)}" for t in terms)
    return Attribute(formula.removeprefix("+ "), numeric=True)


def add_up(terms: WeightedSum, cases: Floats) -> Floats:
    """The sum for each case, to two decimals, so that no cut hangs on a rounding error."""
    total = np.zeros(cases.shape[1])
    with np.errstate(over="ignore", invalid="ignore"):  # a case may be far beyond the training rows
        for term in terms:
            cells = cases[term.attribute]
            factor = cells == term.code if term.code else cells
            total += term.weight * np.where(np.isnan(cells), term.usual, factor)
        rounded: Floats = np.floor(total * 100 + 0.5) / 100
    return rounded
