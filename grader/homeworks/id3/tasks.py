"""The five tasks, and the tables that each is tried on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from grader.engine.questions import Family
from grader.engine.results import Mistake
from grader.engine.tasks import Evidence, Task
from grader.homeworks.id3.groups.accessors import mark_accessors
from grader.homeworks.id3.groups.bonus import mark_bonus
from grader.homeworks.id3.groups.tree import TreeFamily, mark_tree
from grader.homeworks.id3.questions import SHAPES, ID3Question
from grader.homeworks.id3.tables import bonus, numbers, trees
from grader.homeworks.id3.tables.sets import TableSet
from grader.homeworks.id3.variants import Variant
from grader.rules.survey import suits_any_order
from grader.rules.tables import Table

if TYPE_CHECKING:
    from grader.engine.rubric import Rubric

ACCESSORS = ("is_leaf", "leaf_class", "attribute", "child")
STUB = "This is task {}: the starter has its contract and an example."
IN_EVERY_VARIANT = {
    "TREE_1": "This is task 1. Choose how to represent a node, write is_leaf, leaf_class, "
    "attribute and child for it, and build TREE_1 by hand. They are checked together.",
    "is_leaf": STUB.format("1a"),
    "leaf_class": STUB.format("1b"),
    "attribute": STUB.format("1c"),
    "child": STUB.format("1d"),
    "is_node": STUB.format("1e"),
    "create_tree": STUB.format("4"),
    "is_special": STUB.format("a of the bonus"),
    "special_type": STUB.format("b of the bonus"),
}


def to_write(variant: Variant) -> dict[str, str]:
    """Each name that students write, with what to say until they do."""
    own = {variant.impurity_function: STUB.format("2"), variant.score_function: STUB.format("3")}
    return IN_EVERY_VARIANT | own


def make_tasks(variant: Variant, rubric: Rubric, seed: int) -> list[Task]:
    """Each task, on the rubric's named tables and then on those that the seed gives."""
    for_entropy, for_gain = numbers.for_entropy(seed), numbers.for_gain(seed, variant)
    for_trees, for_bonus = trees.for_trees(seed, variant), bonus.for_bonus(seed)
    taken = {one.name for one in (*for_entropy, *for_gain, *for_trees, *for_bonus)}
    named = [_named(table, taken, secret=False) for table in rubric.public]
    named += [_named(table, taken, secret=True) for table in rubric.staff]
    core = [one for one in named if not one.tables[0].needs_bonus]
    with_attributes = [one for one in core if one.tables[0].attributes]
    special = [one for one in named if one.tables[0].needs_bonus]
    tree_families = tuple(TreeFamily(one, variant, special=False) for one in core + for_trees)
    return [
        Task(
            name="accessors",
            function="TREE_1",
            groups=("accessors",),
            families=(Family("TREE_1", [ID3Question("TREE_1", SHAPES)]),),
            mistakes=_mistakes,
            mark=mark_accessors,
            read_with=(*ACCESSORS, "is_node"),
        ),
        Task(
            name="entropy",
            function=variant.impurity_function,
            groups=("entropy",),
            families=tuple(
                Family(one.name, impurities(one, variant)) for one in core + for_entropy
            ),
            mistakes=_mistakes,
        ),
        Task(
            name="gain",
            function=variant.score_function,
            groups=("gain",),
            families=tuple(
                Family(one.name, scores(one, variant)) for one in with_attributes + for_gain
            ),
            mistakes=_mistakes,
            builds_on=("entropy",),
        ),
        Task(
            name="tree",
            function="create_tree",
            groups=("structure", "classification", "height", "choice"),
            families=tree_families,
            mistakes=_mistakes,
            mark=mark_tree,
            builds_on=("entropy", "gain"),
            reuses=("accessors",),
            read_with=ACCESSORS,
        ),
        Task(
            name="bonus",
            function="create_tree",
            groups=("bonus",),
            families=tuple(TreeFamily(one, variant, special=True) for one in special + for_bonus),
            mistakes=_mistakes,
            mark=partial(mark_bonus, tree_families),
            builds_on=("entropy", "gain"),
            reuses=("accessors", "tree"),
            read_with=(*ACCESSORS, "is_special", "special_type"),
        ),
    ]


def _named(table: Table, taken: set[str], secret: bool) -> TableSet:
    name = f"table-{table.name}" if table.name in taken else table.name
    any_order = not table.needs_bonus and suits_any_order(table)
    return TableSet(name, (table,), any_order=any_order, heights=True, secret=secret)


def impurities(tables: TableSet, variant: Variant) -> Iterator[ID3Question]:
    """The questions of task 2 on these tables."""
    for table in tables.tables:
        yield ID3Question(variant.impurity_function, table, secret=tables.secret, variant=variant)


def scores(tables: TableSet, variant: Variant) -> Iterator[ID3Question]:
    """The questions of task 3 on these tables: one for each attribute."""
    for table in tables.tables:
        for column in range(len(table.attributes)):
            yield ID3Question(variant.score_function, table, column, tables.secret, variant=variant)


def _mistakes(evidence: Evidence[ID3Question]) -> Iterable[Mistake]:
    from grader.homeworks.id3.mistakes import fitting  # a correct file never loads them

    return fitting(evidence)
