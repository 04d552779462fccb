"""What this homework adds to the search for a faulty line. `the_right` is in right_values.py."""

from __future__ import annotations

from collections.abc import Iterator

from grader.engine.lines.repairs import Definition, Repairs
from grader.engine.listing import Listing
from grader.homeworks.id3.own_leaves import COMMONEST, SPECIAL_TYPES, leaves
from grader.homeworks.id3.variants import GAIN_RATIO, Variant
from grader.sandbox.sorts import Sort

IS_PURE = "len(the_right.counts({classes})) == 1"
VALUES: dict[Sort, list[str]] = {
    "number": [
        "the_right.impurity({classes})",
        "the_right.decrease({rows}, {attribute})",
        "the_right.impurity({rows}) - the_right.decrease({rows}, {attribute})",
        "len({rows})",
        "len({rows}) / len({other_rows})",
        "the_right.impurity({rows}) - {itself}",
        "{itself} * len({rows})",
        "{itself} / len({rows})",
        "{itself} * len({rows}) / len({other_rows})",
        "{itself} * {number}",
        "{itself} / {number}",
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
    "class": [COMMONEST],
    "attribute": ["the_right.best({rows}, {attributes})"],
    "attributes": ["the_right.others({attributes}, {attribute})"],
    "rows": ["the_right.part({rows}, {attribute}, {value})"],
    "parts": [
        "[part for part in {itself} if part]",
        "the_right.parts({rows}, {attribute})",
        "list(the_right.groups({rows}, {attribute}).values())",
    ],
    "labels": [
        "the_right.labels({rows})",
        "{class_attr}.values",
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
    "collection": ["{attribute}.values", "{class_attr}.values"],
    "mapping": [
        "the_right.groups({rows}, {attribute})",
        "the_right.groups({rows}, {class_attr})",
        "{attribute}.values",
        "the_right.scores({rows}, {attributes})",
    ],
}
TREE_1 = "create_tree(*the_right.shapes())"
LEAVES = {"yes": f"child({TREE_1}, 'round')", "no": f"child({TREE_1}, 'square')"}
RATIO_NUMBERS = [
    "the_right.split_entropy({rows}, {attribute})",
    "the_right.score({rows}, {attribute})",
]


def _cases(listing: Listing) -> Iterator[str]:
    """The stopping cases."""
    yield "if not {rows}: return 0"
    conditions = {None: IS_PURE, "majority": "not {attributes}", "default": "not {rows}"}
    for kind, condition in conditions.items():
        for leaf in leaves(listing, kind):
            yield f"if {condition}: return {leaf}"


def _results(listing: Listing) -> Iterator[str]:
    for kind in (None, *SPECIAL_TYPES):
        yield from leaves(listing, kind)


def repairs(variant: Variant) -> Repairs:
    """All that the search may put into a solution of this variant."""
    more_numbers = RATIO_NUMBERS if variant == GAIN_RATIO else []
    return Repairs(
        words=(*SPECIAL_TYPES, "shape", "round", "square", "yes", "no"),
        values={**VALUES, "number": VALUES["number"] + more_numbers},
        definitions={"TREE_1": Definition(TREE_1, LEAVES)},
        cases=_cases,
        results=_results,
        marks=SPECIAL_TYPES,
    )
