"""Mistakes in sending a row down a tree, which classify and prune can both make."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Literal

from grader.engine.explain.common_mistakes import Signs, from_faults, says
from grader.engine.results import Mistake
from grader.engine.tasks import Evidence
from grader.homeworks.pruning.checkers.routes import Meets, meets, routes
from grader.homeworks.pruning.mistakes.suspects import Suspect
from grader.homeworks.pruning.outline import Condition
from grader.homeworks.pruning.questions import PruningQuestion
from grader.rules.tables import Value

STRICT = Mistake(
    "strict-comparison", "Which side does a value go to when it is exactly on the threshold?"
)
ZERO_AS_MISSING = Mistake(
    "zero-as-missing",
    "Python takes 0 for false, just as it does None. Only None means that a value is missing.",
)
SWAPPED_SIDES = Mistake("swapped-sides", "Which of `low` and `high` is for the smaller values?")
MISSING_GOES_DOWN = Mistake(
    "missing-goes-down", "A row whose value is missing stops at the node. It takes no branch."
)
ROOT_MAJORITY = Mistake(
    "root-majority", "Each node has a majority of its own. At which node does the example stop?"
)
COMPARES_NONE = Mistake(
    "compares-missing", "A missing value is None, which is neither below nor above a number."
)
NO_BRANCH = Mistake(
    "no-branch", "A Split may have no branch for a row's value. What becomes of that row?"
)
MISSING_SIGNS: Signs = {COMPARES_NONE: says(r"not supported between .*NoneType")}


def from_missing_values(evidence: Evidence[PruningQuestion], signs: Signs) -> Iterator[Mistake]:
    """A None can also be the student's own, so each failing table must have a missing value."""
    if all(any(None in row for row in trial.table.rows) for trial in evidence.failing):
        yield from from_faults(evidence, signs)


def from_key_errors(evidence: Evidence[PruningQuestion]) -> Iterator[Mistake]:
    """Whether each failure is a KeyError for a value at which some row stops."""
    for trial in evidence.failing:
        fault, table = trial.problems[0].fault, trial.table
        last_nodes = [route[-1].node for route in routes(trial.question.tree, table)]
        values = [
            repr(row[table.position(node.name)])
            for row, node in zip(table.rows, last_nodes, strict=True)
            if node.name
        ]
        if not (fault and fault.error == "KeyError" and fault.detail in values):
            return
    yield NO_BRANCH


def _threshold_goes(sides: tuple[str, ...], value: Value, condition: Condition) -> bool:
    if condition.operator != "=" and value == condition.value:
        return condition.operator in sides
    return meets(value, condition)


def _without_zero(value: Value, condition: Condition) -> bool:
    return bool(value) and meets(value, condition)


def _swapped(value: Value, condition: Condition) -> bool:
    other = {"<=": ">", ">": "<=", "=": "="}[condition.operator]
    return meets(value, condition._replace(operator=other))


def _missing_goes(side: str, value: Value, condition: Condition) -> bool:
    return condition.operator == side if value is None else meets(value, condition)


def only_at(
    nodes: Literal["cuts", "splits"], wrong: Meets, value: Value, condition: Condition
) -> bool:
    """A mistake that is made at one kind of node, and not at the other."""
    is_affected = (condition.operator == "=") == (nodes == "splits")
    return wrong(value, condition) if is_affected else meets(value, condition)


WRONG_ROUTES: list[tuple[Mistake, Meets]] = [
    (STRICT, partial(_threshold_goes, (">",))),
    (STRICT, partial(_threshold_goes, ())),
    (STRICT, partial(_threshold_goes, ("<=", ">"))),
    (ZERO_AS_MISSING, _without_zero),
    (ZERO_AS_MISSING, partial(only_at, "cuts", _without_zero)),
    (ZERO_AS_MISSING, partial(only_at, "splits", _without_zero)),
    (SWAPPED_SIDES, _swapped),
    (MISSING_GOES_DOWN, partial(_missing_goes, "<=")),
    (MISSING_GOES_DOWN, partial(_missing_goes, ">")),
]


def _by_route(wrong: Meets, question: PruningQuestion, answer: str) -> bool:
    [route] = routes(question.tree, question.table, wrong)
    return answer == route[-1].node.label


def _falls_back_on_the_root(question: PruningQuestion, answer: str) -> bool:
    [[*_, (_, node)]] = routes(question.tree, question.table)
    return answer == (question.tree.label if node.name else node.label)


SUSPECTS = [
    *(Suspect(mistake, partial(_by_route, wrong)) for mistake, wrong in WRONG_ROUTES),
    Suspect(ROOT_MAJORITY, _falls_back_on_the_root),
]
