"""The contract of folds, and whether a cross-validation kept to it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations_with_replacement
from typing import Literal, NamedTuple

from grader.homeworks.pruning.answers import Positions
from grader.kit.trees import commonest_classes
from grader.rules.tables import Row, Table, Value

Fold = Counter[Row]  # rows may repeat


class Breach(NamedTuple):
    """The first way in which some folds break the contract."""

    kind: Literal["number", "lost-rows", "extra-rows", "sizes", "classes"]
    label: Value = None  # the class that is spread unevenly


def rows_at(table: Table, positions: Positions) -> Fold:
    """The rows that an answer stands for."""
    return Counter(table.rows[position] for position in positions)


def class_size(fold: Fold, label: Value) -> int:
    """How many of its rows have this class."""
    return sum(copies for row, copies in fold.items() if row[-1] == label)


def breach(folds: Sequence[Fold], table: Table, k: int) -> Breach | None:
    """None if the folds are legal."""
    held, rows = Fold(), Counter(table.rows)
    for fold in folds:
        held.update(fold)
    if len(folds) != k:
        return Breach("number")
    if held != rows:
        return Breach("lost-rows" if rows - held else "extra-rows")
    if _is_uneven([fold.total() for fold in folds]):
        return Breach("sizes")
    for label in table.class_attr.values:
        if _is_uneven([class_size(fold, label) for fold in folds]):
            return Breach("classes", label)
    return None


def _is_uneven(sizes: list[int]) -> bool:
    return max(sizes) - min(sizes) > 1


def held_out(trainings: Sequence[Positions], table: Table) -> list[Fold]:
    """The rows that each set of training rows leaves out."""
    return [Counter(table.rows) - rows_at(table, training) for training in trainings]


def legal_readings(trainings: Sequence[Positions], table: Table, k: int) -> Iterator[list[Fold]]:
    """The legal folds of which these are the complements.

    Calling `learn` twice on the same rows is harmless, so those count once. Where rows repeat,
    two folds can be equal, and then one set of training rows stands for both.
    """
    rows = Counter(table.rows)
    if len(trainings) > k or any(rows_at(table, training) - rows for training in trainings):
        return
    folds = held_out(trainings, table)
    can_repeat = [fold for fold in folds if fold + fold <= rows]
    for repeated in combinations_with_replacement(can_repeat, k - len(folds)):
        if not breach([*folds, *repeated], table, k):
            yield [*folds, *repeated]


def hits(training: Fold, tested: Fold, column: int) -> int:
    """How many tested rows get their class from the tree that the grader's `learn` makes."""
    labels, majority = commonest_classes((row[column], row[-1]) for row in training.elements())
    return sum(labels.get(row[column], majority) == row[-1] for row in tested.elements())


def hits_by_fold(folds: Sequence[Fold], table: Table, name: str) -> list[int]:
    """For each fold, when `learn` is given the other rows and tests the attribute `name`."""
    return [hits(Counter(table.rows) - fold, fold, table.position(name)) for fold in folds]


def fold_numbers(labels: Sequence[Value], k: int) -> list[int]:
    """A legal fold for each row, for the stand-in."""
    sizes = Counter(labels)
    # Each class starts where the one before it ends.
    turn = dict(zip(sizes, accumulate(sizes.values(), initial=0), strict=False))
    numbers = []
    for label in labels:
        numbers.append(turn[label] % k)
        turn[label] += 1
    return numbers
