"""Mistakes in choosing a threshold."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from grader.common.faults import Fault
from grader.engine.explain.common_mistakes import Signs, says
from grader.engine.results import Mistake
from grader.engine.tasks import Evidence
from grader.homeworks.pruning.checkers.cuts import Gap, best_gaps, gaps, is_best
from grader.homeworks.pruning.mistakes.routes import STRICT, ZERO_AS_MISSING
from grader.homeworks.pruning.mistakes.suspects import Suspect
from grader.homeworks.pruning.questions import PruningQuestion
from grader.rules.measures import TIE, entropy

UNSORTED = Mistake(
    "unsorted-values",
    "A cut lies between two values that are neighbours in size. The rows come in any order, and "
    "a set has no order.",
)
EQUAL_VALUES = Mistake(
    "cut-between-equal-values",
    "No threshold can part two rows that have the same value. Which places between the sorted "
    "rows are real cuts?",
)
EMPTY_SIDE = Mistake(
    "empty-side", "A threshold at the highest value leaves no row above it, so it is no cut."
)
STOPS_AT_ZERO = Mistake(
    "stops-at-zero-gain", "A gain of 0 can be the greatest. None is only for when there is no cut."
)
LOWEST_GAIN = Mistake(
    "lowest-gain",
    "You take the cut of least gain. Is it the wrong end of the ranking, or is a sign wrong?",
)
UNWEIGHTED = Mistake("unweighted", "The entropy of each side counts in proportion to its rows.")
MISSING_SIGNS: Signs = {
    Mistake(
        "keeps-missing", "Rows whose value is None must be left out before anything is compared."
    ): says(r"(not supported between|unsupported operand).*NoneType")
}


def _values(question: PruningQuestion) -> list[Any]:
    column = question.table.position(question.name)
    return [row[column] for row in question.table.rows]


def _is_the_upper_value(question: PruningQuestion, answer: float | None) -> bool:
    ends = [gap.end for gap in best_gaps(question.table, question.name)]
    return answer in ends if ends else answer is None


def _ignores_zeros(question: PruningQuestion, answer: float | None) -> bool:
    pairs = zip(question.table.rows, _values(question), strict=True)
    rows = tuple(row for row, value in pairs if value != 0)
    return is_best(answer, question.table._replace(rows=rows), question.name)


def _is_best_by(
    score: Callable[[Gap], float], question: PruningQuestion, answer: float | None
) -> bool:
    found = gaps(question.table, question.name)
    if not found:
        return answer is None
    top = max(map(score, found))
    return any(gap.holds(answer) for gap in found if score(gap) >= top - TIE)


def _is_none_at_zero_gain(question: PruningQuestion, answer: float | None) -> bool:
    return answer is None and all(gap.gain < TIE for gap in gaps(question.table, question.name))


def _is_the_highest_at_zero_gain(question: PruningQuestion, answer: float | None) -> bool:
    known = [value for value in _values(question) if value is not None]
    has_no_gain = all(gap.gain < TIE for gap in gaps(question.table, question.name))
    return has_no_gain and answer is not None and answer == max(known, default=None)


def _is_a_repeated_value(question: PruningQuestion, answer: float | None) -> bool:
    return answer is not None and _values(question).count(answer) > 1


SUSPECTS = [
    Suspect(STRICT, _is_the_upper_value),
    Suspect(ZERO_AS_MISSING, _ignores_zeros),
    Suspect(LOWEST_GAIN, partial(_is_best_by, lambda gap: -gap.gain)),
    Suspect(UNWEIGHTED, partial(_is_best_by, lambda gap: -entropy(gap.low) - entropy(gap.high))),
    Suspect(STOPS_AT_ZERO, _is_none_at_zero_gain, wrong_answers_only=True),
]


def from_experiments(evidence: Evidence[PruningQuestion]) -> Iterator[Mistake]:
    """The mistakes whose failures all go away when the tables are changed to suit them."""
    failing = evidence.failing

    def passes_with(change: Callable[[PruningQuestion], PruningQuestion]) -> bool:
        if evidence.cure and isinstance(evidence.cure.candidate.site.node, ast.Constant):
            return False  # such as a wide tolerance, which almost any change may hide
        return not any(evidence.attempt.ask(change(one.question)).problems for one in failing)

    if any(isinstance(trial.answer, Fault) for trial in failing):
        return
    if passes_with(_in_rising_order) or _is_cured_by_sorting(evidence):
        yield UNSORTED
    is_repeated = all(_is_a_repeated_value(one.question, one.answer) for one in failing)
    if is_repeated and passes_with(_with_ties_broken):
        yield EQUAL_VALUES
    if all(_is_the_highest_at_zero_gain(one.question, one.answer) for one in failing):
        yield EMPTY_SIDE


def _is_cured_by_sorting(evidence: Evidence[PruningQuestion]) -> bool:
    """The order of a set does not follow that of the rows, so only the cure can show this."""
    if evidence.cure is None:
        return False
    candidate = evidence.cure.candidate
    was_sorted = any(getattr(node, "id", "") == "sorted" for node in ast.walk(candidate.site.node))
    return "sorted" in candidate.words and not was_sorted


def _in_rising_order(question: PruningQuestion) -> PruningQuestion:
    column = question.table.position(question.name)
    rows: list[Any] = list(question.table.rows)
    rows.sort(key=lambda row: row[column] or 0)
    return question._replace(table=question.table._replace(rows=tuple(rows)))


def _with_ties_broken(question: PruningQuestion) -> PruningQuestion:
    """Each further copy of a value is a little higher than the one before."""
    column, copies, rows = question.table.position(question.name), Counter[float](), []
    for row, value in zip(question.table.rows, _values(question), strict=True):
        copies[value] += 1
        moved = None if value is None else value + (copies[value] - 1) / 1024
        rows.append((*row[:column], moved, *row[column + 1 :]))
    return question._replace(table=question.table._replace(rows=tuple(rows)))
