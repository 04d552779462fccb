"""Finding, for each class, a weighted sum of a few attributes that sets it apart from the others.

This is a least-squares fit to "is of this class", with the terms chosen one after another. One
cut of such a sum can do the work of a whole staircase of cuts of single attributes.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from reference.arrays import Floats, Ints, Mask, frozen, narrow
from reference.data.dataset import Attribute, Dataset, rank_numbers
from reference.model.sums import Term, WeightedSum, add_up, as_attribute

MAX_CLASSES = 20  # the commonest ones get a sum
MAX_VALUES = 20  # the commonest ones of a nominal attribute may be terms
MAX_CELLS = 4_000_000  # rows times possible terms; of more rows, an even sample is used
RIDGE = 0.25  # draws the weights towards 0, which steadies those of attributes that are alike
LEAST_EVIDENCE = 4.0  # a term must explain this many rows' worth of what is still unexplained
SPREAD = 10  # each sum is scaled to about this standard deviation


def find_sums(data: Dataset, rows: Ints, most_terms: int) -> tuple[WeightedSum, ...]:
    """Sums of 2 to `most_terms` terms, learned from these rows alone."""
    if most_terms < 2 or not data.attributes:
        return ()
    terms = _possible_terms(data, rows)
    rows = rows[:: 1 + len(rows) * len(terms) // MAX_CELLS]
    y = data.y[rows]
    sizes = np.bincount(y)
    labels = np.argsort(-sizes, kind="stable")[: min(MAX_CLASSES, np.count_nonzero(sizes))]
    if len(labels) <= 2:
        labels = labels[1:]  # what sets one of two classes apart sets the other apart too
    fitter = _Fitter(data.cases(rows), terms)
    sums = (fitter.fit(y == label, most_terms) for label in labels)
    return tuple(dict.fromkeys(each for each in sums if len(each) > 1))


def _possible_terms(data: Dataset, rows: Ints) -> list[tuple[int, int]]:
    """Each numeric attribute with code 0, and each nominal one with the codes of its values."""
    terms = []
    for index, attribute in enumerate(data.attributes):
        if attribute.numeric:
            terms.append((index, 0))
            continue
        counts = np.bincount(data.codes[index, rows])[1:]
        commonest = np.argsort(-counts, kind="stable")[: min(MAX_VALUES, np.count_nonzero(counts))]
        if len(commonest) == 2:
            commonest = commonest[1:]
        terms += [(index, code + 1) for code in commonest.tolist()]
    return terms


class _Fitter:
    """Holds each possible term's factors, with mean 0 and variance 1."""

    def __init__(self, cases: Floats, terms: list[tuple[int, int]]) -> None:
        self.terms = terms
        indices, codes = np.array(terms, int).reshape(-1, 2).T
        cells = cases[indices]
        known = ~np.isnan(cells)
        factors = np.where(codes[:, None] > 0, cells == codes[:, None], np.where(known, cells, 0))
        with np.errstate(all="ignore"):  # a term that is constant, or overflows, is left at 0
            self.means = factors.sum(1) / known.sum(1)
            factors = np.where(known, factors - self.means[:, None], 0)
            self.deviations = factors.std(1)
            usable = np.isfinite(self.deviations) & (self.deviations > 1e-9 * abs(self.means))
            self.factors = np.where(usable[:, None], factors / self.deviations[:, None], 0)
        self.correlations = cache(self._correlations)

    def _correlations(self, term: int) -> Floats:
        correlations: Floats = self.factors @ self.factors[term] / self.factors.shape[1]
        correlations[term] += RIDGE
        return correlations

    def fit(self, of_class: Mask, most_terms: int) -> WeightedSum:
        """The sum that best predicts which rows are of the class."""
        target = (of_class - of_class.mean()) / of_class.std()
        with_target = self.factors @ target / len(target)
        chosen = self._choose(with_target, most_terms, len(target))
        if len(chosen) < 2:
            return ()
        among = np.array([self.correlations(term)[chosen] for term in chosen])
        weights = np.linalg.solve(among, with_target[chosen])
        weights *= np.sign(weights[0]) * SPREAD / (weights @ self.factors[chosen]).std()
        shares = abs(weights) / abs(weights).sum()
        return tuple(
            Term(
                *self.terms[term],
                weight=float(f"{weight / self.deviations[term]:.2g}"),
                usual=float(f"{self.means[term]:.12g}"),
                share=round(float(share), 12),
            )
            for term, weight, share in zip(chosen, weights, shares, strict=True)
        )

    def _choose(self, with_target: Floats, most_terms: int, rows: int) -> list[int]:
        """Forward selection: take the term that explains most of what the others leave."""
        chosen: list[int] = []
        directions: list[Floats] = []  # what each chosen term adds to those before it
        left = with_target.copy()
        variance = np.full(len(left), 1 + RIDGE)
        unexplained = 1.0
        while len(chosen) < min(most_terms, len(left)):
            explains = left**2 / np.maximum(variance, RIDGE)
            explains[chosen] = -1
            best = int(np.round(explains, 12).argmax())
            if explains[best] * rows < LEAST_EVIDENCE * unexplained:
                break
            direction = self.correlations(best) - sum(each * each[best] for each in directions)
            direction /= np.sqrt(variance[best])
            left -= direction * left[best] / np.sqrt(variance[best])
            variance -= direction**2
            unexplained -= explains[best]
            chosen.append(best)
            directions.append(direction)
        return chosen


def with_sums(data: Dataset, sums: Sequence[WeightedSum]) -> Dataset:
    """The data with one more numeric attribute for each sum."""
    if not sums:
        return data
    attributes = [as_attribute(terms, data.attributes) for terms in sums]
    return with_numbers(data, attributes, sums_of_rows(data, sums))


def sums_of_rows(data: Dataset, sums: Sequence[WeightedSum]) -> Floats:
    """An array of sums by rows."""
    totals = np.empty((len(sums), len(data)))
    step = MAX_CELLS // (1 + len(data.attributes))
    for start in range(0, len(data), step):
        rows = np.arange(start, min(start + step, len(data)))
        cases = data.cases(rows)
        for index, terms in enumerate(sums):
            totals[index, rows] = add_up(terms, cases)
    return totals


def with_numbers(data: Dataset, attributes: Sequence[Attribute], numbers: Floats) -> Dataset:
    """The data with more numeric attributes, from an array of attributes by rows."""
    ranked = [rank_numbers(column) for column in numbers]
    return replace(
        data,
        attributes=(*data.attributes, *attributes),
        codes=frozen(narrow(np.vstack([data.codes, *(ranks for ranks, _ in ranked)]))),
        scales=(*data.scales, *(scale for _, scale in ranked)),
    )
