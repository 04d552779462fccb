"""Making a set of tables from skeletons and a seed."""

from collections.abc import Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple

from grader.rules.skeletons import Skeleton, Style, disguise, random_rows
from grader.rules.tables import Table

EACH_STYLE: tuple[Style, ...] = ("words", "shared", "integers")


class TableSet(NamedTuple):
    """What one check is passed on: a named table, or several generated ones."""

    name: str
    tables: tuple[Table, ...]
    any_order: bool = False  # no order of attributes needs a special leaf
    heights: bool = False  # its legal heights are cheap to list, and no seed changes the verdict
    clear: bool = False  # in each table one attribute settles the class, and no other comes near
    random: bool = False  # its rows, and not only its names, depend on the seed
    secret: bool = False


def table_set(
    name: str, seed: int, skeletons: Sequence[Skeleton], styles: Sequence[Style] = ("words",)
) -> TableSet:
    """The skeletons under the seed's names, in these styles by turns."""
    rng = Random(f"{seed} {name}")
    styled = zip(skeletons, cycle(styles))
    return TableSet(name, tuple(disguise(skeleton, style, rng, name) for skeleton, style in styled))


class Shape(NamedTuple):
    """The size of a random table."""

    values: list[int]  # how many each attribute declares
    classes: int
    rows: int


def random_set(seed: int, *shapes: Shape) -> TableSet:
    """A table of random rows for each shape."""
    rng = Random(seed)
    skeletons = [random_rows(rng, *shape) for shape in shapes]
    return table_set("random", seed, skeletons, EACH_STYLE)._replace(random=True)
