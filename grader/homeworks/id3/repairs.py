"""What this homework adds to the search for a faulty line. `the_right` is in right_values.py."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from grader.engine.lines.candidates import Repairs
from grader.engine.listing import Listing
from grader.homeworks.id3.variants import GAIN_RATIO, Variant
from grader.sandbox.sorts import Sort

IS_PURE = "len(the_right.counts({classes})) == 1"
COMMONEST = "the_right.commonest({classes})"
VALUES: dict[Sort, list[str]] = {
    "number": [
        "the_right.impurity({classes})",
        "the_right.decrease({rows}, {attribute})",
        "the_right.impurity({rows}) - the_right.decrease({rows}, {attribute})",
        "len({rows})",
        "len({rows}) / len({other_rows})",
        "{itself} * len({rows})",
        "{itself} / len({rows})",
        "{itself} * len({rows}) / len({other_rows})",
        "{itself} * {number}",
    ],
    "truth": [
        IS_PURE,
        "not {attributes}",
        "not {rows}",
        "{example}[getattr({attribute}, 'name', {attribute})] == {value}",
        "{itself} or is_special({thing})",
        "is_leaf({thing}) and {itself}",
    ],
    "text": [COMMONEST],
    "attribute": ["the_right.best({rows}, {attributes})"],
    "attributes": ["the_right.others({attributes}, {attribute})"],
    "rows": ["the_right.part({rows}, {attribute}, {value})"],
    "parts": [
        "the_right.parts({rows}, {attribute})",
        "list(the_right.groups({rows}, {attribute}).values())",
    ],
    "labels": [
        "the_right.labels({rows})",
        "{attribute}.values",
    ],
    "counts": ["the_right.counts({classes})"],
    "numbers": [
        "list(the_right.counts({classes}).values())",
        "the_right.shares({classes})",
        "list(the_right.scores({rows}, {attributes}).values())",
        "[the_right.impurity(part) for part in the_right.groups({rows}, {attribute}).values()]",
        "{attribute}.values",
    ],
    "collection": ["{attribute}.values"],
    "mapping": ["the_right.groups({rows}, {attribute})", "the_right.scores({rows}, {attributes})"],
}
RATIO_NUMBERS = [
    "the_right.split_entropy({rows}, {attribute})",
    "the_right.score({rows}, {attribute})",
]
SPECIAL_TYPES = ("default", "majority")
HOLE = "LABEL_GOES_HERE"


def _cases(listing: Listing) -> Iterator[str]:
    """The stopping cases."""
    yield "if not {rows}: return 0"
    conditions = (IS_PURE, "not {attributes}", "not {rows}")
    for condition, leaf in zip(conditions, _leaves(listing), strict=False):
        yield f"if {condition}: return {leaf}"


def _leaves(listing: Listing) -> Iterator[str]:
    """An ordinary, a majority and a default leaf, made as the student makes leaves."""
    for made in _ordinary_leaves(listing):
        leaf = made.replace(HOLE, COMMONEST)
        yield leaf
        for kind in ("majority", "default"):  # many a leaf's maker takes the special type next
            yield f"{leaf.removesuffix(')')}, {kind!r})"


def _ordinary_leaves(listing: Listing) -> Iterator[str]:
    """How TREE_1 makes its leaf for "yes", with a hole for the class."""
    for statement in listing.definitions("TREE_1")[-1:]:
        for node in ast.walk(statement):  # the largest first
            text = ast.unparse(node) if isinstance(node, ast.expr) else ""
            if "'yes'" in text and "round" not in text and "'no'" not in text:
                yield text.replace("{", "{{").replace("}", "}}").replace("'yes'", HOLE)
                return


def repairs(variant: Variant) -> Repairs:
    """All that the search may put into a solution of this variant."""
    more_numbers = RATIO_NUMBERS if variant == GAIN_RATIO else []
    return Repairs(
        words=(*SPECIAL_TYPES, "shape", "round", "square", "yes", "no"),
        values={**VALUES, "number": VALUES["number"] + more_numbers},
        definitions={"TREE_1": "create_tree(*the_right.shapes())"},
        cases=_cases,
        results=_leaves,
    )
