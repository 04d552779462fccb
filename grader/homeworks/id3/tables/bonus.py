"""Tables that need special leaves."""

from __future__ import annotations

from grader.homeworks.id3.tables.sets import EACH_STYLE, Shape, TableSet, random_set, table_set
from grader.rules.skeletons import from_rows

DEFAULT_LEAVES = [
    from_rows(values=[3], classes=3, rows="0 A; 1 B; 1 B"),
    from_rows(values=[5], classes=4, rows="0 A; 1 B; 1 B; 2 C; 3 D"),
    # Each default leaf has a class that neither the other nor the whole table favours.
    from_rows(
        values=[3, 3],
        classes=3,
        rows="0 0 A; 0 0 A; 0 1 B; 1 0 B; 1 0 B; 1 2 C; 2 0 C; 2 1 C; 2 2 C; 2 0 C; 2 1 C; 2 2 C",
    ),
    from_rows(
        values=[2, 3, 3],
        classes=3,
        rows="0 0 0 C; 0 0 1 C; 0 1 0 C; 0 1 1 C; 0 2 0 C; 0 2 2 C; 0 1 2 C; "
        "1 0 0 C; 1 0 1 C; 1 2 0 C; 1 2 2 C; 1 1 0 A; 1 1 0 A; 1 1 1 B",
    ),
    # The parent's commonest class is not that of its largest branch.
    from_rows(values=[4], classes=4, rows="0 A; 0 A; 0 A; 1 B; 1 B; 2 B; 2 B"),
    # An attribute is still left at the empty branch.
    from_rows(
        values=[2, 3, 2],
        classes=3,
        rows="0 0 0 C; 0 0 1 C; 0 1 0 C; 0 1 1 C; 1 0 0 A; 1 0 1 A; 1 1 0 B",
    ),
    # A split of zero gain, with empty branches.
    from_rows(values=[2, 4], classes=3, rows="0 0 A; 0 1 B; 1 0 B; 1 1 A"),
]
MAJORITY_LEAVES = [
    from_rows(values=[], classes=3, rows="A; B; B"),
    # 10 is more than 2, unless counts are compared as text.
    from_rows(values=[], classes=2, rows="A; A; A; A; A; A; A; A; A; A; B; B"),
    # Once shuffled, the counts come as 3, 1, 2: the last beats its neighbour, but not the best.
    from_rows(values=[], classes=3, rows="A; A; B; A; B; C"),
    from_rows(values=[1], classes=3, rows="0 A; 0 B"),
    from_rows(values=[2], classes=3, rows="0 A; 0 A; 0 A; 1 B; 1 C; 1 C"),
    from_rows(
        values=[4], classes=4, rows="0 A; 0 B; 0 B; 1 B; 1 C; 1 C; 2 C; 2 D; 2 D; 3 D; 3 A; 3 A"
    ),
    # A split whose leaves all agree is still made.
    from_rows(values=[2], classes=2, rows="0 A; 0 A; 0 B; 1 A; 1 A; 1 B"),
    # The commonest class has less than half of the rows.
    from_rows(
        values=[4],
        classes=4,
        rows="0 A; 0 A; 0 B; 0 C; 0 D; 1 B; 1 B; 1 A; 1 C; 1 D; "
        "2 C; 2 C; 2 A; 2 B; 2 D; 3 D; 3 D; 3 A; 3 B; 3 C",
    ),
    # No gain anywhere.
    from_rows(
        values=[2, 2], classes=2, rows="0 0 A; 0 0 B; 0 1 A; 0 1 B; 1 0 A; 1 0 B; 1 1 A; 1 1 B"
    ),
    from_rows(
        values=[2, 2],
        classes=3,
        rows="0 0 A; 0 0 A; 0 0 B; 0 1 B; 0 1 B; 0 1 C; 1 0 C; 1 0 C; 1 0 A; 1 1 B",
    ),
]
LOOK_ALIKES = [from_rows(values=[3], classes=3, rows="0 A; 0 B; 0 B; 1 A; 1 C; 1 C; 1 B")]


def for_bonus(seed: int) -> list[TableSet]:
    """The sets for create_tree, in the bonus."""
    return [
        table_set("default-leaves", seed, DEFAULT_LEAVES, EACH_STYLE),
        table_set("majority-leaves", seed, MAJORITY_LEAVES, EACH_STYLE),
        table_set("look-alikes", seed, LOOK_ALIKES, ["alike"]),
        random_set(
            seed,
            Shape([3, 3], classes=3, rows=8),
            Shape([3, 2, 3], classes=3, rows=12),
            Shape([4, 2], classes=4, rows=14),
        ),
    ]
