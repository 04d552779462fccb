"""The three variants, which the rubric's `criterion` chooses between."""

from typing import NamedTuple

from grader.rules.measures import BY_GAIN, BY_GAIN_RATIO, BY_GINI, Criterion


class Variant(NamedTuple):
    """What tasks 2 to 4 ask for."""

    name: str  # in the rubric
    criterion: Criterion
    impurity: str  # what task 2 computes, in words
    impurity_function: str
    score: str  # what task 3 computes, and the builder chooses by
    score_function: str


GAIN = Variant("gain", BY_GAIN, "entropy", "compute_entropy", "gain", "compute_gain")
GAIN_RATIO = Variant(
    "gain-ratio", BY_GAIN_RATIO, "entropy", "compute_entropy", "gain ratio", "compute_gain_ratio"
)
GINI = Variant("gini", BY_GINI, "Gini impurity", "compute_gini", "Gini gain", "compute_gain")
VARIANTS = {variant.name: variant for variant in (GAIN, GAIN_RATIO, GINI)}  # the default first


def other_than(variant: Variant) -> list[Variant]:
    """The two other variants."""
    return [other for other in VARIANTS.values() if other != variant]
