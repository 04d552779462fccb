"""A candidate is one small change to the student's code, which may cure the failure."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from grader.engine.lines.sites import Run, Site, Span
from grader.engine.listing import Listing
from grader.sandbox.sorts import Sort

ChangeKind = Literal[
    "other",  # says nothing certain about the mistake
    "other-name",
    "true-division",
    "swap-arguments",
    "add-name",
    "add-values",
    "add-return",
    "keep-result",
    "keep-repeats",
    "read-into-list",
    "sort-for-groupby",
    "bind-now",
    "earlier-definition",
    "right-value",
    "add-case",
    "add-filter",
    "statement",  # one is dropped or moved
]

# Candidates are tried in tiers, and a cure in a lower one is the better evidence.
SLIP, CHANGE, REWRITE, LONG_SHOT = range(4)


class Candidate(NamedTuple):
    """New text for some parts of one top-level statement."""

    site: Site
    changes: tuple[tuple[Span, str], ...]
    tier: int
    kind: ChangeKind
    line: int  # the one to show, if it cures

    @property
    def words(self) -> set[str]:
        """The names in its new text."""
        return {word for _, text in self.changes for word in re.findall(r"(?<![.\w])\w+", text)}

    def covers(self, span: Span) -> bool:
        """Whether it replaces the text that starts there."""
        return any(start <= span[0] < end for (start, end), _ in self.changes)


class Repairs(NamedTuple):
    """What a homework adds to the search.

    In its texts, {rows}, {attribute} and the other keys of HOLES stand for any name in scope
    that has such a value, and `the_right` is the RightValues object of its `in_worker.py`.
    """

    words: Sequence[str]  # strings that a solution may have to spell exactly
    values: Mapping[Sort, Sequence[str]]  # right expressions, by the sort of their value
    definitions: Mapping[str, str]  # a right expression for a top-level variable
    cases: Callable[[Listing], Iterable[str]]  # one-line statements that a function may lack
    fields: Sequence[Sequence[str]] = ()  # fields of what it gives, in groups that get mixed up
    results: Callable[[Listing], Iterable[str]] = lambda listing: ()  # what it may have to return


class Editor:
    """Makes the candidates for one site."""

    def __init__(self, run: Run, site: Site) -> None:
        self.run, self.site, self.text = run, site, run.code.text
        self.found: list[Candidate] = []

    def put(
        self,
        text: str,
        tier: int,
        kind: ChangeKind = "other",
        at: ast.expr | ast.stmt | ast.keyword | None = None,
    ) -> None:
        """Replace the site, or the node `at` in it. An expression goes in brackets."""
        node = at or self.site.node
        self.change(
            [(self.run.code.span(node), f"({text})" if isinstance(node, ast.expr) else text)],
            tier,
            kind,
            node.lineno,
        )

    def swap(
        self,
        one: ast.expr | ast.stmt | ast.pattern | ast.arg,
        other: ast.expr | ast.stmt | ast.pattern | ast.arg,
        tier: int,
        kind: ChangeKind = "other",
    ) -> None:
        """Exchange two parts."""
        span = self.run.code.span
        changes = [(span(one), self.text(other)), (span(other), self.text(one))]
        self.change(changes, tier, kind, one.lineno)

    def change(
        self, changes: Iterable[tuple[Span, str]], tier: int, kind: ChangeKind, line: int
    ) -> None:
        """Add any candidate."""
        self.found.append(Candidate(self.site, tuple(changes), tier, kind, line))

    def bracketed(self, node: ast.expr) -> str:
        """A node's text, safe to put beside any operator."""
        return f"({self.text(node)})"
