"""Naming misconceptions. A wrong name is worse than none, so each must fit every failing table."""

from __future__ import annotations

from collections.abc import Iterator

from grader.engine.explain.common_mistakes import Signs, from_faults, from_state
from grader.engine.results import Mistake
from grader.engine.tasks import Evidence
from grader.homeworks.pruning.mistakes import cuts, folds, measures, pruning, routes, rules
from grader.homeworks.pruning.mistakes.suspects import Suspect, confirmed
from grader.homeworks.pruning.questions import PruningQuestion

# The errors that a missing value raises, and the mistakes that wrong answers show, by task.
MISSING_SIGNS: dict[str, Signs] = {
    "classify": routes.MISSING_SIGNS,
    "best_cut": cuts.MISSING_SIGNS,
    "prune": routes.MISSING_SIGNS,
}
SUSPECTS: dict[str, list[Suspect]] = {
    "classify": routes.SUSPECTS,
    "measures": measures.SUSPECTS,
    "best_cut": cuts.SUSPECTS,
    "prune": pruning.SUSPECTS,
    "stratified_folds": folds.OF_FOLDS,
    "cross_validate": folds.OF_VALIDATION,
    "to_rules": rules.SUSPECTS,
}


def fitting(evidence: Evidence[PruningQuestion]) -> Iterator[Mistake]:
    """The mistakes that fit the evidence on one task. Later ones are looked for only if asked."""
    task = evidence.task.name
    if task == "measures":
        yield from from_faults(evidence, measures.SIGNS)
    yield from routes.from_missing_values(evidence, MISSING_SIGNS.get(task, {}))
    yield from from_faults(evidence)
    yield from routes.from_key_errors(evidence)
    yield from confirmed(SUSPECTS[task], evidence)
    if task == "best_cut":
        yield from cuts.from_experiments(evidence)
    yield from from_state(evidence)
