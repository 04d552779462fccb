"""From wherever a stopped worker happened to be, to the loop that it was in."""

from __future__ import annotations

import ast

from grader.common.faults import Fault, locate


def blame_loop(fault: Fault, stack: list[tuple[str, int]], source: str) -> Fault:
    """Point at the nearest enclosing `while`, or else `for`, so that the line never varies."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return fault
    for kind in (ast.While, ast.For):
        loops = [node for node in nodes if isinstance(node, kind)]
        for depth, (name, line) in reversed(list(enumerate(stack))):
            around = [
                loop.lineno for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)
            ]
            if around:
                return locate(fault, [*stack[:depth], (name, max(around))])
    return fault
