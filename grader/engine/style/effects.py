"""Statements and calls that change something, or that may."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from grader.engine.style.constructors import building
from grader.engine.style.loops import accumulations

# pyrsistent has pure methods of many of these names, so only the receiver can tell.
METHODS = frozenset(
    """append appendleft extend extendleft insert remove pop popleft popitem clear sort reverse
    rotate add discard update setdefault subtract move_to_end difference_update
    intersection_update symmetric_difference_update __setitem__ __delitem__ __iadd__""".split()  # noqa: SIM905
)
FUNCTIONS = {
    "builtins": "setattr delattr",
    "operator": "setitem delitem iconcat __setitem__ __delitem__",
    "random": "shuffle",
    "heapq": "heappush heappop heapify heapreplace heappushpop",
    "bisect": "insort insort_left insort_right",
}
CHANGERS = frozenset(
    f"{home}.{name}" for home, names in FUNCTIONS.items() for name in names.split()
)
IN_PLACE_OPERATORS = ("operator.iadd", "operator.ior", "operator.iconcat")
CONTAINERS = ("list", "dict", "set", "sorted", "defaultdict", "Counter", "deque", "OrderedDict")
LITERALS = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)


class Effect(NamedTuple):
    """A side effect, or a place that may be one."""

    line: int
    what: str
    depends_on: ast.AST | None = None  # it is one if this place's receiver is mutable
    likely: bool = True  # what to assume when no run gets there


class Context(NamedTuple):
    """What the whole file says about the names in it."""

    imports: dict[str, str]  # each imported name's full name
    mutable: set[str]  # names that are only ever bound to lists, dicts and sets
    discarded: set[ast.AST]  # what is called for no result


def effects(nodes: list[ast.AST]) -> list[Effect]:
    """Every side effect among these nodes, and every place that may be one."""
    alone = [node.value for node in nodes if isinstance(node, ast.Expr)]
    discarded: set[ast.AST] = {call.func for call in alone if isinstance(call, ast.Call)}
    context = Context(dict(_imports(nodes)), _mutable_names(nodes), discarded)
    found = [Effect(line, f"accumulates {name} in a loop") for line, name in accumulations(nodes)]
    accumulating = {effect.line for effect in found}
    in_constructors = set(building(nodes))
    for node in nodes:
        effect = None if node in in_constructors else _effect(node, context)
        if effect and not (effect.depends_on and effect.line in accumulating):
            found.append(effect)
    return found


def _effect(node: ast.AST, context: Context) -> Effect | None:
    match node:
        case ast.Global() | ast.Nonlocal():
            return Effect(node.lineno, f"uses {type(node).__name__.lower()}")
        case (
            ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store() | ast.Del())
        ):
            verb = "assigns to" if isinstance(node.ctx, ast.Store) else "deletes"
            part = "item" if isinstance(node, ast.Subscript) else "attribute"
            return Effect(node.lineno, f"{verb} an {part}")
        case ast.Call():
            return _of_call(node, context)
        case ast.Attribute() if node.attr in METHODS:
            return _of_method(node, context)
        case ast.AugAssign(target=ast.Name(id=name)):
            if name in context.mutable:
                return Effect(node.lineno, f"changes {name} in place")
            return Effect(node.lineno, f"changes {name} in place", node, likely=False)
    return None


def _of_call(call: ast.Call, context: Context) -> Effect | None:
    match call:
        case ast.Call(func=ast.Attribute(attr="evolver")):
            return Effect(call.lineno, "uses an evolver")
        case ast.Call(func=ast.Attribute(attr="__setattr__" | "__delattr__")):
            return Effect(call.lineno, "assigns to an attribute")
        case ast.Call(func=func, args=[target, *_]) if _full_name(func, context) in CHANGERS:
            changer = "" if _fresh(target) else _full_name(func, context)
        # As in reduce(iadd, parts, []).
        case ast.Call(args=[step, _, start]) if _full_name(step, context) in IN_PLACE_OPERATORS:
            changer = _full_name(step, context) if _fresh(start) else ""
        case _:
            return None
    return Effect(call.lineno, f"changes a value in place, with {changer}") if changer else None


def _of_method(method: ast.Attribute, context: Context) -> Effect | None:
    receiver, name = method.value, getattr(method.value, "id", "")
    # Nobody can see a change to a value that has no name, as in set(xs).pop().
    if _fresh(receiver) or (method.attr == "pop" and isinstance(receiver, ast.Call)):
        return None
    what = f"changes {name or 'a value'} in place, with .{method.attr}"
    if name in context.mutable:
        return Effect(method.lineno, what)
    likely = method in context.discarded and name not in context.imports
    return Effect(method.lineno, what, method, likely)


def _fresh(node: ast.expr) -> bool:
    called = isinstance(node, ast.Call) and getattr(node.func, "id", "") in CONTAINERS
    return called or isinstance(node, LITERALS)


def _full_name(node: ast.expr, context: Context) -> str:
    match node:
        case ast.Name(id=name):
            return context.imports.get(name, f"builtins.{name}")
        case ast.Attribute(value=ast.Name(id=name), attr=attr) if name in context.imports:
            return f"{context.imports[name]}.{attr}"
    return ""


def _imports(nodes: list[ast.AST]) -> Iterator[tuple[str, str]]:
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            home = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((alias.asname or alias.name, home + alias.name) for alias in node.names)


def _mutable_names(nodes: list[ast.AST]) -> set[str]:
    fresh: set[ast.AST] = set()
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value and _fresh(node.value):
            fresh.update(node.targets if isinstance(node, ast.Assign) else [node.target])
    augmented = {node.target for node in nodes if isinstance(node, ast.AugAssign)}
    bound = [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    other = {name.id for name in bound if name not in fresh and name not in augmented}
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {name.id for name in bound if name in fresh} - other - parameters
