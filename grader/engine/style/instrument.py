"""A copy of the source in which a spy sees each receiver that may be mutable. No line moves."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from grader.engine.code import Code
from grader.sandbox.sorts import SPY


def instrument(source: str, places: Sequence[ast.AST]) -> str:
    """The source, with spy number n at the nth of these places.

    >>> instrument("xs += [1]", ast.parse("xs += [1]").body)
    'xs += (__spy__.receiver(0, xs), ([1]))[1]'
    """
    code = Code(source)
    spies = [(code.span(value), opening, closing) for value, opening, closing in _wrappers(places)]
    return code.wrapped(spies)


def _wrappers(places: Sequence[ast.AST]) -> Iterator[tuple[ast.expr, str, str]]:
    for number, node in enumerate(places):
        match node:
            case ast.AugAssign(target=ast.Name(id=name), value=value):
                yield value, f"({SPY}.receiver({number}, {name}), (", "))[1]"
            case ast.Attribute(value=value):
                yield value, f"{SPY}.receiver({number}, (", "))"
