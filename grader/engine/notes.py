"""Remarks for the student and the TA, which cost nothing by themselves."""

from __future__ import annotations

import ast

from grader.engine.listing import Listing

FLAT_LIST = (
    "Your tree looks like a flat list addressed by computed indices, which the assignment does "
    "not allow. It costs nothing here; your TA decides."
)
UNCLAIMED = "Your trees pass the bonus checks. Set I_DID_THE_BONUS = True to get those points."


def stray_prints(listing: Listing) -> str | None:
    calls = (node for node in listing.nodes if isinstance(node, ast.Call))
    lines = sorted({call.lineno for call in calls if getattr(call.func, "id", "") == "print"})
    if not lines:
        return None
    where = f"line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:10]))}"
    return (
        f"There is a print on {where}. Grading drops its output and charges nothing for it. "
        "Run your file itself to see it, and remove it before you hand in."
    )


def lost_results(listing: Listing) -> str | None:
    """For a file with wrong answers: a call that may be meant to change its receiver."""
    for node in listing.nodes:
        match node:
            case ast.Expr(
                ast.Call(ast.Attribute(attr="set" | "append" | "remove" | "add" as name))
            ):
                return (
                    f"Line {node.lineno} throws away what .{name} returns. A pvector, pmap or pset "
                    "never changes: the result is the new value, and you need to keep it."
                )
    return None
