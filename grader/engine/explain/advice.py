"""Explanations for faults that are the same on every table, and so need no example."""

from __future__ import annotations

import ast

from grader.common.faults import TOP_LEVEL, Fault, FaultKind, sentence
from grader.engine.explain.common_mistakes import from_fault
from grader.engine.explain.names import DEFINED_TWICE, MISSPELT, named_by_error
from grader.engine.homework import Homework
from grader.engine.lines.plain import is_certain, plain_line
from grader.engine.listing import Listing, nodes_in
from grader.engine.results import Explanation

NEXT_STEPS: dict[FaultKind, str] = {
    "syntax": "Nothing can be graded until Python can read the file.",
    "timeout": "Look for a loop whose condition never changes, or a sequence with no end. If there "
    "is none, look for work that is repeated for every row.",
    "asleep": "Remove whatever sleeps or waits.",
    "memory": "Look for a collection that grows without end.",
    "recursion": "Each recursive call must get fewer rows or fewer attributes than its caller.",
    "exit": "Return a value instead of exiting.",
    "input": "Remove the call to input(): all that you need is in the arguments.",
}


def next_steps(fault: Fault) -> tuple[str, ...]:
    """What to do about any fault of this kind, if there is something to say."""
    return (NEXT_STEPS[fault.kind],) if fault.kind in NEXT_STEPS else ()


def unwritten(name: str, fault: Fault, listing: Listing, homework: Homework) -> Explanation:
    """For a stub or a missing name: what is to be written."""
    if len(definitions := listing.definitions(name)) > 1 and fault.kind == "todo":
        *_, first, last = definitions
        return Explanation(
            f"{name} is defined on line {first.lineno}, and again by a stub further down.",
            quotes=listing.quote(last.lineno),
            mistake=DEFINED_TWICE,
            function=name,
            line=last.lineno,
        )
    steps = [homework.to_write[name]] if name in homework.to_write else []
    if fault.line:
        steps.append("Your code takes the place of `raise NotImplementedError`.")
    line = fault.line or listing.line_of(name)
    return Explanation(
        f"{sentence(fault._replace(line=0))}.",
        tuple(steps),
        listing.quote(line),
        function=name,
        kind=fault.kind,
        line=line or None,
    )


def came_out_none(name: str) -> Explanation:
    """For a variable that was to get a call's result."""
    said = "The call that makes it returns nothing."
    return Explanation(f"{name} is None.", (said,), function=name, kind="value")


def misspelt(name: str, written: str, listing: Listing) -> Explanation:
    """For a function that is there under another name."""
    line = listing.line_of(written)
    headline = f"The grader needs {name}, and your file has {written}."
    return Explanation(
        headline, quotes=listing.quote(line), mistake=MISSPELT, function=name, line=line
    )


def at_top_level(fault: Fault, listing: Listing, homework: Homework, is_fatal: bool) -> Explanation:
    """For a fault in loading the file. After a fatal one, nothing could be graded."""
    steps = list(next_steps(fault))
    if fault.kind != "syntax":
        rest = "so nothing could be graded" if is_fatal else "and the rest was graded without it"
        steps.append(f"This runs when your file is loaded, {rest}.")
    statement = listing.statement_at(fault.outer)
    is_in_a_call = listing.statement_at(fault.line) is not statement
    only_tries = is_in_a_call and statement is not None and statement not in listing.reachable
    if only_tries:
        steps.append(_out_of_grading(fault))
    line = plain_line(fault, listing)
    if statement and only_tries and not is_certain(fault, listing):
        line = fault.outer if _passes_arguments(statement) else None
    return Explanation(
        f"{sentence(fault)}.",
        tuple(steps),
        listing.quote(line) if line else (),
        mistake=named_by_error(fault, listing) or from_fault(fault, listing),
        function=TOP_LEVEL,
        kind=fault.kind,
        line=line,
    )


def _passes_arguments(statement: ast.stmt) -> bool:
    """In a bare `main()`, nothing can be wrong."""
    return any(getattr(one, "args", None) for one in nodes_in(statement))


def also_at_top_level(cause: Explanation, fault: Fault) -> Explanation:
    """For an error in a task that a top-level call meets too."""
    said = f"Line {fault.outer} meets the same error when your file is loaded."
    return cause._replace(working=(*cause.working, f"{said} {_out_of_grading(fault)}"))


def _out_of_grading(fault: Fault) -> str:
    return (
        f"If line {fault.outer} only tries your code out, remove it or put it under "
        '`if __name__ == "__main__":`, which grading skips.'
    )
