"""Tables on which no legal tree needs a special leaf, in any variant."""

from __future__ import annotations

from functools import partial
from itertools import permutations
from random import Random

from grader.homeworks.id3.tables.sets import EACH_STYLE, TableSet, table_set
from grader.homeworks.id3.variants import GAIN, GAIN_RATIO, GINI, Variant
from grader.rules.skeletons import (
    Skeleton,
    by_rule,
    disguise,
    every_combination,
    from_rows,
    random_classes,
)

XOR = every_combination(values=[2, 2], classes=2, labels="A B B A")
SIX_CLASSES = every_combination(values=[6], classes=6, labels="A B C D E F")
# The first attribute says which of the other two matters, so the ranking at the root misleads.
SWITCH = by_rule(values=[2, 2, 2], classes=4, rule=lambda a, b, c: b if a else 2 + c)
# Over 256 rows, nearly pure, the odd one last. Slow solutions are slow in the size of the parts
# or in their number, so it has neither many parts nor one large one.
LOPSIDED = every_combination(values=[3], classes=2, labels="A A B", copies=[132, 132, 1])
LONG_AND_PURE = every_combination(values=[1], classes=2, labels="A", copies=[260])

ONE_SPLIT = [
    every_combination(values=[2], classes=2, labels="A B"),
    every_combination(values=[3], classes=2, labels="A A B"),
    from_rows(values=[2, 2], classes=1, rows="0 0 A; 1 1 A; 1 0 A"),
    from_rows(values=[2], classes=3, rows="0 B"),
    from_rows(values=[], classes=2, rows="B"),
]
ZERO_GAIN = [
    XOR,
    every_combination(values=[2, 2], classes=2, labels="A B B A", copies=[3, 3, 3, 3]),
    by_rule(values=[2, 2, 2], classes=2, rule=lambda a, b, c: (a + b) % 2),
    by_rule(values=[2, 2, 2], classes=2, rule=lambda a, b, c: (a + b + c) % 2),
    # Two levels down every gain is still zero, that of the attributes tested above included.
    by_rule(values=[2, 2, 2, 2], classes=2, rule=lambda *row: sum(row) % 2),
    by_rule(values=[3, 3], classes=3, rule=lambda a, b: (a + b) % 3),
    every_combination(values=[2, 2, 2], classes=3, labels="C C C C A B B A"),
]
SHARED_VALUES = [
    every_combination(values=[2], classes=2, labels="B A"),
    XOR,
    every_combination(values=[2, 2], classes=2, labels="B A B B"),
    every_combination(values=[2, 3], classes=3, labels="C A B B C C"),
]
INTEGERS = [
    every_combination(values=[3], classes=2, labels="A B B"),
    every_combination(values=[2, 2], classes=2, labels="B A A A"),
    XOR,
    every_combination(values=[4, 2], classes=3, labels="A B C C B A C A"),
]
MANY_CLASSES = [
    SIX_CLASSES,
    every_combination(values=[2, 3], classes=5, labels="A B C D E D"),
    SWITCH,
]
REPEATED_ROWS = [
    every_combination(values=[2, 3], classes=3, labels="A C A C B C", copies=[2, 2, 1, 1, 1, 1]),
    every_combination(
        values=[2, 2, 3],
        classes=4,
        labels="D D D D D D A C A C B C",
        copies=[1, 1, 1, 1, 1, 1, 2, 2, 1, 1, 1, 1],
    ),
]
SMALL_GAINS = [
    every_combination(values=[2, 2], classes=2, labels="A B B A", copies=[12, 1, 1, 13]),
    every_combination(values=[2, 2], classes=2, labels="A B B A", copies=[9, 7, 6, 8]),
]
LOOK_ALIKES = [
    every_combination(values=[3], classes=3, labels="A B C"),
    every_combination(values=[2, 2], classes=2, labels="A A A B", copies=[3, 1, 1, 1]),
    every_combination(values=[2, 2], classes=2, labels="A A A B", copies=[1, 3, 1, 1]),
    every_combination(values=[2, 2], classes=2, labels="A A A B", copies=[1, 1, 3, 1]),
]
# Gain ratio alone prefers the first attribute; in the second table, gain alone prefers the other.
CRITERIA_DISAGREE = [
    every_combination(values=[2, 3], classes=3, labels="B A B A A C"),
    every_combination(values=[2, 3], classes=3, labels="B B B A B C", copies=[2, 1, 1, 1, 1, 2]),
]
BEST_GAIN = [
    every_combination(values=[2, 2], classes=2, labels="A A A B"),
    every_combination(values=[1, 3], classes=2, labels="A A B"),
    # In each of the rest, a near miss of the formula would take another attribute.
    # An unweighted or averaged remainder:
    every_combination(values=[2, 2], classes=2, labels="A B B B", copies=[1, 1, 2, 1]),
    # A remainder that leaves out any one part:
    every_combination(values=[2, 3], classes=2, labels="A A B B B A"),
    # The purest part:
    every_combination(values=[2, 3], classes=3, labels="B C A C A C"),
    *CRITERIA_DISAGREE,
]
# The near misses that each variant needs a table of its own for. The first is the fewest errors.
NEAR_MISSES = {
    GAIN: [
        every_combination([2, 3], classes=3, labels="B A C C C B", copies=[1, 2, 1, 1, 2, 1]),
    ],
    GAIN_RATIO: [
        every_combination([2, 2], classes=3, labels="C C B A", copies=[1, 1, 3, 3]),
        # The gain over the number of values, or over its logarithm:
        every_combination([2, 3], classes=3, labels="A A A A B A", copies=[1, 1, 2, 1, 1, 1]),
        every_combination([2, 3], classes=3, labels="B C B B A A", copies=[2, 2, 2, 1, 1, 1]),
    ],
    GINI: [
        every_combination([2, 3], classes=3, labels="A C A A B B", copies=[2, 1, 2, 1, 1, 2]),
    ],
}
# The two scores differ by under 1e-5, yet any score that is right within 1e-6 tells them apart.
_three_by_three = partial(every_combination, values=[3, 3], classes=3)
CLOSE_GAINS = {
    GAIN: [
        _three_by_three(labels="A C B C B C C A C", copies=[1, 1, 2, 4, 1, 3, 1, 5, 2]),
        _three_by_three(labels="C A A C B A B C B", copies=[2, 1, 4, 1, 4, 2, 2, 3, 2]),
    ],
    GAIN_RATIO: [
        _three_by_three(labels="A C B A B C C A A", copies=[1, 5, 3, 2, 2, 2, 5, 1, 3]),
        _three_by_three(labels="C B B A C A A B A", copies=[5, 4, 2, 2, 2, 3, 1, 1, 5]),
    ],
    GINI: [
        _three_by_three(labels="B A C A A C A B B", copies=[6, 3, 2, 6, 7, 6, 6, 6, 7]),
        _three_by_three(labels="C B C C B A B C B", copies=[2, 4, 3, 8, 7, 2, 8, 8, 8]),
    ],
}
# The best attribute comes last, and every other root makes a taller tree.
SHORT_CUTS = [
    every_combination(values=[2, 2], classes=2, labels="A B A B"),
    SWITCH,
    every_combination(values=[1] * 11 + [2], classes=2, labels="A B"),
]
# One attribute settles the class, one has some gain and one has none. They come in every order.
THREE_RANKS = every_combination(
    values=[2, 2, 2], classes=2, labels="A A A A B B B B", copies=[2, 2, 1, 1, 1, 1, 2, 2]
)
CLEAR_BEST = [THREE_RANKS.reordered(order) for order in permutations(range(3))]
# No attribute has any gain, so whichever way ties fall, one tree has a node with a single branch.
ONE_VALUE = [
    every_combination(values=values, classes=2, labels="A B B A")
    for values in ([1, 2, 2], [2, 1, 2], [2, 2, 1])
]

# On these, a wrong order of attributes can lead to a branch with no rows.
RAGGED = [
    from_rows(
        values=[2, 3, 2],
        classes=3,
        rows="0 0 0 A; 0 0 1 C; 0 1 1 A; 0 2 0 C; 1 0 0 B; 1 0 1 C; 1 1 1 A",
    ),
    from_rows(
        values=[3, 2, 2, 2],
        classes=3,
        rows="0 0 0 1 B; 0 1 0 1 B; 0 1 1 0 B; 0 1 1 1 C; 1 0 1 0 B; 2 0 0 0 C; 2 1 1 0 C",
    ),
    from_rows(
        values=[2, 2, 2, 2],
        classes=3,
        rows="0 0 0 1 C; 0 1 1 0 A; 1 0 0 0 A; 1 0 0 1 B; "
        "1 0 1 1 A; 1 1 0 0 C; 1 1 1 0 C; 1 1 1 1 A",
    ),
]
# Each of 11 attributes marks one row, so every legal tree has 12 levels.
MARKED_ROWS = [(*(int(row == column) for column in range(11)), 1) for row in range(11)]
STAIRS = Skeleton((2,) * 12, (*MARKED_ROWS, (0,) * 12))


def for_trees(seed: int, variant: Variant = GAIN) -> list[TableSet]:
    """The sets for create_tree, outside the bonus."""
    rng = Random(seed)
    long = _in_order("long", rng, [LOPSIDED, LONG_AND_PURE])
    short_cuts = _in_order(
        "short-cuts", rng, [one for skeleton in SHORT_CUTS for one in _both_ways(skeleton)]
    )
    random = [
        random_classes(rng, values=[2, 3], classes=3),
        random_classes(rng, values=[2, 2, 2], classes=3),
        random_classes(rng, values=[2, 2, 3], classes=2),
    ]
    shared = table_set("shared-values", seed, SHARED_VALUES, ["shared"])
    twins = disguise(XOR, "shared", rng, shared.name, keep_order=True)  # with equal lists of values
    any_order = [
        table_set("one-split", seed, ONE_SPLIT),
        table_set("zero-gain", seed, ZERO_GAIN),
        _under_same_names("one-value", seed, [ONE_VALUE]),
        shared._replace(tables=(*shared.tables, twins)),
        table_set("integers", seed, INTEGERS, ["integers"]),
        table_set("many-classes", seed, MANY_CLASSES),
        table_set("repeated-rows", seed, REPEATED_ROWS),
        table_set("small-gains", seed, SMALL_GAINS),
        table_set("look-alikes", seed, LOOK_ALIKES, ["alike"]),
        table_set("best-gain", seed, BEST_GAIN + NEAR_MISSES[variant]),
        long,
        _under_same_names("close-gains", seed, list(map(_both_ways, CLOSE_GAINS[variant]))),
        _under_same_names("clear-best", seed, [CLEAR_BEST])._replace(heights=True, clear=True),
        short_cuts._replace(heights=True),
        table_set("random", seed, random, EACH_STYLE),
    ]
    return [
        *(one._replace(any_order=True) for one in any_order),
        table_set("ragged", seed, RAGGED, EACH_STYLE),
        table_set("deep", seed, [STAIRS]),
    ]


def _both_ways(skeleton: Skeleton) -> list[Skeleton]:
    return [skeleton, skeleton.mirrored()]


def _in_order(name: str, rng: Random, skeletons: list[Skeleton]) -> TableSet:
    tables = [disguise(skeleton, "words", rng, name, keep_order=True) for skeleton in skeletons]
    return TableSet(name, tuple(tables))


def _under_same_names(name: str, seed: int, rounds: list[list[Skeleton]]) -> TableSet:
    """In a round, names and positions stay while the contents move. So any fixed order fails."""
    tables = [
        disguise(skeleton, "words", Random(f"{seed} {number}"), name, keep_order=True)
        for number, skeletons in enumerate(rounds)
        for skeleton in skeletons
    ]
    return TableSet(name, tuple(tables))
