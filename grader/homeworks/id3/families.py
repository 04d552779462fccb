"""The generated tables, in families that are each aimed at one way in which ID3 goes wrong.

Fixed skeletons do the catching, so that no seed lets a mistake through. Random ones are added so
that the rows cannot be known in advance. Within a family the simplest table comes first.
"""

from __future__ import annotations

from math import prod
from random import Random
from typing import NamedTuple

from grader.rules.skeletons import STYLES, Skeleton, disguise, grid, listed, ruled
from grader.rules.tables import Table


class Family(NamedTuple):
    """What one check is passed on: a named table, or several generated ones."""

    name: str
    tables: tuple[Table, ...]
    any_order: bool = False  # no order of attributes needs a special leaf
    heights: bool = False  # its legal heights are cheap to list, and no seed changes the verdict
    needs_bonus: bool = False
    secret: bool = False


XOR = grid("222", "0110")
# The attribute of greatest gain is not the one that a near miss of the formula would take.
RIVALS = (
    grid("222", "0111", "1121"),  # an unweighted or averaged remainder
    grid("232", "001110"),  # a remainder that leaves out any one part
    grid("233", "101002"),  # gain ratio
    grid("233", "120202"),  # the purest part
    grid("233", "102221", "121121"),  # fewest errors
    grid("233", "111012", "211112"),  # Gini
)
# The gains differ by under 1e-5, yet any gain that is right within 1e-6 tells them apart.
CLOSE = (grid("333", "021212202", "112413152"), grid("333", "200210121", "214142232"))
# The first attribute says which of the other two matters, so the ranking at the root misleads.
SWITCH = ruled("2224", lambda cell: cell[1] if cell[0] else 2 + cell[2])
# Over 256 rows, nearly pure, the odd one last. Its parts are small, which spares slow solutions.
LOPSIDED = grid("62", "000001", (53, 53, 53, 53, 52, 1))
# Each attribute marks one row, so every legal tree has 12 levels.
STAIRS = Skeleton(
    (2,) * 12, tuple((*(int(i == j) for j in range(11)), int(i < 11)) for i in range(12))
)

Recipe = tuple[str, *tuple[Skeleton, ...]]  # the style of disguise, then the tables
ANY_ORDER: dict[str, Recipe] = {
    "one-split": ("words", grid("22", "01"), grid("32", "001"), listed("221", "000 110 100"),
                  listed("23", "01"), listed("2", "1")),
    "zero-gain": ("words", XOR, grid("1222", "0110"), grid("222", "0110", "3333"),
                  ruled("2222", lambda cell: (cell[0] + cell[1]) % 2),
                  ruled("2222", lambda cell: sum(cell) % 2),
                  ruled("333", lambda cell: sum(cell) % 3), grid("2223", "22220110")),
    "shared-values": ("shared", grid("22", "10"), XOR, grid("222", "1011"), grid("233", "201122")),
    "integers": ("integers", grid("32", "011"), grid("222", "1000"), XOR,
                 grid("423", "01221020")),
    "many-classes": ("words", grid("66", "012345"), grid("235", "012343"), SWITCH),
    "repeated-rows": ("words", grid("233", "020212", "221111"),
                      grid("2234", "333333020212", "111111221111")),
    "small-gains": ("words", grid("222", "0110", (12, 1, 1, 13)), grid("222", "0110", "9768")),
    "look-alikes": ("alike", grid("33", "012"), grid("222", "0001", "3111"),
                    grid("222", "0001", "1311"), grid("222", "0001", "1131")),
    "best-gain": ("words", grid("222", "0001"), grid("132", "001"), *RIVALS),
}  # fmt: skip
RAGGED = (
    listed("2323", "0000 0012 0110 0202 1001 1012 1110"),
    listed("32223", "00011 01011 01101 01112 10101 20002 21102"),
    listed("22223", "00012 01100 10000 10011 10110 11002 11102 11110"),
)
WIDE = grid("1" * 11 + "22", "01")
# The best attribute comes last, then first, and every other root makes a taller tree.
SHORT_CUTS = tuple(s for one in (grid("222", "0101"), SWITCH, WIDE) for s in (one, one.mirrored()))
DEFAULTS = (
    listed("33", "00 11 11"),
    listed("54", "00 11 11 22 33"),
    # Each default leaf has a class that neither the other nor the whole table favours.
    listed("333", "000 000 011 101 101 122 202 212 222 202 212 222"),
    listed("2333", "0002 0012 0102 0112 0202 0222 0122 1002 1012 1202 1222 1100 1100 1111"),
    # The parent's commonest class is not that of its largest branch.
    listed("44", "00 00 00 11 11 21 21"),
    listed("243", "000 011 101 110"),  # a split of zero gain, with empty branches
)
MAJORITIES = (
    listed("3", "0 1 1"),
    listed("2", "0 " * 10 + "1 1"),  # 10 is more than 2, unless counts are compared as text
    listed("13", "00 01"),
    listed("23", "00 00 00 11 12 12"),
    listed("44", "00 01 01 11 12 12 22 23 23 33 30 30"),
    listed("22", "00 00 01 10 10 11"),  # a split whose leaves all agree is still made
    # The commonest class has less than half of the rows.
    listed("44", "00 00 01 02 03 11 11 10 12 13 22 22 20 21 23 33 33 30 31 32"),
    listed("222", "000 001 010 011 100 101 110 111"),  # no gain anywhere
    listed("223", "000 000 001 011 011 012 102 102 100 111"),
)
ENTROPIES = {
    "small": (listed("1", "0"), listed("3", "1 1"), listed("2", "0 1"), listed("3", "0 2 2")),
    "many-classes": (
        listed("3", "0 1 2"),
        listed("5", "0 1 1 3 4 4 4"),
        Skeleton((12,), tuple((label % 12,) for label in range(17))),
    ),
    "repeated-rows": (grid("22", "01", "13"), LOPSIDED),
}
GAINS: dict[str, Recipe] = {
    "small": ("words", listed("12", "00"), listed("12", "00 01"), listed("22", "00 01 10"), XOR),
    "unused-values": ("words", listed("33", "00 01 22"), listed("64", "10 11 31 52 53 53")),
    "shared-values": ("shared", listed("222", "010 101"), listed("333", "001 120 121 210 012")),
    "integers": ("integers", listed("22", "00 01 11"), listed("43", "00 11 12 22 20 31")),
    "many-classes": ("words", listed("25", "00 01 02 12 13 14 14"), grid("66", "012345")),
    "repeated-rows": ("words", listed("22", "00 00 01 11"), LOPSIDED),
    "look-alikes": ("alike", grid("33", "012", "123")),
}


def _family(name: str, seed: int, style: str, *skeletons: Skeleton) -> Family:
    rng = Random(f"{seed} {name}")
    styles = STYLES * len(skeletons) if style == "mixed" else (style,) * len(skeletons)
    tables = (disguise(s, how, rng, name) for s, how in zip(skeletons, styles, strict=False))
    return Family(name, tuple(tables))


def _in_order(name: str, rng: Random, *skeletons: Skeleton) -> Family:
    return Family(name, tuple(disguise(s, "words", rng, name, keep_order=True) for s in skeletons))


def _random_grid(rng: Random, sizes: str) -> Skeleton:
    cells = range(prod(map(int, sizes[:-1])))
    classes = [rng.randrange(int(sizes[-1])) for _ in cells]
    return grid(sizes, classes, [rng.choice((1, 1, 2)) for _ in cells])


def _random_rows(rng: Random, sizes: str, count: int) -> Skeleton:
    shape = tuple(map(int, sizes))
    return Skeleton(shape, tuple(tuple(map(rng.randrange, shape)) for _ in range(count)))


def _random(seed: int, *shapes: tuple[str, int]) -> Family:
    rng = Random(seed)
    return _family("random", seed, "mixed", *(_random_rows(rng, *shape) for shape in shapes))


def for_entropy(seed: int) -> list[Family]:
    fixed = [_family(name, seed, "words", *skeletons) for name, skeletons in ENTROPIES.items()]
    alike = _family("look-alikes", seed, "alike", listed("3", "0 1 1 2"))
    return [*fixed, alike, _random(seed, ("22", 7), ("23", 11), ("24", 19))]


def for_gain(seed: int) -> list[Family]:
    fixed = [_family(name, seed, *recipe) for name, recipe in GAINS.items()]
    return [*fixed, _random(seed, ("32", 8), ("23", 11), ("44", 17))]


def for_trees(seed: int) -> list[Family]:
    """Tables on which no legal tree needs a special leaf."""
    rng = Random(seed)
    grids = (_random_grid(rng, sizes) for sizes in ("233", "2223", "2232"))
    # Names and positions stay while the contents swap, so any fixed way to break ties fails once.
    close = (
        disguise(skeleton, "words", Random(f"{seed} {pair}"), "close-gains", keep_order=True)
        for pair, one in enumerate(CLOSE)
        for skeleton in (one, one.mirrored())
    )
    any_order = [
        *(_family(name, seed, *recipe) for name, recipe in ANY_ORDER.items()),
        _in_order("long", rng, LOPSIDED, grid("12", "0", [260])),
        Family("close-gains", tuple(close)),
        _in_order("short-cuts", rng, *SHORT_CUTS)._replace(heights=True),
        _family("random", seed, "mixed", *grids),
    ]
    return [
        *(family._replace(any_order=True) for family in any_order),
        _family("ragged", seed, "mixed", *RAGGED),
        _family("deep", seed, "words", STAIRS),
    ]


def for_bonus(seed: int) -> list[Family]:
    families = (
        _family("default-leaves", seed, "mixed", *DEFAULTS),
        _family("majority-leaves", seed, "mixed", *MAJORITIES),
        _family("look-alikes", seed, "alike", listed("33", "00 01 01 10 12 12 11")),
        _random(seed, ("333", 8), ("3233", 12), ("424", 14)),
    )
    return [family._replace(needs_bonus=True) for family in families]
