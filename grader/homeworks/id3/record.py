"""All that the engine and the staff's commands know about this homework."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, partial
from typing import TYPE_CHECKING

from grader.engine.homework import Homework
from grader.engine.listing import Listing
from grader.engine.marking import Marker
from grader.homeworks.id3.flags import flag_flat_list
from grader.homeworks.id3.stand_ins import answer_for
from grader.homeworks.id3.tasks import make_tasks, to_write
from grader.homeworks.id3.variants import GAIN, VARIANTS, Variant
from grader.rules.survey import vet
from grader.rules.tables import Table

if TYPE_CHECKING:
    from grader.engine.lines.repairs import Repairs
    from grader.engine.tasks import Task

POINTS = {
    "accessors": 1,
    "entropy": 1,
    "gain": 1.5,
    "structure": 1.5,
    "classification": 1.5,
    "height": 1,
    "choice": 1.5,
    "style": 1,
    "bonus": 2,
}


def _repairs(variant: Variant, task: Task, listing: Listing) -> Repairs:
    from grader.homeworks.id3.repairs import repairs  # a correct file never loads the search

    return repairs(variant, task, listing)


def _notes(variant: Variant, marker: Marker, listing: Listing) -> Iterable[str]:
    from grader.homeworks.id3.other_variant import note_other_variant  # nor this

    return note_other_variant(variant, marker, listing)


def _vet(variant: Variant, table: Table) -> str | None:
    if not table.is_categorical:
        return "it has a numeric column or a missing value, which ID3 does not take"
    reason = vet(table, variant.criterion)
    return f'under the criterion "{variant.name}", {reason}' if reason else None


@cache
def for_task(criterion: str) -> Homework:
    """The record of one variant. Its groups have the same names in all three."""
    variant = VARIANTS[criterion]
    return Homework(
        name="id3",
        title="Decision trees with ID3",
        file="decision_tree_create.py",
        defines=("create_tree", variant.impurity_function, variant.score_function, "TREE_1"),
        points=POINTS,
        tables=("food-small", "food-big", "objects", "weather", "bonus"),
        tasks=partial(make_tasks, variant),
        to_write=to_write(variant),
        style_needs=("structure",),
        answer_for=partial(answer_for, variant),
        repairs=partial(_repairs, variant),
        flags=flag_flat_list,
        notes=partial(_notes, variant),
        vet=partial(_vet, variant),
        choices={"criterion": tuple(VARIANTS)},
        for_task=for_task,
        variant="" if variant == GAIN else variant.name.replace("-", "_"),
    )


HOMEWORK = for_task(criterion=GAIN.name)
