"""Each criterion's sums, written out as a student would write them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from grader.rules import measures
from reference.learn.workings import ClassRows
from reference.options import CriterionName
from reference.statistics import gini


class Arithmetic(NamedTuple):
    """How one criterion is explained."""

    measure: str  # what the attributes are compared by
    definition: str
    of_node: Callable[[ClassRows], str]
    split_title: str
    of_split: Callable[[ClassRows, list[ClassRows]], str]  # from the node's rows and the branches'


def _shares(classes: ClassRows) -> list[str]:
    total = sum(classes.values())
    return [f"{rows}/{total}" for rows in classes.values()]


def _entropy(classes: ClassRows) -> float:
    return measures.entropy(tuple(classes.values()))


def _entropy_of_node(classes: ClassRows) -> str:
    terms = " ".join(f"− {share}·log₂({share})" for share in _shares(classes))
    return f"Entropy = {terms} = {_entropy(classes):.3f}"


def _gini(classes: ClassRows) -> float:
    return gini(tuple(classes.values()))


def _gini_of_node(classes: ClassRows) -> str:
    terms = " ".join(f"− ({share})²" for share in _shares(classes))
    return f"Gini impurity = 1 {terms} = {_gini(classes):.3f}"


def _remainder(
    impurity: Callable[[ClassRows], float], node: ClassRows, branches: list[ClassRows]
) -> str:
    total = sum(node.values())
    terms, remainder = [], 0.0
    for branch in branches:
        rows = sum(branch.values())
        terms.append(f"{rows}/{total}·{impurity(branch):.3f}")
        remainder += rows * impurity(branch)
    return f"{' + '.join(terms)} = {remainder / total:.3f}"


def _expected_of_node(classes: ClassRows) -> str:
    shares = ", ".join(_shares(classes))
    return f"Expected shares of these classes in every branch: {shares}"


def _chi_square_terms(node: ClassRows, branches: list[ClassRows]) -> str:
    total = sum(node.values())
    terms = []
    for branch in branches:
        for label, rows in node.items():
            expected = f"{sum(branch.values()) * rows / total:.3f}"
            terms.append(f"({branch.get(label, 0)} − {expected})²/{expected}")
    return " + ".join(terms)


_GAIN = Arithmetic(
    measure="gain",
    definition="The entropy of a set of rows is −Σ p·log₂ p over its classes. An attribute's gain "
    "is that entropy less the remainder: the entropies of its branches, weighted by their sizes.",
    of_node=_entropy_of_node,
    split_title="Remainder",
    of_split=partial(_remainder, _entropy),
)
ARITHMETIC: dict[CriterionName, Arithmetic] = {
    "gain": _GAIN,
    "gain-ratio": _GAIN._replace(
        measure="gain ratio",
        definition=f"{_GAIN.definition} The gain ratio is the gain over the split information, "
        "which is the entropy of the branches' sizes.",
    ),
    "gini": Arithmetic(
        measure="Gini decrease",
        definition="The Gini impurity of a set of rows is 1 − Σ p² over its classes. An "
        "attribute's Gini decrease is that impurity less the remainder: the impurities of its "
        "branches, weighted by their sizes.",
        of_node=_gini_of_node,
        split_title="Remainder",
        of_split=partial(_remainder, _gini),
    ),
    "chi-square": Arithmetic(
        measure="chi-square",
        definition="Chi-square is Σ (observed − expected)² / expected, over branches and classes. "
        "A branch is expected to hold each class in the same share as its node does.",
        of_node=_expected_of_node,
        split_title="Terms",
        of_split=_chi_square_terms,
    ),
}
