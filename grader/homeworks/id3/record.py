"""All that the engine and the staff's commands know about this homework."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader.engine.homework import Homework
from grader.homeworks.id3.flags import flag_flat_list
from grader.homeworks.id3.stand_ins import answer_for
from grader.homeworks.id3.tasks import TO_WRITE, make_tasks
from grader.rules.survey import vet

if TYPE_CHECKING:
    from grader.engine.lines.candidates import Repairs


def _repairs() -> Repairs:
    from grader.homeworks.id3.repairs import REPAIRS  # a correct file never loads the search

    return REPAIRS


HOMEWORK = Homework(
    name="id3",
    title="Decision trees with ID3",
    file="decision_tree_create.py",
    defines=("create_tree", "compute_entropy", "compute_gain", "TREE_1"),
    points={
        "accessors": 1,
        "entropy": 1,
        "gain": 1.5,
        "structure": 1.5,
        "classification": 1.5,
        "height": 1,
        "choice": 1.5,
        "style": 1,
        "bonus": 2,
    },
    tables=("food-small", "food-big", "objects", "weather", "bonus"),
    tasks=make_tasks,
    to_write=TO_WRITE,
    style_needs="structure",
    answer_for=answer_for,
    repairs=_repairs,
    flags=flag_flat_list,
    vet=vet,
)
