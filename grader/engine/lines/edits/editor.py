"""Making the candidates for one site."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence

from grader.engine.code import Span
from grader.engine.lines.candidates import Candidate, ChangeKind, Form
from grader.engine.lines.edits.scope import Scopes
from grader.engine.lines.sites import Site, Sorts


class Editor:
    """Makes the candidates for one site."""

    def __init__(self, scopes: Scopes, site: Site) -> None:
        self.scopes, self.site = scopes, site
        self.run, self.text, self.names = scopes.run, scopes.run.code.text, scopes.names(site)
        self.found: list[Candidate] = []

    def names_like(self, wanted: Sorts) -> list[str]:
        """The names in scope that may have such a value."""
        return self.scopes.names_like(self.site, wanted)

    def is_local(self, node: ast.expr) -> bool:
        """Whether it is a variable that the site's own function gives a value to."""
        statement = self.site.statement
        return isinstance(node, ast.Name) and bool(self.run.times_changed(statement, node.id))

    @property
    def gives_a_tasks_result(self) -> bool:
        """Whether the site is all that a graded function returns."""
        is_graded = any(one.name in self.run.listing.graded for one in self.site.functions[-1:])
        return is_graded and isinstance(self.site.parent, ast.Return)

    def put(
        self,
        text: str,
        tier: int,
        kind: ChangeKind = "other",
        at: ast.expr | ast.stmt | ast.keyword | ast.pattern | None = None,
        line: int = 0,
        pattern: str = "",
    ) -> None:
        """Replace the site, or the node `at` in it. An expression goes in brackets."""
        node = at or self.site.node
        span = self.run.code.span(node)
        if isinstance(node, ast.expr):
            if node.lineno != node.end_lineno and text.startswith(self.bracketed(node)):
                line = line or node.end_lineno or 0  # where something is added to it
            changes = [(span, f"({text})")]
            self.change(changes, tier, kind, line or node.lineno, "expression", pattern)
        else:
            self.change([(span, text)], tier, kind, line or node.lineno)

    def insert(
        self, text: str, before: ast.stmt, tier: int, kind: ChangeKind = "other", line: int = 0
    ) -> None:
        """Add a statement of one line."""
        start, _ = self.run.code.span(before)
        indent = self.run.code.indent_of(before)
        if indent.isspace():  # and not `if done: ` or the like
            added = f"{text}\n{indent}"
            self.change([((start, start), added)], tier, kind, line or before.lineno, "insertion")

    def append(self, text: str, block: Sequence[ast.stmt], tier: int, kind: ChangeKind) -> None:
        """Add a statement at the end of a block."""
        last = block[-1]
        _, end = self.run.code.span(last)
        indent = self.run.code.indent_of(last)
        added = f"\n{indent}{text}" if indent.isspace() else f"; {text}"
        self.change([((end, end), added)], tier, kind, last.end_lineno or 0)

    def swap(
        self,
        one: ast.expr | ast.stmt | ast.pattern | ast.arg,
        other: ast.expr | ast.stmt | ast.pattern | ast.arg,
        tier: int,
        kind: ChangeKind = "swap",
    ) -> None:
        """Exchange two parts of the site."""
        span = self.run.code.span
        changes = [(span(one), self.text(other)), (span(other), self.text(one))]
        node = self.site.node
        is_in_an_expression = isinstance(node, ast.expr) and node.lineno == node.end_lineno
        self.change(
            changes, tier, kind, one.lineno, "expression" if is_in_an_expression else "other"
        )

    def change(
        self,
        changes: Iterable[tuple[Span, str]],
        tier: int,
        kind: ChangeKind,
        line: int,
        form: Form = "other",
        pattern: str = "",
    ) -> None:
        """Add any candidate."""
        self.found.append(Candidate(self.site, tuple(changes), tier, kind, line, form, pattern))

    def bracketed(self, node: ast.expr) -> str:
        """A node's text, safe to put beside any operator."""
        return f"({self.text(node)})"
