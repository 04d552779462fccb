"""`accessors`: TREE_1 reads correctly, and is_node is right if it is written."""

from __future__ import annotations

from collections.abc import Iterator

from grader.engine.attempt import Attempt
from grader.engine.checks import Decision, decide, first_failure
from grader.engine.questions import Family, Problem
from grader.engine.tasks import Task
from grader.homeworks.id3.questions import SHAPES, ID3Question
from grader.rules.tables import Attribute, Table

# Its tree has an inner node below the root, and an attribute with integers.
TWO_LEVELS = Table(
    (Attribute("shape", ("round", "square")), Attribute("size", (0, 1))),
    Attribute("look", ("nice", "ugly")),
    (("round", 0, "nice"), ("round", 1, "nice"), ("square", 0, "nice"), ("square", 1, "ugly")),
)
# Its tree has a default leaf and a majority leaf.
SPECIAL_LEAVES = Table(
    (Attribute("shape", ("round", "square")),),
    Attribute("look", ("nice", "ugly")),
    (("round", "nice"), ("round", "nice"), ("round", "ugly")),
)
# is_node is called for these questions and for no others, so it can cost no other group.
IS_NODE = Family(
    "is_node",
    [
        ID3Question("TREE_1", SHAPES, is_node=True),
        ID3Question("create_tree", TWO_LEVELS, is_node=True),
    ],
)
IS_NODE_OF_SPECIAL = Family("is_node", [ID3Question("create_tree", SPECIAL_LEAVES, is_node=True)])


def mark_accessors(task: Task, attempt: Attempt) -> Iterator[Decision]:
    """is_node is optional, so it has a check only when it is wrong."""
    first_tree = task.families[0]
    yield decide("accessors", first_tree, attempt.trials(first_tree))
    trials = attempt.trials(IS_NODE)
    if attempt.runner.claims_bonus and not attempt.runner.stops:
        trials += attempt.trials(IS_NODE_OF_SPECIAL)
    decision = decide("accessors", IS_NODE, trials, lambda trial: first_failure(trial, _in_is_node))
    if decision.failure:
        yield decision


def _in_is_node(problem: Problem) -> bool:
    """A builder that gives no tree is for the later tasks to charge."""
    fault = problem.fault
    return fault is not None and "is_node" in (fault.function, *fault.within[:1])
