"""What this homework adds to the search for a faulty line. `the_right` is in right_values.py."""

from __future__ import annotations

from collections.abc import Iterator

from grader.engine.lines.repairs import Definition, Repairs
from grader.engine.listing import Listing
from grader.engine.results import ProblemKind
from grader.engine.tasks import Task
from grader.homeworks.id3.mistakes import quantities, worded
from grader.homeworks.id3.own_leaves import COMMONEST, SPECIAL_TYPES, leaves
from grader.homeworks.id3.variants import GAIN_RATIO, Variant
from grader.sandbox.sorts import Sort

IS_PURE = "len(the_right.counts({classes})) == 1"
HAS_VALUE = "{example}[getattr({attribute}, 'name', {attribute})] == {value}"
COUNTS = "the_right.counts({classes})"
SIZES = "list(the_right.counts({classes}).values())"
SHARES = "the_right.shares({classes})"
BEST = "the_right.best({rows}, {attributes})"
OTHERS = "the_right.others({attributes}, {attribute})"
PART = "the_right.part({rows}, {attribute}, {value})"
PARTS = "the_right.parts({rows}, {attribute})"
GROUPS = "the_right.groups({rows}, {attribute})"
SEEN_PARTS = "list(the_right.groups({rows}, {attribute}).values())"
DECREASE = "the_right.decrease({rows}, {attribute})"
REMAINDER = "the_right.impurity({rows}) - " + DECREASE
FROM_THE_REMAINDER = "the_right.impurity({rows}) - {itself}"
SCORES = "the_right.scores({rows}, {attributes})"
SCORE_LIST = "list(the_right.scores({rows}, {attributes}).values())"

VALUES: dict[Sort, list[str]] = {
    "number": [
        "the_right.impurity({classes})",
        DECREASE,
        REMAINDER,
        "len({rows})",
        "len({rows}) / len({other_rows})",
        "len({class_attr}.values)",
        FROM_THE_REMAINDER,
        "{itself} * len({rows})",
        "{itself} / len({rows})",
        "{itself} * len({classes}) / len({rows})",
        "{itself} * {number}",
        "{itself} / {number}",
        "{attribute}.values[{itself}]",
        "{class_attr}.values[{itself}]",
    ],
    "truth": [
        IS_PURE,
        "not {attributes}",
        "not {rows}",
        HAS_VALUE,
        "is_leaf({thing}) and {itself}",
    ],
    "text": [COMMONEST, "{example}[{class_attr}.name]"],
    "class": [COMMONEST, "{example}[{itself}]"],
    "name": ["{example}[{itself}]"],
    "attribute": [BEST],
    "attributes": [OTHERS],
    "rows": [PART],
    "parts": [
        "[part for part in {itself} if part]",
        PARTS,
        SEEN_PARTS,
    ],
    "labels": [
        "the_right.labels({rows})",
        "{class_attr}.values",
        "{attribute}.values",
    ],
    "counts": [COUNTS],
    "numbers": [
        SIZES,
        SHARES,
        SCORE_LIST,
        "[the_right.impurity(part) for part in the_right.groups({rows}, {attribute}).values()]",
        "{attribute}.values",
    ],
    "collection": ["{attribute}.values", "{class_attr}.values"],
    "mapping": [
        GROUPS,
        "the_right.groups({rows}, {class_attr})",
        "{attribute}.values",
        SCORES,
    ],
}
TREE_1 = "create_tree(*the_right.shapes())"
LEAVES = {"yes": f"child({TREE_1}, 'round')", "no": f"child({TREE_1}, 'square')"}
# What a cure by each quantity shows. One that others are made from comes before those.
WRONG_QUANTITIES = {
    OTHERS: quantities.ATTRIBUTES_LEFT,
    **dict.fromkeys([PART, PARTS, GROUPS, SEEN_PARTS], quantities.PARTS),
    **dict.fromkeys([COUNTS, SIZES], quantities.COUNTS),
    SHARES: quantities.SHARES,
    IS_PURE: quantities.PURITY,
    COMMONEST: quantities.COMMONEST,
    REMAINDER: quantities.REMAINDER,
    **dict.fromkeys([SCORES, SCORE_LIST], quantities.SCORES),
    BEST: quantities.CHOICE,
}
LIKELY: dict[ProblemKind, list[str]] = {
    "default-class": [COMMONEST],
    "majority-class": [COMMONEST],
    "leaf-class": [PART, HAS_VALUE, COMMONEST],
    "not-best": [BEST, SCORES, SCORE_LIST, OTHERS],
    "not-split": [OTHERS, IS_PURE, PART, HAS_VALUE],
    "needless-split": [IS_PURE, PART, HAS_VALUE],
    "raised": ["{attribute}.values"],
}
RATIO_NUMBERS = [
    "the_right.split_entropy({rows}, {attribute})",
    "the_right.score({rows}, {attribute})",
]


def _cases(listing: Listing) -> Iterator[str]:
    """The stopping cases."""
    yield "if not {empty}: return 0"
    yield "if {none} is None: return False"
    conditions = {None: IS_PURE, "majority": "not {attributes}", "default": "not {rows}"}
    for kind, condition in conditions.items():
        for leaf in leaves(listing, kind):
            yield f"if {condition}: return {leaf}"
    for leaf in leaves(listing, "default"):  # with the class that the parent handed down
        yield "if not {rows}: return " + leaf.replace(COMMONEST, "{value}")


def _for_unseen_values(listing: Listing) -> Iterator[str]:
    """The branches that the student made, and a leaf for each declared value that they lack."""
    for leaf in leaves(listing, "default"):
        yield "{{**dict.fromkeys({attribute}.values, " + leaf + "), **{itself}}}"


def repairs(variant: Variant, task: Task, listing: Listing) -> Repairs:
    """All that the search may put into this solution, for one task of this variant."""
    numbers = VALUES["number"] + (RATIO_NUMBERS if variant == GAIN_RATIO else [])
    mappings = [*VALUES["mapping"], *_for_unseen_values(listing)]
    # In a builder, the remainder also cures one that takes the lowest gain.
    telling = [one for one in WRONG_QUANTITIES if one != REMAINDER or task.name == "gain"]
    return Repairs(
        words=(*SPECIAL_TYPES, "shape", "round", "square", "yes", "no"),
        values={**VALUES, "number": numbers, "mapping": mappings},
        definitions={"TREE_1": Definition(TREE_1, LEAVES)},
        cases=list(_cases(listing)),
        results=[leaf for kind in (None, *SPECIAL_TYPES) for leaf in leaves(listing, kind)],
        broad=(DECREASE, REMAINDER) if task.name == "gain" else (PARTS,),
        last_steps=(FROM_THE_REMAINDER,),
        marks=SPECIAL_TYPES,
        likely=LIKELY,
        mistakes={one: worded(WRONG_QUANTITIES[one], variant) for one in telling},
    )
