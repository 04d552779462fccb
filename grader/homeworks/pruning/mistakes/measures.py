"""Mistakes in the four measures."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from grader.engine.explain.common_mistakes import Signs
from grader.engine.results import Mistake
from grader.homeworks.pruning.checkers.measures import is_close, quotients
from grader.homeworks.pruning.mistakes.suspects import Suspect
from grader.homeworks.pruning.questions import PruningQuestion

Measures = Sequence[float | None]

SIGNS: Signs = {
    Mistake(
        "division-by-zero",
        "A table may have no positive row or no negative one, and a tree may call no row positive. "
        "What is a measure whose denominator is 0?",
    ): lambda fault, _: fault.error == "ZeroDivisionError"
}


def _in_order(order: tuple[int, ...], question: PruningQuestion) -> Measures:
    right = quotients(question.fractions())
    return [right[at] for at in order]


def _zero_for_none(question: PruningQuestion) -> Measures:
    return [measure or 0 for measure in quotients(question.fractions())]


def _none_for_zero(question: PruningQuestion) -> Measures:
    return [measure or None for measure in quotients(question.fractions())]


def _accuracy_of_two_classes(question: PruningQuestion) -> Measures:
    (_, rows), sensitivity, specificity, precision = question.fractions()
    return quotients([(sensitivity[0] + specificity[0], rows), sensitivity, specificity, precision])


def _negatives_must_be_exact(question: PruningQuestion) -> Measures:
    accuracy, sensitivity, (_, negatives), precision = question.fractions()
    return quotients([accuracy, sensitivity, (accuracy[0] - sensitivity[0], negatives), precision])


def _percentages(question: PruningQuestion) -> Measures:
    return quotients([(100 * above, below) for above, below in question.fractions()])


WRONG_MEASURES: dict[Mistake, Callable[[PruningQuestion], Measures]] = {
    Mistake(
        "sensitivity-precision-swapped",
        "Both count the true positives. One is a share of the rows that are positive, and the "
        "other of the rows that the tree calls positive.",
    ): partial(_in_order, (0, 3, 2, 1)),
    Mistake(
        "sensitivity-specificity-swapped",
        "One of them is about the positive rows, and the other about all the rest.",
    ): partial(_in_order, (0, 2, 1, 3)),
    Mistake(
        "zero-for-none",
        "A measure of 0 says that the tree always fails. With no rows to count, "
        "there is no measure at all.",
    ): _zero_for_none,
    Mistake(
        "none-for-zero", "A measure can be 0. It is None only when its denominator is 0."
    ): _none_for_zero,
    Mistake(
        "two-class-accuracy",
        "With three classes, a true negative can still have the wrong class. Does it count?",
    ): _accuracy_of_two_classes,
    Mistake(
        "exact-negatives",
        "A negative row that gets another negative class is still a true negative.",
    ): _negatives_must_be_exact,
    Mistake("percentages", "Each measure is a share, from 0 to 1."): _percentages,
}


def _gives(
    wrong: Callable[[PruningQuestion], Measures], question: PruningQuestion, answer: Measures
) -> bool:
    return all(map(is_close, answer, wrong(question)))


SUSPECTS = [Suspect(mistake, partial(_gives, wrong)) for mistake, wrong in WRONG_MEASURES.items()]
