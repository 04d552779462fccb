"""A graph of how a program's values are computed, without the names that its author chose."""

from __future__ import annotations

import ast
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

NO_LINE = 0
MAX_SCOPES_DEEP = 30


@dataclass(slots=True, eq=False)
class Node:
    """One operation on its inputs. Unless `ordered`, the order of the inputs means nothing."""

    label: str
    inputs: list[Node]
    line: int = NO_LINE
    ordered: bool = True
    # A variable that is assigned once is only another name for its value.
    stands_for: Node | None = None
    guard: Guard = None


# The condition or loop under which a statement runs, or None at the top of a function.
Guard = Node | None


def guarded(value: Node, guard: Guard) -> Node:
    """The value, used under a condition.

    This keeps the condition from being dead code. It is no input, or one added `if` would change
    the shape of everything below it.
    """
    return value if guard is None else Node("guarded", [], stands_for=value, guard=guard)


def inner_guard(label: str, test: Node, outer: Guard, line: int) -> Node:
    """The guard of a branch or a loop, inside the guard around it."""
    return Node(label, [guarded(test, outer)], line)


@dataclass(slots=True)
class Scope:
    """The variables of a module, class, function or comprehension."""

    outer: Scope | None = None
    depth: int = 0
    variables: dict[str, Node] = field(default_factory=dict)
    # The guard under which each variable was first assigned.
    guards: dict[str, Guard] = field(default_factory=dict)
    # Functions are read last, since they may use names that are defined below them.
    unread: deque[Function] = field(default_factory=deque)

    def inner(self) -> Scope:
        """A new scope inside this one. The limit keeps `find` quick."""
        if self.depth == MAX_SCOPES_DEEP:
            raise RecursionError("scopes are nested too deep")
        return Scope(outer=self, depth=self.depth + 1, unread=self.unread)

    def find(self, name: str) -> Node | None:
        """The variable of that name here or further out. None means a built-in."""
        scope: Scope | None = self
        while scope is not None:
            if name in scope.variables:
                return scope.variables[name]
            scope = scope.outer
        return None

    def define(self, name: str, value: Node, guard: Guard = None) -> None:
        """Start a new variable, whatever the name meant before."""
        self.variables[name] = Node(
            "variable", [guarded(value, guard)], ordered=False, stands_for=value
        )
        self.guards[name] = guard

    def assign(self, name: str, value: Node, guard: Guard) -> None:
        """Replace the variable or, under another condition, give it one more possible value."""
        if name in self.variables and self.guards[name] is not guard:
            add_value(self.variables[name], value, guard)
        else:
            self.define(name, value, guard)


def add_value(variable: Node, value: Node, guard: Guard) -> None:
    """Record one more assignment to a variable, or a change to what it holds."""
    variable.inputs.append(guarded(value, guard))
    variable.stands_for = None


@dataclass(slots=True)
class Function:
    """A function or lambda whose node has no inputs until its body is read."""

    node: Node
    parameters: ast.arguments
    body: list[ast.stmt]
    scope: Scope


def reachable(roots: Iterable[Node]) -> list[Node]:
    """The nodes that the roots depend on, with variables replaced by what they stand for.

    Whatever is left out is dead code.
    """
    nodes = list(roots)
    seen = set(nodes)
    for node in nodes:  # grows as we go
        guards = [one.guard for one in node.inputs if one.guard is not None]
        node.inputs = [value_of(one) if one.stands_for else one for one in node.inputs]
        for one in node.inputs + guards:
            if one not in seen:
                seen.add(one)
                nodes.append(one)
    return nodes


def value_of(variable: Node) -> Node:
    """What a variable stands for, through any number of names. Other nodes stand for themselves."""
    chain = []
    value = variable
    while value.stands_for is not None:
        chain.append(value)
        value = value.stands_for
    for link in chain:  # so that a long chain of names is walked only once
        link.stands_for = value
    return value
