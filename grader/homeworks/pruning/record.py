"""All that the engine and the staff's commands know about this homework."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader.engine.homework import Homework
from grader.engine.listing import Listing
from grader.engine.marking import Marker
from grader.engine.results import Flag
from grader.homeworks.pruning.cases.named import vet
from grader.homeworks.pruning.stand_ins import answer_for
from grader.homeworks.pruning.tasks import TO_WRITE, make_tasks

if TYPE_CHECKING:
    from grader.engine.lines.repairs import Repairs
    from grader.engine.listing import Listing
    from grader.engine.tasks import Task


def _repairs(task: Task, listing: Listing) -> Repairs:
    from grader.homeworks.pruning.repairs import REPAIRS  # a correct file never loads the search

    return REPAIRS


def _no_flags(marker: Marker, listing: Listing) -> list[Flag]:
    return []


HOMEWORK = Homework(
    name="pruning",
    title="From a tree to a trusted classifier",
    file="decision_tree_prune.py",
    defines=("best_cut", "prune", "stratified_folds", "cross_validate", "measures"),
    points={
        "classify": 1.5,
        "measures": 1.5,
        "cut": 2,
        "prune": 2.5,
        "folds": 1.5,
        "style": 1,
        "bonus": 2,
    },
    tables=("degrees", "excursions"),
    tasks=make_tasks,
    to_write=TO_WRITE,
    style_needs=("classify", "measures", "cut", "prune", "folds"),
    answer_for=answer_for,
    repairs=_repairs,
    flags=_no_flags,
    vet=vet,
)
