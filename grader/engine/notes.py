"""Remarks for the student and the TA, which cost nothing by themselves."""

from __future__ import annotations

import ast
from collections.abc import Container, Iterator

from grader.engine.listing import Listing
from grader.engine.style.check import StyleCheck

UNCLAIMED = "Your trees pass the bonus checks. Set I_DID_THE_BONUS = True to get those points."
MAX_LINES = 10


def stray_prints(listing: Listing) -> Iterator[str]:
    """A note on the prints in graded code, if there are any."""
    calls = [node for node in listing.nodes if isinstance(node, ast.Call)]
    lines = sorted({call.lineno for call in calls if getattr(call.func, "id", "") == "print"})
    if lines:
        where = "lines" if len(lines) > 1 else "line"
        yield (
            f"There is a print on {where} {', '.join(map(str, lines[:MAX_LINES]))}. Grading drops "
            "its output and charges nothing for it. Run your file itself to see it, and remove it "
            "before you hand in."
        )


def lost_results(style: StyleCheck, explained: Container[int | None]) -> Iterator[str]:
    """A note on the first call that was seen to try to change a value that cannot change."""
    for node in style.listing.nodes:
        match node:
            case ast.Expr(
                ast.Call(ast.Attribute(attr="set" | "append" | "remove" | "add") as method)
            ) if node.lineno not in explained:
                if method.attr == "set" or style.is_mutable(method) is False:
                    yield (
                        f"Line {node.lineno} throws away what .{method.attr} returns. A pvector, "
                        "pmap or pset never changes: the result is the new value, and you need to "
                        "keep it."
                    )
                    return
