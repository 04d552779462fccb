"""Mistakes with the accessors that a fault gives away."""

from __future__ import annotations

from collections.abc import Iterator

from grader.engine.explain.common_mistakes import Signs, from_faults, says
from grader.engine.results import Mistake
from grader.homeworks.id3.mistakes.evidence import ID3Evidence

SIGNS: Signs = {
    Mistake(
        "special-not-a-leaf",
        "A special leaf is a leaf too, and an inner node is never special. Print this node: is it "
        "as you meant to build it, and what should is_leaf and is_special say?",
    ): lambda fault, _: fault.kind == "disagree",
    Mistake(
        "attribute-for-name", "attribute(node) must give the name, not the whole Attribute."
    ): lambda fault, _: (
        (fault.kind, fault.function, fault.subject) == ("value", "attribute", "Attribute")
    ),
    Mistake(
        "hides-accessor",
        "A variable called `attribute` or `child` hides the function of that name. Rename it.",
    ): says(
        r"local variable '(attribute|child)'|'Attribute' object is not callable",
        on_a_line_with=r"\b(attribute|child)\(",
    ),
    Mistake(
        "is-node-raises", "is_node may be given anything at all. For None it should just say false."
    ): lambda fault, _: fault.function == "is_node" and fault.detail.endswith("Its node was None"),
}


def fitting(evidence: ID3Evidence) -> Iterator[Mistake]:
    """The mistakes whose sign is on every failing trial."""
    return from_faults(evidence, SIGNS)
