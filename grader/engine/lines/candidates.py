"""A candidate is one small change to the student's code, which may cure the failure."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from grader.engine.code import Span
from grader.engine.lines.sites import Site

ChangeKind = Literal[
    "other",  # says nothing certain about the mistake
    "other-name",
    "rename",  # of a variable that is given a value
    "substitute",  # another of the student's own values
    "wrap",  # something is put around a value, which is kept
    "true-division",
    "swap",
    "swap-arguments",
    "widen",  # a test takes in one more case
    "add-name",
    "add-values",
    "add-return",
    "keep-result",
    "turn-round",  # the order of a sort, or the sign of a total
    "keep-order",
    "keep-repeats",
    "whole-word",
    "change-a-copy",
    "make-each-anew",
    "default-anew",
    "read-into-list",
    "sort-for-groupby",
    "bind-now",
    "earlier-definition",
    "base-class",
    "right-value",
    "right-result",  # of a whole function, made in the student's own way
    "add-case",
    "add-filter",
    "removal",  # of a test or a constant
    "statement",  # one is dropped or moved
]
Form = Literal["expression", "insertion", "other"]  # of the first two, many can share a text

# Candidates are tried in tiers, and a cure in a lower one is the better evidence.
# A cure in the last one may only go round the fault, so its line is never shown.
SLIP, CHANGE, REWRITE, LONG_SHOT, WAY_ROUND = range(5)


class Candidate(NamedTuple):
    """New text for some parts of one top-level statement."""

    site: Site
    changes: tuple[tuple[Span, str], ...]
    tier: int
    kind: ChangeKind
    line: int  # the one to show, if it cures
    form: Form = "other"
    pattern: str = ""  # the homework's, if its text was made from one

    @property
    def words(self) -> set[str]:
        """The names in its new text."""
        return {
            word for _, text in self.changes for word in re.findall(r"(?<!the_right\.)\b\w+", text)
        }

    @property
    def is_of_a_known_kind(self) -> bool:
        """Such edits cure more often than the rest."""
        return self.kind not in ("other", "substitute", "wrap", "swap", "widen")

    @property
    def is_a_quantity(self) -> bool:
        """Whether the grader computes what stands there afterwards."""
        return self.kind in ("right-value", "right-result")

    def covers(self, span: Span) -> bool:
        """Whether it replaces the text that starts there."""
        return any(start <= span[0] < end for (start, end), _ in self.changes)
