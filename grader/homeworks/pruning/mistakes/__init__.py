"""Naming misconceptions. A wrong name is worse than none, so each must fit every failing table."""

from __future__ import annotations

from collections.abc import Iterator

from grader.engine.explain.common_mistakes import Signs, from_faults, from_state
from grader.engine.results import Mistake
from grader.engine.tasks import Evidence
from grader.homeworks.pruning.mistakes import cuts, folds, measures, pruning, routes, rules
from grader.homeworks.pruning.mistakes.suspects import Suspect, confirmed
from grader.homeworks.pruning.questions import PruningQuestion

# For each task: the errors that give a mistake away, and the mistakes that wrong answers show.
KNOWN: dict[str, tuple[Signs, list[Suspect]]] = {
    "classify": (routes.SIGNS, routes.SUSPECTS),
    "measures": (measures.SIGNS, measures.SUSPECTS),
    "best_cut": (cuts.SIGNS, cuts.SUSPECTS),
    "prune": (routes.SIGNS, pruning.SUSPECTS),
    "stratified_folds": ({}, folds.OF_FOLDS),
    "cross_validate": ({}, folds.OF_VALIDATION),
    "to_rules": ({}, rules.SUSPECTS),
}


def fitting(evidence: Evidence[PruningQuestion]) -> Iterator[Mistake]:
    """The mistakes that fit the evidence on one task. Later ones are looked for only if asked."""
    signs, suspects = KNOWN[evidence.task.name]
    yield from from_faults(evidence, signs)
    yield from from_faults(evidence)
    yield from routes.from_key_errors(evidence)
    yield from confirmed(suspects, evidence)
    if evidence.task.name == "best_cut":
        yield from cuts.from_experiments(evidence)
    yield from from_state(evidence)
