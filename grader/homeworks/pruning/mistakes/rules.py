"""Mistakes in turning a tree into rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from grader.engine.results import Mistake
from grader.homeworks.pruning.answers import Rule
from grader.homeworks.pruning.checkers.rules import rules_of, surplus
from grader.homeworks.pruning.mistakes.routes import SWAPPED_SIDES
from grader.homeworks.pruning.mistakes.suspects import Suspect
from grader.homeworks.pruning.outline import Way
from grader.homeworks.pruning.questions import PruningQuestion

SPELLING = Mistake("operator-spelling", 'The operators are exactly "=", "<=" and ">".')
LOST_CONDITIONS = Mistake(
    "loses-conditions", "A rule needs every condition on the way from the root to its leaf."
)
ONE_FOR_EACH_NAME = Mistake(
    "one-condition-per-name", "A tree can cut the same number twice on the way to one leaf."
)


def _respelt(operators: dict[str, str], way: Way) -> Way:
    return tuple(one._replace(operator=operators.get(one.operator, one.operator)) for one in way)


def _last_for_each_name(way: Way) -> Way:
    return tuple({condition.name: condition for condition in way}.values())


def _gives(change: Callable[[Way], Way], question: PruningQuestion, answer: Sequence[Rule]) -> bool:
    wrong = [Rule(change(way), label) for way, label in rules_of(question.tree)]
    return len(answer) == len(wrong) and not surplus(answer, wrong)


WRONG_CONDITIONS: list[tuple[Mistake, Callable[[Way], Way]]] = [
    (SWAPPED_SIDES, partial(_respelt, {"<=": ">", ">": "<="})),
    (SPELLING, partial(_respelt, {"=": "=="})),
    (SPELLING, partial(_respelt, {"<=": "<"})),
    (SPELLING, partial(_respelt, {">": ">="})),
    (SPELLING, partial(_respelt, {"<=": "<", ">": ">="})),
    (LOST_CONDITIONS, lambda way: way[:1]),
    (LOST_CONDITIONS, lambda way: way[-1:]),
    (ONE_FOR_EACH_NAME, _last_for_each_name),
]
SUSPECTS = [Suspect(mistake, partial(_gives, change)) for mistake, change in WRONG_CONDITIONS]
