"""Explanations for faults that are the same on every table, and so need no example."""

from __future__ import annotations

from grader.common.faults import TOP_LEVEL, UNWRITTEN, Fault, FaultKind, sentence
from grader.engine.homework import Homework
from grader.engine.listing import Listing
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


def advise(fault: Fault, listing: Listing, homework: Homework) -> Explanation | None:
    """The explanation of a fault at the top level or of unwritten work. Others get None."""
    if fault.function == TOP_LEVEL:
        return _at_top_level(fault, listing, homework)
    return _unwritten(fault, listing, homework) if fault.kind in UNWRITTEN else None


def _unwritten(fault: Fault, listing: Listing, homework: Homework) -> Explanation:
    name = fault.within[-1] if fault.within else fault.function
    steps = [homework.to_write[name]] if name in homework.to_write else []
    if fault.line:
        steps.append("Your code takes the place of `raise NotImplementedError`.")
    placed = fault._replace(line=fault.line or listing.line_of(name))
    return Explanation(f"{sentence(placed)}.", tuple(steps), function=name)


def _at_top_level(fault: Fault, listing: Listing, homework: Homework) -> Explanation:
    steps = list(next_steps(fault))
    if fault.kind != "syntax":
        steps.append("This runs when your file is loaded, so nothing could be graded.")
    if fault.error == "NameError" and not fault.within:
        steps.append("Python reads from the top: is that name defined above, and spelled the same?")
    asked_for = filter(None, map(listing.definition, homework.to_write))
    needed = any(one.lineno <= fault.outer <= (one.end_lineno or 0) for one in asked_for)
    if fault.within and not needed:
        steps.append(
            f"If line {fault.outer} only tries your code out, remove it or put it under "
            '`if __name__ == "__main__":`, which grading skips.'
        )
    return Explanation(f"{sentence(fault)}.", tuple(steps), listing.quote(fault.outer, fault.line))
