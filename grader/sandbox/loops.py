"""From wherever a stopped worker happened to be, to the loop or the recursion that it was in."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Sequence

from grader.common.faults import Fault, Frame, locate


def blame_loop(fault: Fault, stack: list[Frame], source: str) -> Fault:
    """Point at a `while`, or else a recursive function, or else a `for`: those do not vary."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return fault
    whiles, functions, fors = (
        [node for node in nodes if isinstance(node, kind)]
        for kind in (ast.While, ast.FunctionDef, ast.For)
    )
    blamed = (
        _innermost(stack, whiles)
        or _innermost(_down_to_recursion(stack), functions)
        or _innermost(stack, fors)
    )
    return locate(fault, blamed)


def _innermost(stack: list[Frame], statements: Sequence[ast.stmt]) -> list[Frame]:
    """The stack down to the last frame inside one of these, which is moved to its first line."""
    for depth, (name, line) in reversed(list(enumerate(stack))):
        around = [one.lineno for one in statements if one.lineno <= line <= (one.end_lineno or 0)]
        if around:
            return [*stack[:depth], (name, max(around))]
    return []


def _down_to_recursion(stack: list[Frame]) -> list[Frame]:
    """The stack down to the first function that is on it again, if there is one."""
    times = Counter(name for name, _ in stack)
    for depth, (name, _) in enumerate(stack):
        if times[name] > 1 and not name.startswith("<"):
            return stack[: depth + 1]
    return []
