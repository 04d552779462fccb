"""The limit on the work of looking for side effects."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from grader.engine.style.loops import LOOPS

# Each node is looked at once, and once more for each loop around it. A solution needs about 3,000.
MAX_WORK = 100_000


def is_too_large(statements: Iterable[ast.stmt]) -> bool:
    """Whether checking these would take more than a fraction of a second."""
    work = 0
    waiting: list[tuple[ast.AST, int]] = [(statement, 1) for statement in statements]
    while waiting and work <= MAX_WORK:
        node, looks = waiting.pop()
        work += looks
        inside = looks + 1 if isinstance(node, LOOPS) else looks
        waiting += [(child, inside) for child in ast.iter_child_nodes(node)]
    return work > MAX_WORK
