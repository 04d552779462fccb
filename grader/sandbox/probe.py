"""Inside the worker: seeing whether `xs` in `xs.append(x)` is a list or a pvector."""

from __future__ import annotations

import ast
from collections.abc import MutableMapping, MutableSequence, MutableSet
from typing import TypeVar

SPY = "__spy__"
MUTABLE = (MutableSequence, MutableMapping, MutableSet)

T = TypeVar("T")


class Spy:
    """Passes values through, and notes for each place whether one of them was mutable."""

    def __init__(self) -> None:
        self.sightings: dict[int, bool] = {}

    def __call__(self, place: int, value: T) -> T:
        if not self.sightings.get(place):
            kind = value if isinstance(value, type) else type(value)  # list.append(xs, x)
            self.sightings[place] = issubclass(kind, MUTABLE)
        return value


def instrument(source: str, spans: list[list[int]]) -> ast.AST:
    """The source, with the receiver of each `x.method` or `x += y` at these spans spied on."""
    places = {tuple(span): place for place, span in enumerate(spans)}
    tree = ast.parse(source)

    def spied(place: int, value: ast.expr) -> ast.expr:
        return ast.Call(ast.Name(SPY, ast.Load()), [ast.Constant(place), value], [])

    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Attribute | ast.AugAssign):
            place = places.get((node.lineno, node.col_offset, node.end_lineno, node.end_col_offset))  # type: ignore[arg-type]
            if place is None:
                continue
            if isinstance(node, ast.Attribute):
                node.value = spied(place, node.value)
            elif isinstance(node.target, ast.Name):
                pair = ast.Tuple(
                    [spied(place, ast.Name(node.target.id, ast.Load())), node.value], ast.Load()
                )
                node.value = ast.Subscript(pair, ast.Constant(1), ast.Load())
    return ast.fix_missing_locations(tree)
