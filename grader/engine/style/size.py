"""The limit on the work of looking for side effects."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from grader.engine.style.loops import LOOPS

# Each node is looked at once, and once more for each loop around it. A solution needs about 3,000.
MAX_WORK = 100_000


def is_too_large(nodes: Sequence[ast.AST]) -> bool:
    """Whether checking these would take more than a fraction of a second."""
    work = len(nodes)
    for loop in nodes:
        if work <= MAX_WORK and isinstance(loop, LOOPS):
            work += sum(1 for _ in ast.walk(loop))
    return work > MAX_WORK
