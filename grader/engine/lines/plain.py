"""Faults whose line needs no search, since the error is plainly on it."""

from __future__ import annotations

from grader.common.faults import TOP_LEVEL, Fault, FaultKind
from grader.engine.listing import Listing

ON_THE_LINE: tuple[FaultKind, ...] = ("syntax", "exit", "input", "asleep")
ERRORS_ON_THE_LINE = (
    "NameError",
    "ImportError",
    "ModuleNotFoundError",
    "BdbQuit",
    "PermissionError",
)


def plain_line(fault: Fault, listing: Listing) -> int | None:
    """The fault's own line, if nothing else can be to blame."""
    at_top_level = fault.function == TOP_LEVEL and not fault.within
    if at_top_level or fault.kind in ON_THE_LINE or fault.error in ERRORS_ON_THE_LINE:
        return fault.line or None
    if fault.kind == "timeout" and fault.line:
        [(_, text)] = listing.quote(fault.line)
        return fault.line if text.lstrip().startswith("while") else None
    return None
