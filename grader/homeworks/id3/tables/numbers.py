"""Tables for the impurity and the score."""

from __future__ import annotations

from grader.homeworks.id3.tables.sets import Shape, TableSet, random_set, table_set
from grader.homeworks.id3.tables.trees import LOPSIDED, SIX_CLASSES, XOR
from grader.homeworks.id3.variants import GAIN, GAIN_RATIO, Variant
from grader.rules.skeletons import Skeleton, every_combination, from_rows

ENTROPIES = {
    "small": [
        from_rows(values=[], classes=1, rows="A"),
        from_rows(values=[], classes=3, rows="B; B"),
        from_rows(values=[], classes=2, rows="A; B"),
        from_rows(values=[], classes=3, rows="A; C; C"),
    ],
    "many-classes": [
        from_rows(values=[], classes=3, rows="A; B; C"),
        from_rows(values=[], classes=5, rows="A; B; B; D; E; E; E"),
        from_rows(values=[], classes=12, rows="A; B; C; D; E; F; G; H; I; J; K; L; A; B; C; D; E"),
    ],
    "repeated-rows": [
        every_combination(values=[2], classes=2, labels="A B", copies=[1, 3]),
        LOPSIDED,
    ],
}
ALIKE_CLASSES = [from_rows(values=[], classes=3, rows="A; B; B; C")]

SMALL = [
    from_rows(values=[1], classes=2, rows="0 A"),
    from_rows(values=[1], classes=2, rows="0 A; 0 B"),
    from_rows(values=[2], classes=2, rows="0 A; 0 B; 1 A"),
    XOR,
]
UNUSED_VALUES = [
    from_rows(values=[3], classes=3, rows="0 A; 0 B; 2 C"),
    from_rows(values=[6], classes=4, rows="1 A; 1 B; 3 B; 5 C; 5 D; 5 D"),
]
SHARED_VALUES = [
    from_rows(values=[2, 2], classes=2, rows="0 1 A; 1 0 B"),
    from_rows(values=[3, 3], classes=3, rows="0 0 B; 1 2 A; 1 2 B; 2 1 A; 0 1 C"),
]
INTEGERS = [
    from_rows(values=[2], classes=2, rows="0 A; 0 B; 1 B"),
    from_rows(values=[4], classes=3, rows="0 A; 1 B; 1 C; 2 C; 2 A; 3 B"),
]
MANY_CLASSES = [
    from_rows(values=[2], classes=5, rows="0 A; 0 B; 0 C; 1 C; 1 D; 1 E; 1 E"),
    SIX_CLASSES,
]
# Its gain is 7e-6, so a tolerance that is too wide takes it for 0.
NEARLY_NO_GAIN = Skeleton((2, 2), (*[(0, 0)] * 8, *[(0, 1), (1, 0)] * 9, *[(1, 1)] * 10))
REPEATED_ROWS = [
    from_rows(values=[2], classes=2, rows="0 A; 0 A; 0 B; 1 B"),
    NEARLY_NO_GAIN,
    LOPSIDED,
]
ALIKE_VALUES = [every_combination(values=[3], classes=3, labels="A B C", copies=[1, 2, 3])]
# All rows have one value, though more are declared, so a gain ratio's divisor is 0. With the last
# two, rounding can leave a gain that is not quite 0.
ONE_VALUE_SEEN = [
    from_rows(values=[2], classes=2, rows="0 A; 0 B"),
    from_rows(values=[3], classes=2, rows="1 A; 1 A; 1 B; 1 B; 1 B; 1 B; 1 B"),
    from_rows(values=[2], classes=2, rows="1 A; 1 A; 1 A; 1 A; 1 B; 1 B; 1 B; 1 B; 1 B"),
]


def for_entropy(seed: int) -> list[TableSet]:
    """The sets for task 2."""
    return [
        *(table_set(name, seed, skeletons) for name, skeletons in ENTROPIES.items()),
        table_set("look-alikes", seed, ALIKE_CLASSES, ["alike"]),
        random_set(
            seed,
            Shape([2], classes=2, rows=7),
            Shape([2], classes=3, rows=11),
            Shape([2], classes=4, rows=19),
        ),
    ]


def for_gain(seed: int, variant: Variant = GAIN) -> list[TableSet]:
    """The sets for task 3."""
    sets = [
        table_set("small", seed, SMALL),
        table_set("unused-values", seed, UNUSED_VALUES),
        table_set("shared-values", seed, SHARED_VALUES, ["shared"]),
        table_set("integers", seed, INTEGERS, ["integers"]),
        table_set("many-classes", seed, MANY_CLASSES),
        table_set("repeated-rows", seed, REPEATED_ROWS),
        table_set("look-alikes", seed, ALIKE_VALUES, ["alike"]),
        random_set(
            seed,
            Shape([3], classes=2, rows=8),
            Shape([2], classes=3, rows=11),
            Shape([4], classes=4, rows=17),
        ),
    ]
    if variant == GAIN_RATIO:
        sets.append(table_set("one-value", seed, ONE_VALUE_SEEN))
    return sets
