"""Tables as bare numbers, and the disguises that a seed gives them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from random import Random
from string import ascii_uppercase
from typing import Literal, NamedTuple

from grader.rules.tables import Attribute, Table, Value


class Skeleton(NamedTuple):
    """A table whose values and classes are numbered from 0, and have no names yet."""

    sizes: tuple[int, ...]  # how many values each column declares; the class is last
    rows: tuple[tuple[int, ...], ...]

    def mirrored(self) -> Skeleton:
        """The attributes' contents in reverse order."""
        return self.reordered(range(len(self.sizes) - 1)[::-1])

    def reordered(self, attributes: Sequence[int]) -> Skeleton:
        """The contents of the attributes at these positions, in this order."""
        columns = (*attributes, -1)
        rows = [tuple(row[column] for column in columns) for row in self.rows]
        return Skeleton(tuple(self.sizes[column] for column in columns), tuple(rows))


def from_rows(values: Sequence[int], classes: int, rows: str) -> Skeleton:
    """`values` says how many each attribute declares. In a row, the class is a letter.

    >>> from_rows(values=[2], classes=3, rows="0 A; 1 C")
    Skeleton(sizes=(2, 3), rows=((0, 0), (1, 2)))
    """
    cells = [row.split() for row in rows.split(";")]
    numbered = [(*map(int, row[:-1]), ascii_uppercase.index(row[-1])) for row in cells]
    return Skeleton((*values, classes), tuple(numbered))


def every_combination(
    values: Sequence[int], classes: int, labels: str, copies: Sequence[int] | None = None
) -> Skeleton:
    """Every combination of values, so that no order of attributes needs a special leaf.

    The combinations come as in counting (0 0, 0 1, 1 0, 1 1). Each has a class and its copies.

    >>> every_combination(values=[2], classes=2, labels="A B", copies=[2, 1]).rows
    ((0, 0), (0, 0), (1, 1))
    """
    numbers = [ascii_uppercase.index(label) for label in labels.split()]
    return _labelled(values, classes, numbers, copies or [1] * len(numbers))


def by_rule(values: Sequence[int], classes: int, rule: Callable[..., int]) -> Skeleton:
    """Every combination of values once, with the class that the rule gives it."""
    labels = [rule(*combination) for combination in _combinations(values)]
    return _labelled(values, classes, labels, [1] * len(labels))


def random_classes(rng: Random, values: Sequence[int], classes: int) -> Skeleton:
    """Every combination of values once or twice, with a random class."""
    labels = [rng.randrange(classes) for _ in _combinations(values)]
    return _labelled(values, classes, labels, [rng.choice((1, 1, 2)) for _ in labels])


def random_rows(rng: Random, values: Sequence[int], classes: int, rows: int) -> Skeleton:
    """Rows that may repeat or contradict each other, and may leave values out."""
    sizes = (*values, classes)
    return Skeleton(sizes, tuple(tuple(map(rng.randrange, sizes)) for _ in range(rows)))


def _combinations(values: Sequence[int]) -> Iterable[tuple[int, ...]]:
    return product(*map(range, values))


def _labelled(
    values: Sequence[int], classes: int, labels: Sequence[int], copies: Sequence[int]
) -> Skeleton:
    rows = []
    for combination, label, count in zip(_combinations(values), labels, copies, strict=True):
        rows += [(*combination, label)] * count
    return Skeleton((*values, classes), tuple(rows))


# No word here is part of another: that is left to the "alike" style, so that luck has no say.
WORDS = {
    "colour": "red pink blue green white black",
    "form": "cube ball cone disc ring rod",
    "size": "tiny small medium large huge giant",
    "tool": "saw axe hoe pick rake drill",
    "season": "spring summer autumn winter monsoon dry",
    "taste": "sweet sour bitter salty spicy plain",
    "sky": "clear cloudy foggy rainy snowy stormy",
    "metal": "iron gold tin lead zinc copper",
    "mood": "calm glad sad cross shy bold",
    "stone": "jade opal ruby onyx flint slate",
    "day": "Mon Tue Wed Thu Fri Sat",
    "soil": "clay sand loam peat chalk silt",
    "wood": "oak ash elm pine fir yew",
    "drink": "tea coffee milk water juice cocoa",
}
CLASS_NAMES = ("verdict", "outcome", "result", "answer", "grade", "decision")
CLASSES = (
    "cat dog fox owl bee ant elk hen ram cod eel yak",
    "fig pear plum lime kiwi date apple mango lemon peach melon grape",
)
SHARED = ("yes no maybe never often rarely", "low mid high top none nil", "on off idle up down out")
INTEGERS = (0, 1, 1000, -1, 7, 12)

Style = Literal["words", "shared", "integers", "alike"]


def disguise(
    skeleton: Skeleton, style: Style, rng: Random, name: str = "", keep_order: bool = False
) -> Table:
    """The table under names that `rng` picks.

    Unless `keep_order` is set, its rows, values and attributes are shuffled. That is done in the
    same way under every seed, so that no seed decides whether a mistake about order shows.

    In the "shared" style every column, the class too, draws on the same words. In the "alike"
    style names, values and classes differ only by a prefix or by case. In the "integers" style
    every other attribute has integers.
    """
    *sizes, classes = skeleton.sizes
    names, words = _vocabulary(sizes, classes, style, rng)
    shuffler = None if keep_order else Random(len(skeleton.rows) + sum(skeleton.sizes))
    order = [*_shuffled(range(len(sizes)), shuffler), len(sizes)]  # the class stays last
    *attributes, class_attr = (
        Attribute(
            names[i], tuple(words[i][v] for v in _shuffled(range(skeleton.sizes[i]), shuffler))
        )
        for i in order
    )
    spelled = {row: tuple(words[i][row[i]] for i in order) for row in set(skeleton.rows)}
    rows = [spelled[skeleton.rows[at]] for at in _shuffled(range(len(skeleton.rows)), shuffler)]
    return Table(tuple(attributes), class_attr, tuple(rows), name=name)


def _vocabulary(
    sizes: list[int], classes: int, style: Style, rng: Random
) -> tuple[list[str], list[Sequence[Value]]]:
    """Each column's name and values, the class last."""
    names = rng.sample(list(WORDS), len(sizes))
    own = [rng.sample(WORDS[name].split(), size) for name, size in zip(names, sizes, strict=True)]
    labels = rng.sample(rng.choice(CLASSES).split(), classes)
    words: list[Sequence[Value]] = [*own, labels]
    if style == "shared":
        words = [rng.choice(SHARED).split()] * len(words)
    elif style == "integers":
        words = [*(column if n % 2 else INTEGERS for n, column in enumerate(own)), labels]
    elif style == "alike":
        words = [_alike(column[0]) for column in (*own, labels)]
        names = _alike(names[0])[: len(names)] if names else []
    return [*names, rng.choice(CLASS_NAMES)], words


def _alike(word: str) -> list[str]:
    return [word.lower(), f"non-{word.lower()}", word.upper()]


def _shuffled(numbers: range, rng: Random | None) -> list[int]:
    result = list(numbers)
    if rng:
        rng.shuffle(result)
    return result
