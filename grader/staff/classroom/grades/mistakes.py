"""What to call a mistake in the list of the commonest, and which example of it to show."""

from __future__ import annotations

from grader.common.faults import TOP_LEVEL, UNWRITTEN
from grader.engine.results import Explanation, ProblemKind

NO_TABLE = 10**6
WHAT_HAPPENED: dict[ProblemKind, str] = {
    "wrong-answer": "a wrong answer",
    "raised": "an exception",
    "recursion": "endless recursion",
    "memory": "too much memory",
    "timeout": "a time-out",
    "asleep": "a time-out",
    "halted": "no answer",
    "unrun": "no answer",
    "exit": "an exit",
    "input": "waiting for input",
    "crashed": "a crash of Python",
    "garbled": "writing to the grader's channel",
    "value": "a value of the wrong type",
    "disagree": "answers that disagree",
    "unreadable": "a node that cannot be read",
    "inconsistent": "a node on which the accessors disagree",
    "undeclared": "an undeclared class or attribute",
    "repeated": "an attribute tested twice on a path",
    "not-split": "a leaf where a split is due",
    "needless-split": "a split where a leaf is due",
    "not-best": "a split that is not the best",
    "leaf-class": "a leaf with the wrong class",
    "default-class": "a default leaf with the wrong class",
    "majority-class": "a majority leaf with the wrong class",
    "leaf-type": "a leaf of the wrong type",
}


def name_of(explanation: Explanation) -> str:
    """A known mistake's own name, or else what happened and where."""
    if explanation.mistake:
        return explanation.mistake.id
    if explanation.kind == "syntax":
        return "a syntax error"
    if explanation.function == TOP_LEVEL:
        return "an error while the file is loaded"
    if explanation.kind in UNWRITTEN:
        return "unwritten work"
    if not explanation.function:
        return explanation.headline
    return f"{WHAT_HAPPENED.get(explanation.kind, explanation.kind)} in {explanation.function}"


def size_of(explanation: Explanation) -> int:
    """The cells of its table. The smallest example fits a slide best."""
    table = explanation.table
    return len(table.rows) * len(table.names) if table else NO_TABLE
