"""Flagging a tree that is kept as one flat list, for the TA to look at."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from grader.engine.attempt import Attempt
from grader.engine.listing import Listing
from grader.engine.tasks import Task
from grader.sandbox.calls import Call, Reader

IS_FLAT = Reader("is_flat", lambda data, call: data is True)


def flag_flat_list(tasks: Sequence[Task], attempt: Attempt, listing: Listing) -> list[str]:
    """A flag if the nodes of TREE_1 are places in one list."""
    if attempt.failures(*tasks[0].families):
        return []
    child = listing.definition("child")
    strides = child and any(isinstance(node, ast.Mult | ast.LShift) for node in ast.walk(child))
    flat = strides or attempt.runner.call(Call("TREE_1", None, IS_FLAT)) is True
    return ["flat-list"] if flat else []
