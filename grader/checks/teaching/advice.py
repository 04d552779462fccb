"""Lessons for faults that are the same on every table, and so need no example."""

from __future__ import annotations

from grader.checks.evidence import NEXT_STEPS
from grader.checks.listing import Listing
from grader.common.faults import IMPORT, Fault, sentence
from grader.engine.results import Explanation
from grader.rules.accessors import UNWRITTEN

TASKS = {
    "is_leaf": "1a", "leaf_class": "1b", "attribute": "1c", "child": "1d", "compute_entropy": "2",
    "compute_gain": "3", "create_tree": "4", "is_special": "a of the bonus",
    "special_type": "b of the bonus",
}  # fmt: skip
FIRST_STEP = (
    "This is task 1. Choose how to represent a node, write is_leaf, leaf_class, attribute and "
    "child for it, and build TREE_1 by hand. They are checked together."
)


def advise(fault: Fault, listing: Listing) -> Explanation | None:
    if fault.function == IMPORT:
        return _at_import(fault, listing)
    return _unwritten(fault, listing) if fault.kind in UNWRITTEN else None


def _unwritten(fault: Fault, listing: Listing) -> Explanation:
    name = fault.within[-1] if fault.within else fault.function
    steps = [FIRST_STEP] if name == "TREE_1" else []
    if name in TASKS:
        steps.append(f"This is task {TASKS[name]}: the starter has its contract and an example.")
    if fault.line:
        steps.append("Your code takes the place of `raise NotImplementedError`.")
    placed = fault._replace(line=fault.line or listing.line_of(name))
    return Explanation(f"{sentence(placed)}.", tuple(steps), function=name)


def _at_import(fault: Fault, listing: Listing) -> Explanation:
    steps = [NEXT_STEPS[fault.kind]] if fault.kind in NEXT_STEPS else []
    tree = listing.definition("TREE_1")
    if fault.kind != "syntax":
        steps.append("This runs when your file is loaded, so nothing could be graded.")
    if fault.error == "NameError" and not fault.within:
        steps.append("Python reads from the top: is that name defined above, and spelled the same?")
    if fault.within and not (tree and tree.lineno <= fault.outer <= (tree.end_lineno or 0)):
        steps.append(
            f"If line {fault.outer} only tries your code out, remove it or put it under "
            '`if __name__ == "__main__":`, which grading skips.'
        )
    return Explanation(f"{sentence(fault)}.", tuple(steps), listing.quote(fault.outer, fault.line))
