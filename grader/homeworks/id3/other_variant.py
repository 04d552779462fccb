"""Telling a student that their file solves another variant than their course's."""

from __future__ import annotations

from collections.abc import Iterator

from grader.engine.attempt import Attempt
from grader.engine.listing import Listing
from grader.engine.marking import Marker
from grader.engine.questions import Family
from grader.homeworks.id3.groups.tree import TreeFamily
from grader.homeworks.id3.tables.sets import table_set
from grader.homeworks.id3.tables.trees import CRITERIA_DISAGREE
from grader.homeworks.id3.tasks import impurities, scores
from grader.homeworks.id3.variants import Variant, other_than


def note_other_variant(variant: Variant, marker: Marker, listing: Listing) -> Iterator[str]:
    """A note, if tasks 2 to 4 are all answered as another variant wants them."""
    for other in other_than(variant):
        functions = (other.impurity_function, other.score_function)
        if all(map(listing.line_of, functions)) and _solves(other, Attempt(marker.runner)):
            yield (
                f'Your file solves the variant "{other.name}" of this homework, but is graded '
                f'for "{variant.name}". That needs {variant.impurity_function} for the '
                f"{variant.impurity}, {variant.score_function} for the {variant.score}, and a "
                "builder that chooses by it. Follow the starter and the assignment of your course."
            )


def _solves(variant: Variant, attempt: Attempt) -> bool:
    tables = table_set("other-variant", 0, CRITERIA_DISAGREE)
    families = (
        Family("impurity", impurities(tables, variant)),
        Family("score", scores(tables, variant)),
        TreeFamily(tables, variant, special=False),
    )
    return not any(attempt.failures(family) for family in families)
