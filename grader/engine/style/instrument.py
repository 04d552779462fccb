"""A copy of the source in which a spy sees each receiver that may be mutable. No line moves."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from itertools import accumulate

from grader.sandbox.sorts import SPY


def instrument(source: str, places: Sequence[ast.AST]) -> str:
    """The source, with spy number n at the nth of these places.

    >>> instrument("xs += [1]", ast.parse("xs += [1]").body)
    'xs += (__spy__.receiver(0, xs), ([1]))[1]'
    """
    data = source.encode()  # columns count bytes
    starts = [0, 0, *accumulate(len(line) + 1 for line in data.split(b"\n"))]
    insertions = []
    for value, opening, closing in _wrappers(places):
        start = starts[value.lineno] + value.col_offset
        end = starts[value.end_lineno or 0] + (value.end_col_offset or 0)
        # Of two that start together, the longer goes outside.
        insertions += [(start, -end, opening), (end, 0, closing)]
    pieces, done = [], 0
    for offset, _, text in sorted(insertions):
        pieces += [data[done:offset], text.encode()]
        done = offset
    return b"".join([*pieces, data[done:]]).decode(errors="replace")


def _wrappers(places: Sequence[ast.AST]) -> Iterator[tuple[ast.expr, str, str]]:
    for number, node in enumerate(places):
        match node:
            case ast.AugAssign(target=ast.Name(id=name), value=value):
                yield value, f"({SPY}.receiver({number}, {name}), (", "))[1]"
            case ast.Attribute(value=value):
                yield value, f"{SPY}.receiver({number}, (", "))"
