"""Tables as bare numbers, and the disguises that a seed gives them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from grader.kit.tables import Attribute, Table, Value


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


# "size" and "sizes", "tone" and "stone", "red" and "dark-red": a part must not pass for the whole.
WORDS = {
    "colour": "red dark-red blue green white black",
    "form": "cube ball cone disc ring rod",
    "size": "tiny small medium large huge giant",
    "sizes": "one few some many most all",
    "season": "spring summer autumn winter monsoon dry",
    "taste": "sweet sour bitter salty bittersweet plain",
    "sky": "clear cloudy foggy rainy snowy stormy",
    "metal": "iron gold tin lead zinc copper",
    "tone": "A a B b C c",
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

    In the "shared" style every column, the class too, draws on the same words.
    """
    *sizes, classes = skeleton.sizes
    names = rng.sample(list(WORDS), len(sizes))
    shared = rng.choice(SHARED).split()
    words: list[Sequence[Value]] = [
        {"shared": shared, "integers": INTEGERS}.get(style)  # type: ignore[misc]
        or rng.sample(WORDS[name].split(), size)
        for name, size in zip(names, sizes, strict=True)
    ]
    words.append(shared if style == "shared" else rng.sample(rng.choice(CLASSES).split(), classes))
    names.append(rng.choice(CLASS_NAMES))
    order = [*(range(len(sizes)) if keep_order else _shuffled(range(len(sizes)), rng)), len(sizes)]
    *attributes, class_attr = (
        Attribute(names[i], tuple(words[i][v] for v in _shuffled(range(skeleton.sizes[i]), rng)))
        for i in order
    )
    spelled = {row: tuple(words[i][row[i]] for i in order) for row in set(skeleton.rows)}
    rows = [spelled[row] for row in skeleton.rows]
    rng.shuffle(rows)
    return Table(tuple(attributes), class_attr, tuple(rows), name=name)


def _shuffled(numbers: range, rng: Random) -> list[int]:
    result = list(numbers)
    rng.shuffle(result)
    return result
