"""Faults whose line needs no search, since the error is plainly on it."""

from __future__ import annotations

import ast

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


def is_certain(fault: Fault, listing: Listing) -> bool:
    """Whether nothing but the fault's own line can be to blame."""
    if is_unbound(fault):
        return _reads_what_it_binds(fault.line, listing)
    is_not_in_module = (fault.error, fault.subject) == ("AttributeError", "module")
    return fault.kind in ON_THE_LINE or fault.error in ERRORS_ON_THE_LINE or is_not_in_module


def is_unbound(fault: Fault) -> bool:
    """Whether a local variable has no value yet. In a comprehension that is a NameError."""
    return fault.error == "UnboundLocalError" or (
        fault.error == "NameError" and "free variable" in fault.detail
    )


def plain_line(fault: Fault, listing: Listing) -> int | None:
    """The fault's own line, if it is the one to look at where no cure says better."""
    in_class = isinstance(listing.statement_at(fault.outer), ast.ClassDef)
    at_top_level = fault.function == TOP_LEVEL and (not fault.within or in_class)
    if at_top_level or is_certain(fault, listing):
        return fault.line or None
    return None


def _reads_what_it_binds(line: int, listing: Listing) -> bool:
    """As `child = child(node, value)` hides the function, and `calls += 1` the global."""
    for node in listing.nodes:
        match node:
            case ast.Assign([ast.Name(id=name)], ast.Call(func=ast.Name(id=called))):
                if node.lineno == line and name == called:
                    return True
            case ast.AugAssign(ast.Name(id=name)):
                if node.lineno == line and listing.definitions(name):
                    return True
    return False
