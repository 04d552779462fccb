"""The student's source as text that can be cut at a node, and changed there."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from functools import cache
from itertools import accumulate

from grader.engine.listing import first_line

Span = tuple[int, int]  # in the bytes of the source


class Code:
    """The source as bytes, which is what the syntax's columns count."""

    def __init__(self, source: str) -> None:
        self.data = source.encode(errors="replace")
        self._on_one_line = cache(ast.unparse)
        self._starts = [0, 0, *accumulate(len(line) + 1 for line in self.data.split(b"\n"))]

    def span(self, node: ast.expr | ast.stmt | ast.pattern | ast.keyword | ast.arg) -> Span:
        """Where a node's text is. A definition's includes its decorators."""
        start = self._starts[node.lineno] + node.col_offset
        if isinstance(node, ast.stmt):
            start = self._starts[first_line(node)] + node.col_offset
        return start, self._starts[node.end_lineno or 0] + (node.end_col_offset or 0)

    def text(self, node: ast.expr | ast.stmt | ast.pattern | ast.keyword | ast.arg) -> str:
        """A node as the student wrote it. An expression is put on one line, so that none moves."""
        if isinstance(node, ast.expr | ast.keyword) and node.lineno != node.end_lineno:
            return self._on_one_line(node)
        start, end = self.span(node)
        return self.data[start:end].decode(errors="replace")

    def indent_of(self, statement: ast.stmt | ast.pattern) -> str:
        """What stands before a statement on its line."""
        start, _ = self.span(statement)
        return self.data[start - statement.col_offset : start].decode(errors="replace")

    def changed(self, within: Span, changes: Iterable[tuple[Span, str]]) -> str:
        """The text of a span, with new text for some parts of it."""
        pieces, done = [], within[0]
        for (start, end), text in sorted(changes, key=lambda change: change[0]):
            pieces += [self.data[done:start], text.encode(errors="replace")]
            done = end
        return b"".join([*pieces, self.data[done : within[1]]]).decode(errors="replace")

    def wrapping(self, wrappers: Iterable[tuple[Span, str, str]]) -> list[tuple[Span, str]]:
        """The changes that put an opening and a closing text around each span."""
        insertions = []
        for (start, end), opening, closing in wrappers:
            # Where several meet, the outer one opens first and closes last.
            insertions += [(start, 1, -end, opening), (end, 0, -start, closing)]
        return [((offset, offset), text) for offset, _, _, text in sorted(insertions)]

    def wrapped(self, wrappers: Iterable[tuple[Span, str, str]]) -> str:
        """The whole source, with an opening and a closing text around each span."""
        return self.changed((0, len(self.data)), self.wrapping(wrappers))
