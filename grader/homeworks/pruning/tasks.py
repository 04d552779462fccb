"""The tasks, and the questions that each is tried on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from grader.engine.questions import Family
from grader.engine.results import BONUS, Mistake
from grader.engine.tasks import Evidence, Task
from grader.homeworks.pruning.cases import named, rows, trees
from grader.homeworks.pruning.questions import Function, PruningQuestion

if TYPE_CHECKING:
    from grader.engine.rubric import Rubric

STUB = "This is {}: the starter has its contract and an example."
TO_WRITE = {
    "classify": STUB.format("task 1"),
    "measures": STUB.format("task 2"),
    "best_cut": STUB.format("task 3"),
    "prune": STUB.format("task 4"),
    "stratified_folds": STUB.format("task 5a"),
    "cross_validate": STUB.format("task 5b"),
    "to_rules": STUB.format("the bonus"),
}


def make_tasks(rubric: Rubric, seed: int) -> list[Task]:
    """Each task, on the rubric's named tables and then on those that the seed gives."""
    asked = {table.name: list(named.questions_on(table)) for table in rubric.public}
    for table in rubric.staff:
        asked[table.name] = [one._replace(secret=True) for one in named.questions_on(table)]

    def task(
        function: Function, group: str, generated: Iterable[Family[PruningQuestion]], *earlier: str
    ) -> Task:
        own = list(generated)
        taken = {family.name for family in own}
        prefix = f"{function}-" if group == "folds" else ""  # two tasks share that group
        families = []
        for table, questions in asked.items():
            name = f"{prefix}table-{table}" if prefix + table in taken else prefix + table
            if wanted := [one for one in questions if one.function == function]:
                families.append(Family(name, wanted))
        return Task(function, function, (group,), (*families, *own), _mistakes, builds_on=earlier)

    return [
        task("classify", "classify", trees.for_classify(seed)),
        task("measures", "measures", trees.for_measures(seed), "classify"),
        task("best_cut", "cut", rows.for_cut(seed)),
        task("prune", "prune", trees.for_prune(seed), "classify", "measures"),
        task("stratified_folds", "folds", rows.for_folds("stratified_folds", seed)),
        task(
            "cross_validate",
            "folds",
            rows.for_folds("cross_validate", seed),
            "classify",
            "measures",
            "stratified_folds",
        ),
        task("to_rules", BONUS, trees.for_rules(seed), "classify"),
    ]


def _mistakes(evidence: Evidence[PruningQuestion]) -> Iterable[Mistake]:
    from grader.homeworks.pruning.mistakes import fitting  # a correct file never loads them

    return fitting(evidence)
