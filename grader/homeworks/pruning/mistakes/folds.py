"""Mistakes in making folds, and in cross-validating with them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import Literal

from grader.engine.results import Mistake
from grader.homeworks.pruning.answers import Positions, Validation
from grader.homeworks.pruning.checkers import folds
from grader.homeworks.pruning.checkers.folds import Fold
from grader.homeworks.pruning.checkers.measures import is_close
from grader.homeworks.pruning.mistakes.suspects import Suspect
from grader.homeworks.pruning.questions import PruningQuestion

SLICES = Mistake(
    "folds-by-slicing",
    "Your folds follow the places of the rows, so a class can end up in few of them. How would you "
    "sort and deal cards so that each player gets a fair share of each suit?",
)
REMAINDER = Mistake(
    "drops-remainder", "When k does not divide the rows, those that are left over need a fold too."
)
RESTARTS = Mistake(
    "restarts-each-class",
    "Each class is spread evenly, but its extra rows always go to the same folds. Where should the "
    "next class start?",
)
IGNORES_CLASSES = Mistake(
    "not-stratified", "The sizes are right, but each class must be spread evenly too."
)
LOSES_COPIES = Mistake(
    "ignores-repeats",
    "Rows may be equal, and each copy counts. A set, `in` or `!=` takes all copies for one row.",
)
ON_TRAINING_ROWS = Mistake(
    "tests-on-training-rows",
    "A tree looks better than it is on the rows that it learnt from. Which rows has it not seen?",
)
MEAN_OF_FOLDS = Mistake(
    "mean-of-folds",
    "Folds can differ in size, so the mean of their accuracies is not the share of all the rows.",
)
TRAINS_ON_THE_FOLD = Mistake("trains-on-the-fold", "learn takes the rows outside the fold.")
ERROR_RATE = Mistake("error-rate", "You give the share of the rows that get a wrong class.")


def _parts(question: PruningQuestion, answer: Sequence[Positions]) -> list[Fold]:
    return [folds.rows_at(question.table, positions) for positions in answer]


def _breach_kind(question: PruningQuestion, answer: Sequence[Positions]) -> str:
    breach = folds.breach(_parts(question, answer), question.table, question.k)
    return breach.kind if breach else ""


def _are_slices(question: PruningQuestion, answer: Sequence[Positions]) -> bool:
    """Runs or strides of the rows as they came, or runs of the rows in order of their classes."""
    rows, k = question.table.rows, question.k
    joined = [rows[position] for fold in answer for position in fold]
    by_class = sorted(rows, key=lambda row: str(row[-1]))
    strides = [row for start in range(k) for row in rows[start::k]]
    return bool(joined) and any(
        joined == list(one[: len(joined)]) for one in (rows, by_class, strides)
    )


def _breaks_the_classes(question: PruningQuestion, answer: Sequence[Positions]) -> bool:
    return _breach_kind(question, answer) == "classes"


def _drops_a_remainder(question: PruningQuestion, answer: Sequence[Positions]) -> bool:
    """That of all the rows, or that of each class."""
    rows, k = question.table.rows, question.k
    each = sum(size // k for size in Counter(row[-1] for row in rows).values())
    return any([len(fold) for fold in answer] == [size] * k for size in (len(rows) // k, each))


def _loses_rows(question: PruningQuestion, answer: Sequence[Positions]) -> bool:
    return _breach_kind(question, answer) == "lost-rows"


def _breaks_only_the_sizes(question: PruningQuestion, answer: Sequence[Positions]) -> bool:
    parts = _parts(question, answer)
    for label in question.table.class_attr.values:
        sizes = [folds.class_size(part, label) for part in parts]
        if sizes and max(sizes) - min(sizes) > 1:
            return False
    return _breach_kind(question, answer) == "sizes"


def _has_repeats(question: PruningQuestion, answer: object) -> bool:
    return len(set(question.table.rows)) < len(question.table.rows)


def _loses_copies(question: PruningQuestion, answer: Sequence[Positions]) -> bool:
    held = sum(_parts(question, answer), Fold())
    return _has_repeats(question, answer) and held.keys() == set(question.table.rows)


OF_FOLDS = [
    Suspect(REMAINDER, _drops_a_remainder, shown_by=_loses_rows),
    Suspect(LOSES_COPIES, _loses_copies, wrong_answers_only=True, shown_by=_loses_rows),
    Suspect(RESTARTS, _breaks_only_the_sizes, wrong_answers_only=True),
    Suspect(SLICES, _are_slices, shown_by=_breaks_the_classes),
    Suspect(IGNORES_CLASSES, _breaks_the_classes, wrong_answers_only=True),
]

Tested = Literal["fold", "training", "all"]  # the rows on which each fold's tree is tried
SEEN_ROWS: tuple[Tested, ...] = ("training", "all")
Scores = list[tuple[int, int]]  # for each tree, its hits and the rows that it was tried on


def _pooled(scores: Scores, rows: int) -> float:
    return _over_all_rows(scores, sum(tried for _, tried in scores))


def _mean(scores: Scores, rows: int) -> float:
    return fmean(hits / tried for hits, tried in scores)


def _mean_by_size_of_fold(scores: Scores, rows: int) -> float:
    """For trees that were tried on their training rows, which are all but the fold."""
    return sum(hits / tried * (rows - tried) for hits, tried in scores) / rows


def _over_all_rows(scores: Scores, rows: int) -> float:
    return sum(hits for hits, _ in scores) / rows


def _missed(scores: Scores, rows: int) -> float:
    return sum(tried - hits for hits, tried in scores) / rows


def _not_missed(scores: Scores, rows: int) -> float:
    return 1 - _missed(scores, rows)


def _scores(question: PruningQuestion, parts: list[Fold], tested: Tested) -> Scores:
    rows, column = Counter(question.table.rows), question.table.position(question.name)
    scores = []
    for fold in parts:
        chosen = {"fold": fold, "training": rows - fold, "all": rows}[tested]
        scores.append((folds.hits(rows - fold, chosen, column), chosen.total()))
    return scores


def _gives(
    tested: Tested,
    share: Callable[[Scores, int], float],
    question: PruningQuestion,
    answer: Validation,
) -> bool:
    rows = len(question.table.rows)
    return any(
        is_close(answer.share, share(_scores(question, parts, tested), rows))
        for parts in folds.legal_readings(answer.trainings, question.table, question.k)
    )


def _learns_from_all_rows(question: PruningQuestion, answer: Validation) -> bool:
    return _parts(question, answer.trainings) == [Counter(question.table.rows)]


def _learns_from_the_fold(question: PruningQuestion, answer: Validation) -> bool:
    held = sum(_parts(question, answer.trainings), Fold())
    return _has_repeats(question, answer) or held == Counter(question.table.rows)


def _learns_from_no_copy(question: PruningQuestion, answer: Validation) -> bool:
    rows = Counter(question.table.rows)
    given = _parts(question, answer.trainings)
    is_all_or_none = all(part[row] == rows[row] for part in given for row in part)
    return _has_repeats(question, answer) and is_all_or_none


def _has_illegal_folds(question: PruningQuestion, answer: Validation) -> bool:
    return not any(folds.legal_readings(answer.trainings, question.table, question.k))


OF_VALIDATION = [
    Suspect(MEAN_OF_FOLDS, partial(_gives, "fold", _mean)),
    Suspect(ERROR_RATE, partial(_gives, "fold", _missed)),
    Suspect(ON_TRAINING_ROWS, _learns_from_all_rows),
    *(
        Suspect(ON_TRAINING_ROWS, partial(_gives, tested, share))
        for tested in SEEN_ROWS
        for share in (_pooled, _mean, _over_all_rows, _not_missed)
    ),
    Suspect(ON_TRAINING_ROWS, partial(_gives, "training", _mean_by_size_of_fold)),
    Suspect(LOSES_COPIES, _learns_from_no_copy, wrong_answers_only=True),
    Suspect(TRAINS_ON_THE_FOLD, _learns_from_the_fold, shown_by=_has_illegal_folds),
]
