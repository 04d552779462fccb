"""A candidate is one small change to the student's code, which may cure the failure."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from grader.engine.lines.scope import Scopes
from grader.engine.lines.sites import Site, Sorts, Span
from grader.engine.listing import Listing
from grader.sandbox.sorts import Sort

ChangeKind = Literal[
    "other",  # says nothing certain about the mistake
    "other-name",
    "substitute",  # another of the student's own values
    "wrap",  # something is put around a value, which is kept
    "true-division",
    "swap-arguments",
    "add-name",
    "add-values",
    "add-return",
    "keep-result",
    "keep-repeats",
    "make-each-anew",
    "read-into-list",
    "sort-for-groupby",
    "bind-now",
    "earlier-definition",
    "right-value",
    "add-case",
    "add-filter",
    "removal",  # of a test or a constant
    "statement",  # one is dropped or moved
]
Form = Literal["expression", "insertion", "other"]  # of the first two, many can share a text

# Candidates are tried in tiers, and a cure in a lower one is the better evidence.
SLIP, CHANGE, REWRITE, LONG_SHOT = range(4)


class Candidate(NamedTuple):
    """New text for some parts of one top-level statement."""

    site: Site
    changes: tuple[tuple[Span, str], ...]
    tier: int
    kind: ChangeKind
    line: int  # the one to show, if it cures
    form: Form = "other"

    @property
    def words(self) -> set[str]:
        """The names in its new text."""
        return {
            word for _, text in self.changes for word in re.findall(r"(?<!the_right\.)\b\w+", text)
        }

    def covers(self, span: Span) -> bool:
        """Whether it replaces the text that starts there."""
        return any(start <= span[0] < end for (start, end), _ in self.changes)


class Definition(NamedTuple):
    """Right expressions for a variable, and for those of its pieces that a word stands for."""

    whole: str
    pieces: Mapping[str, str]


class Repairs(NamedTuple):
    """What a homework adds to the search.

    In its texts, {rows}, {attribute} and the other keys of HOLES stand for any name in scope
    that has such a value, and `the_right` is the RightValues object of its `in_worker.py`.
    """

    words: Sequence[str]  # strings that a solution may have to spell exactly
    values: Mapping[Sort, Sequence[str]]  # right expressions, by the sort of their value
    definitions: Mapping[str, Definition]  # of top-level variables
    cases: Callable[[Listing], Iterable[str]]  # one-line statements that a function may lack
    marks: Sequence[str] = ()  # those of the words that a node may have to be marked with
    fields: Sequence[Sequence[str]] = ()  # fields of what it gives, in groups that get mixed up
    results: Callable[[Listing], Iterable[str]] = lambda listing: ()  # what it may have to return


class Editor:
    """Makes the candidates for one site."""

    def __init__(self, scopes: Scopes, site: Site) -> None:
        self.scopes, self.site = scopes, site
        self.run, self.text, self.names = scopes.run, scopes.run.code.text, scopes.names(site)
        self.found: list[Candidate] = []

    def names_like(self, wanted: Sorts) -> list[str]:
        """The names in scope that may have such a value."""
        return self.scopes.names_like(self.site, wanted)

    def put(
        self,
        text: str,
        tier: int,
        kind: ChangeKind = "other",
        at: ast.expr | ast.stmt | ast.keyword | ast.pattern | None = None,
        line: int = 0,
    ) -> None:
        """Replace the site, or the node `at` in it. An expression goes in brackets."""
        node = at or self.site.node
        span = self.run.code.span(node)
        if isinstance(node, ast.expr):
            self.change([(span, f"({text})")], tier, kind, line or node.lineno, "expression")
        else:
            self.change([(span, text)], tier, kind, line or node.lineno)

    def insert(
        self, text: str, before: ast.stmt, tier: int, kind: ChangeKind = "other", line: int = 0
    ) -> None:
        """Add a statement of one line."""
        start, _ = self.run.code.span(before)
        added = f"{text}\n{self.run.code.indent_of(before)}"
        self.change([((start, start), added)], tier, kind, line or before.lineno, "insertion")

    def append(self, text: str, block: Sequence[ast.stmt], tier: int, kind: ChangeKind) -> None:
        """Add a statement at the end of a block."""
        last = block[-1]
        _, end = self.run.code.span(last)
        added = f"\n{self.run.code.indent_of(last)}{text}"
        self.change([((end, end), added)], tier, kind, last.end_lineno or 0)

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
        self,
        changes: Iterable[tuple[Span, str]],
        tier: int,
        kind: ChangeKind,
        line: int,
        form: Form = "other",
    ) -> None:
        """Add any candidate."""
        self.found.append(Candidate(self.site, tuple(changes), tier, kind, line, form))

    def bracketed(self, node: ast.expr) -> str:
        """A node's text, safe to put beside any operator."""
        return f"({self.text(node)})"
