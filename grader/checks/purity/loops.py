"""Names that a loop rebinds so as to carry a value from one round to the next, or out of it."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (ast.Module, ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)


def accumulations(nodes: list[ast.AST]) -> set[tuple[int, str]]:
    """The line and the name of each."""
    if not any(isinstance(node, ast.For | ast.While | ast.NamedExpr) for node in nodes):
        return set()
    found: set[tuple[int, str]] = set()
    for scope in (node for node in nodes if isinstance(node, SCOPES)):
        inside = list(_in_order(scope))
        for loop in (node for node in inside if isinstance(node, LOOPS)):
            found.update(_carried(loop, inside))
    return found


def _carried(loop: ast.AST, scope: list[ast.AST]) -> Iterator[tuple[int, str]]:
    body = list(_in_order(loop))
    start = scope.index(loop)
    before, after = scope[:start], scope[start + 1 + len(body) :]
    counters = {
        name
        for node in (loop, *body)
        if isinstance(node, ast.For | ast.comprehension)
        for name in ast.walk(node.target)
    }
    # What a `for` runs over is read once, before the first round.
    once = set(ast.walk(loop.iter)) if isinstance(loop, ast.For) else set()
    rounds = [node for node in body if node not in once]
    augmented = {node.target for node in body if isinstance(node, ast.AugAssign)}
    preset = {node.arg for node in before if isinstance(node, ast.arg)}
    preset |= {name.id for name in _names(before) if isinstance(name.ctx, ast.Store)}
    for name in _names(rounds):
        if isinstance(name.ctx, ast.Store) and name not in counters:
            carried = _read_first(name.id, rounds, augmented)
            if carried or (name.id in preset and _read_first(name.id, after, augmented)):
                yield name.lineno, name.id


def _names(nodes: Iterable[ast.AST]) -> Iterator[ast.Name]:
    return (node for node in nodes if isinstance(node, ast.Name))


def _read_first(
    name: str, nodes: list[ast.AST], augmented: set[ast.Name | ast.Attribute | ast.Subscript]
) -> bool:
    use = next((node for node in _names(nodes) if node.id == name), None)
    return use is not None and (isinstance(use.ctx, ast.Load) or use in augmented)


def _in_order(root: ast.AST) -> Iterator[ast.AST]:
    """The nodes below `root` in its own scope, roughly in the order in which they are run."""
    stack = _children(root)[::-1]
    while stack:
        yield (node := stack.pop())
        if not isinstance(node, SCOPES):
            stack.extend(_children(node)[::-1])


def _children(node: ast.AST) -> list[ast.AST]:
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr):
        return children[::-1]
    if isinstance(node, ast.IfExp | ast.For | ast.While) or not isinstance(node, LOOPS):
        return children
    return sorted(children, key=lambda child: not isinstance(child, ast.comprehension))
