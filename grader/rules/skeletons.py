"""Tables as bare numbers, and the disguises that a seed gives them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from grader.rules.tables import Attribute, Table, Value


class Skeleton(NamedTuple):
    sizes: tuple[int, ...]  # how many values each column declares; the class is last
    rows: tuple[tuple[int, ...], ...]

    def mirrored(self) -> Skeleton:
        """The attributes' contents in reverse order."""
        sizes, *rows = ((*row[-2::-1], row[-1]) for row in (self.sizes, *self.rows))
        return Skeleton(sizes, tuple(rows))


def listed(sizes: str, rows: str) -> Skeleton:
    """
    >>> listed("23", "00 12")
    Skeleton(sizes=(2, 3), rows=((0, 0), (1, 2)))
    """
    return Skeleton(tuple(map(int, sizes)), tuple(tuple(map(int, row)) for row in rows.split()))


def grid(
    sizes: str, classes: Iterable[str | int], copies: Iterable[str | int] | None = None
) -> Skeleton:
    """Every combination of values with its class, so that no order needs a special leaf.

    >>> grid("22", "01", "21").rows
    ((0, 0), (0, 0), (1, 1))
    """
    shape = tuple(map(int, sizes))
    cells = [(*cell, int(c)) for cell, c in zip(_cells(shape), classes, strict=True)]
    times = zip(cells, copies or [1] * len(cells), strict=True)
    return Skeleton(shape, tuple(cell for cell, count in times for _ in range(int(count))))


def ruled(sizes: str, rule: Callable[[tuple[int, ...]], int]) -> Skeleton:
    return grid(sizes, map(rule, _cells(tuple(map(int, sizes)))))


def _cells(sizes: Sequence[int]) -> Iterable[tuple[int, ...]]:
    return product(*map(range, sizes[:-1]))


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

STYLES = ("words", "shared", "integers")


def disguise(
    skeleton: Skeleton, style: str, rng: Random, name: str = "", keep_order: bool = False
) -> Table:
    """The same table under other names, with its rows, values and attributes in another order.

    In the "shared" style every column, the class too, draws on the same words. In the "alike"
    style names, values and classes differ only by a prefix or by case. In the "integers" style
    every other attribute has integers.
    """
    *sizes, classes = skeleton.sizes
    names, words = _vocabulary(sizes, classes, style, rng)
    order = [*(range(len(sizes)) if keep_order else _shuffled(range(len(sizes)), rng)), len(sizes)]
    *attributes, class_attr = (
        Attribute(names[i], tuple(words[i][v] for v in _shuffled(range(skeleton.sizes[i]), rng)))
        for i in order
    )
    spelled = {row: tuple(words[i][row[i]] for i in order) for row in set(skeleton.rows)}
    rows = [spelled[row] for row in skeleton.rows]
    if not keep_order:
        rng.shuffle(rows)
    return Table(tuple(attributes), class_attr, tuple(rows), name=name)


def _vocabulary(
    sizes: list[int], classes: int, style: str, rng: Random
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


def _shuffled(numbers: range, rng: Random) -> list[int]:
    result = list(numbers)
    rng.shuffle(result)
    return result
