"""The generated checks of the tasks that are given only rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from grader.engine.questions import Family
from grader.homeworks.pruning.cases.world import World
from grader.homeworks.pruning.questions import Function, PruningQuestion
from grader.rules.tables import Row, Value

Families = Iterator[Family[PruningQuestion]]

LETTERS = "abcdefghij"  # stand for the classes, in order

# A table is each value with the classes of its rows, one letter for a row.
CUTS: dict[str, Sequence[dict[Value, str]]] = {
    "ends": (
        {1: "a", 2: "b"},
        {1: "b", 2: "a", 3: "a", 4: "a", 5: "a"},
        {1: "a", 2: "a", 3: "a", 4: "a", 5: "b"},
        {1: "a", 2: "a", 3: "a", 4: "b", 5: "b", 6: "b"},
    ),
    "no-cut": ({4: "a"}, {4: "ab"}, {None: "ab"}, {4: "a", None: "b"}, {0: "a", 4: "b", None: "a"}),
    "zero-gain": (
        {1: "a", 2: "a"},
        {1: "ab", 2: "ab"},
        {1: "ab", 2: "aabb", 3: "ab"},
        {1: "abc", 2: "abc" * 4},
    ),
    "equal-values": (
        {1: "a", 2: "aabb"},
        {1: "aabb", 2: "b"},
        {1: "b", 2: "a", 3: "aaabbb"},
        {1: "aaa", 2: "aab", 3: "bbbbb"},
        {1: "aaa", 2: "abbbb", 3: "bb"},
        {1: "aaaaa", 2: "b", 3: "a"},
        {1: "a", 2: "b", 3: "aaaaa"},
        {1: "a", 2: "bbbb", 3: "aaaa"},
        {1: "aaaa", 2: "bbbb", 3: "a"},
    ),
    "zeros": (
        {-2: "a", 0: "a", 1: "b"},
        {-1: "a", 0: "b", 5: "b"},
        {-1: "a", 1: "b", 2: "b"},
        {-3: "a", -1: "bb", 0: "aaaa", 2: "a", 3: "b"},
    ),
    "missing": (
        {1: "a", 2: "b", 3: "aa", None: "bbbbb"},
        {1: "aa", 2: "b", 3: "a", None: "bbbbb"},
        {-2: "aa", -1: "b", 1: "a", None: "aaaaa"},
        {1: "a", 2: "b", 3: "aa", None: "aaaaa"},
    ),
    "sizes-of-numbers": (
        {9: "a", 10: "a", 25: "b", 100: "b"},
        {0.25: "a", 0.5: "a", 0.75: "b", 0.875: "b"},
        {1.0000001: "a", 1.0000002: "a", 1.0000003: "b", 7: "b"},
        {-5e9: "a", -4e9: "b", 3e9: "b"},
        {-5e9: "a", 3e9: "a", 4e9: "b"},
    ),
    # Gini, the error rate, the gain ratio, unweighted parts and rounded gains all cut elsewhere.
    "close-calls": (
        {1: "abb", 2: "ac", 3: "b"},
        {1: "bc", 2: "abb", 3: "a"},
        {1: "b", 2: "ab", 3: "aa"},
        {1: "aabb", 2: "aaa", 3: "abbb", 4: "abc"},
        {1: "abc", 2: "abbb", 3: "aaa", 4: "aabb"},
        {1: "a", 2: "bb", 3: "aab", 4: "aaab", 5: "ab"},
        {1: "aa", 2: "bb", 3: "cccc", 4: "d"},
        {1: "a", 2: "b", 3: "c", 4: "dddd"},
    ),
    "many-classes": (dict(enumerate("abcd")), dict(enumerate(LETTERS))),
    "long": ({value: "aaab" if value < 11 else "abb" for value in range(14)},),
}

# A table is the classes of its rows in order, with its number of folds.
FOLDS: dict[str, Sequence[tuple[str, int]]] = {
    "even": (("aabb", 2), ("abababab", 2), ("abcabcabc", 3), ("aaaabbbbaaaabbbb", 4)),
    "remainders": (("aab", 2), ("aaabbbccc", 2), ("aaaabbbbcccc", 3), ("aabbbbbcacbbccaabcd", 5)),
    "rare-classes": (
        ("abcd", 2),
        ("abaacaadaa", 3),
        ("bacadaaabaaaca", 4),
        ("aaaaa", 3),
        ("abaa", 3),  # it is uneven if one class is dealt in two goes
    ),
    "one-row-each": (("ab", 2), ("aabab", 5), ("abacabcabaab", 12), ("abbabca", 6)),
    "repeated-rows": (("aaaa", 2), ("aaaabb", 2), ("aaaaabbbbab", 3), ("aaabab", 6)),
}


def for_cut(seed: int) -> Families:
    """Each table has its rows out of order, and a second number that says the opposite."""
    for name, tables in CUTS.items():
        world = World(name, seed, classes=len(LETTERS) if name == "many-classes" else 4)
        yield Family(name, [_cut(world, letters) for letters in tables])
    # The other tables' numbers are fixed, so their answers could be learnt by heart.
    # A multiple of 64 leaves the order of a set of these as it is.
    world, start = World("mixed", seed, classes=4), 64 * Random(seed).randrange(1, 500)
    drawn: list[dict[Value, str]] = [
        {start + 2 * step: "".join(world.random.choices("abc", k=2)) for step in range(size)}
        for size in (4, 6)
    ]
    yield Family("mixed", [_cut(world, letters) for letters in drawn])


def _cut(world: World, letters: dict[Value, str]) -> PruningQuestion:
    rows: list[Row] = []
    for place, (value, classes) in enumerate(letters.items()):
        other = -place if place else None
        rows += [(other, value, _label(world, letter)) for letter in classes]
    world.random.shuffle(rows)
    return PruningQuestion("best_cut", world.table(rows, [2, 3]), name=world.names[3])


def _label(world: World, letter: str) -> str:
    return world.labels[LETTERS.index(letter)]


def for_folds(function: Function, seed: int) -> Families:
    """The same tables serve stratified_folds and cross_validate."""
    for name, tables in FOLDS.items():
        world = World(name, seed, classes=4)
        questions = [_folds(function, world, letters, k) for letters, k in tables]
        yield Family(f"{function}-{name}", questions)
    world = World("mixed", seed, classes=4)
    letters = "".join(world.random.choices("aabc", k=23))
    yield Family(f"{function}-mixed", [_folds(function, world, letters, 4)])


def _folds(function: Function, world: World, letters: str, k: int) -> PruningQuestion:
    """The first attribute, which `learn` tests, tends to go with the class."""
    values: list[Value] = [*world.attributes[1].values, None]
    rows: list[Row] = []
    for place, letter in enumerate(letters):
        usual = values[LETTERS.index(letter)]
        if world.family == "repeated-rows":
            rows.append((usual if place < 8 else None, 0.5, _label(world, letter)))
        else:
            value = world.random.choice([usual, usual, *values])
            rows.append((value, place or None, _label(world, letter)))
    return PruningQuestion(function, world.table(rows, [1, 2]), name=world.names[1], k=k)
