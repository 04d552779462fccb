"""Names that a loop rebinds so as to carry a value from one round to the next, or out of it."""

from __future__ import annotations

import ast
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOPS = (ast.For, ast.While, *COMPREHENSIONS)
SCOPES = (ast.Module, ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)


class Scope:
    """Where each name is used in one function, in the order of running."""

    def __init__(self, root: ast.AST) -> None:
        self.places = {node: place for place, node in enumerate(_in_order(root))}
        augmented = {node.target for node in self.places if isinstance(node, ast.AugAssign)}
        self.uses: dict[str, list[tuple[int, bool]]] = defaultdict(list)  # place, is it a read
        self.first_bound: dict[str, int] = {}
        for node, place in self.places.items():
            if isinstance(node, ast.Name):
                self.uses[node.id].append((place, type(node.ctx) is ast.Load or node in augmented))
            match node:
                case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()):
                    self.first_bound.setdefault(name, place)

    def read_next(self, name: str, after: int) -> bool:
        """Whether the name's next use reads it, rather than binding it anew."""
        index = bisect(self.uses[name], (after, True))
        return index < len(self.uses[name]) and self.uses[name][index][1]


def accumulations(nodes: list[ast.AST]) -> set[tuple[int, str]]:
    """The line and the name of each accumulation among these nodes."""
    if not any(isinstance(node, ast.For | ast.While | ast.NamedExpr) for node in nodes):
        return set()
    return {
        found
        for scope in (Scope(node) for node in nodes if isinstance(node, SCOPES))
        for loop in scope.places
        if isinstance(loop, LOOPS)
        for found in _carried(loop, scope)
    }


def _carried(loop: ast.AST, scope: Scope) -> Iterator[tuple[int, str]]:
    body = list(_in_order(loop))
    start, end = scope.places[loop], scope.places[body[-1]]
    # What a `for` runs over is read once, before the first round.
    rounds = scope.places[loop.body[0]] - 1 if isinstance(loop, ast.For) else start
    headers = [node for node in (loop, *body) if isinstance(node, ast.For | ast.comprehension)]
    counters = {name for node in headers for name in ast.walk(node.target)}
    own = ast.walk(loop.target) if isinstance(loop, ast.For) else ()
    renewed = {getattr(name, "id", "") for name in own}  # bound afresh in each round
    harmless = counters | set(_after_the_search(loop))
    for name in body:
        if not isinstance(name, ast.Name) or name in harmless or name.id in renewed:
            continue
        if type(name.ctx) is ast.Store:
            kept = scope.first_bound[name.id] < start and scope.read_next(name.id, end)
            if kept or scope.read_next(name.id, rounds):
                yield name.lineno, name.id


def _after_the_search(loop: ast.AST) -> Iterator[ast.AST]:
    """The nodes that no further round can follow, such as `found = x` before a `break`."""
    if not isinstance(loop, ast.For | ast.While):
        return
    for statement in _last_statements(loop.body, inner_loop=False, stops=False):
        if isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
            yield from ast.walk(statement)
    for statement in loop.orelse:
        yield from ast.walk(statement)


def _last_statements(block: list[ast.stmt], inner_loop: bool, stops: bool) -> Iterator[ast.stmt]:
    """The statements after which the loop is sure to stop. `stops` says so of the block's end."""
    for statement in reversed(block):
        if isinstance(statement, ast.Return | ast.Raise):
            stops = True
        elif isinstance(statement, ast.Break):
            stops = not inner_loop
        elif isinstance(statement, ast.For | ast.While):
            # A search inside a loop ends in that inner loop; the outer one judges by its own end.
            yield from _last_statements(statement.body, inner_loop=True, stops=stops)
        else:
            for inner in _blocks(statement):
                yield from _last_statements(inner, inner_loop, stops)
            if stops:
                yield statement
            if any(isinstance(node, ast.Continue) for node in ast.walk(statement)):
                stops = False


def _blocks(statement: ast.stmt) -> list[list[ast.stmt]]:
    match statement:
        case ast.If():
            return [statement.body, statement.orelse]
        case ast.Match():
            return [case.body for case in statement.cases]
        case ast.Try():
            return [statement.body, statement.orelse, *(one.body for one in statement.handlers)]
    return []


def _in_order(root: ast.AST) -> Iterator[ast.AST]:
    """The nodes below `root` in its own scope, roughly in the order in which they are run."""
    stack = _children(root)[::-1]
    while stack:
        yield (node := stack.pop())
        if not isinstance(node, SCOPES):
            stack.extend(_children(node)[::-1])


def _children(node: ast.AST) -> list[ast.AST]:
    # Contexts and operators are shared objects, which have no one place.
    shared = (ast.expr_context, ast.operator, ast.boolop, ast.cmpop, ast.unaryop)
    children = [child for child in ast.iter_child_nodes(node) if not isinstance(child, shared)]
    if isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr):
        return children[::-1]
    if isinstance(node, COMPREHENSIONS):
        return sorted(children, key=lambda child: not isinstance(child, ast.comprehension))
    return children
