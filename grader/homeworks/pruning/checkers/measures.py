"""The four measures, from how often each class was taken for each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from grader.homeworks.pruning.checkers.routes import routes
from grader.homeworks.pruning.outline import Outline
from grader.rules.measures import TOLERANCE
from grader.rules.tables import Table, Value

Confusion = Counter[tuple[Value, str]]  # rows, by their own class and the one that they are given
Fraction = tuple[int, int]


class Outcomes(NamedTuple):
    """Rows, with one class set against the rest."""

    true_positives: int
    false_positives: int
    true_negatives: int
    false_negatives: int


def confusion_of(tree: Outline, table: Table) -> Confusion:
    """How the tree does on the table's rows."""
    given = [route[-1].node.label for route in routes(tree, table)]
    return Counter(zip([row[-1] for row in table.rows], given, strict=True))


def outcomes(confusion: Confusion, positive: Value) -> Outcomes:
    """The counts for this positive class."""
    cells = Counter[tuple[bool, bool]]()
    for (actual, given), rows in confusion.items():
        cells[actual == positive, given == positive] += rows
    return Outcomes(cells[True, True], cells[False, True], cells[False, False], cells[True, False])


def fractions(confusion: Confusion, positive: Value) -> list[Fraction]:
    """The numerator and denominator of each measure, in the order of MEASURES."""
    exact = sum(rows for (actual, given), rows in confusion.items() if actual == given)
    tp, fp, tn, fn = outcomes(confusion, positive)
    return [(exact, confusion.total()), (tp, tp + fn), (tn, tn + fp), (tp, tp + fp)]


def quotients(parts: Sequence[Fraction]) -> list[float | None]:
    """The value of each fraction that has one."""
    return [above / below if below else None for above, below in parts]


def is_close(given: float | None, right: float | None) -> bool:
    """Whether both are None, or both are the same number within the tolerance."""
    if given is None or right is None:
        return given is right
    return abs(given - right) <= TOLERANCE
