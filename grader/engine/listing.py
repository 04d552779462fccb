"""The student's file as text and syntax. It is read here, never run."""

from __future__ import annotations

import ast
import warnings
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from grader.common.text import clip, printable

MAX_QUOTED = 200  # characters of one line
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Listing:
    """`graded` are the names that the grader uses. Without `parse` it has no syntax."""

    def __init__(self, source: str, graded: Iterable[str], parse: bool = True) -> None:
        self.source, self.graded, self.parse = source, tuple(graded), parse

    @cached_property
    def module(self) -> ast.Module | None:
        """The syntax, or None if it cannot be had."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.source) if self.parse else None
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """The top-level statements that grading runs: none under `if __name__ == "__main__"`."""
        body = self.module.body if self.module else []
        return [part for statement in body for part in _outside_the_guard(statement)]

    @cached_property
    def reachable(self) -> list[ast.stmt]:
        """The statements that the graded names depend on, which leaves out tests and a main()."""
        return self.reached_from(self.graded)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node of the reachable statements."""
        module = ast.Module(self.reachable, [])
        return [module, *(node for one in self.reachable for node in nodes_in(one))]

    def reached_from(self, names: Iterable[str], except_through: str = "") -> list[ast.stmt]:
        """The statements that give these names their values, and all that those use, in order."""
        waiting, seen = list(names), {except_through}
        reached: set[ast.stmt] = set()
        while waiting:
            if (name := waiting.pop()) not in seen:
                seen.add(name)
                for statement in set(self._shaping[name]) - reached:
                    reached.add(statement)
                    waiting += names_in(statement)
        return [statement for statement in self.statements if statement in reached]

    def definitions(self, name: str) -> list[ast.stmt]:
        """The top-level statements that bind this name, in order."""
        return [one for one in self._shaping[name] if name in bound_by(one)]

    def line_of(self, name: str) -> int:
        """The line that last binds this name, or 0."""
        found = self.definitions(name)
        return found[-1].lineno if found else 0

    def statement_at(self, line: int) -> ast.stmt | None:
        """The top-level statement that covers this line."""
        covering = (
            one for one in self.statements if first_line(one) <= line <= (one.end_lineno or 0)
        )
        return next(covering, None)

    def quote(self, *numbers: int) -> tuple[tuple[int, str], ...]:
        """These lines with their numbers and their indentation, safe to show."""
        lines = self.source.split("\n")
        return tuple(
            (number, printable(clip(lines[number - 1][:1000].expandtabs(4).rstrip(), MAX_QUOTED)))
            for number in dict.fromkeys(numbers)
            if 0 < number <= len(lines)
        )

    @cached_property
    def _shaping(self) -> dict[str, list[ast.stmt]]:
        """For each top-level name, the statements that bind it or may change its value."""
        shaping = defaultdict(list)
        for statement in self.statements:
            for name in bound_by(statement) | changed_by(statement):
                shaping[name].append(statement)
        return shaping


@lru_cache(maxsize=2048)
def nodes_in(node: ast.AST) -> list[ast.AST]:
    """As `ast.walk`, which is too slow to repeat."""
    return list(ast.walk(node))


@lru_cache(maxsize=2048)
def names_in(node: ast.AST) -> frozenset[str]:
    """The names of all the variables and functions that stand in it."""
    return frozenset(one.id for one in nodes_in(node) if isinstance(one, ast.Name))


def first_line(statement: ast.stmt) -> int:
    """Where a statement starts, with its decorators."""
    decorators: list[ast.expr] = getattr(statement, "decorator_list", [])
    return decorators[0].lineno if decorators else statement.lineno


@lru_cache(maxsize=512)
def bound_by(statement: ast.stmt | ast.expr) -> frozenset[str]:
    """The names that a statement binds in its own scope."""
    names = set()
    for node in _in_own_scope(statement):
        match node:
            case ast.alias(name=name, asname=alias):
                names.add((alias or name).partition(".")[0])
            case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.MatchAs(name=str(name)):
                names.add(name)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                names.add(node.name)
    return frozenset(names)


@lru_cache(maxsize=512)
def changed_by(statement: ast.stmt) -> frozenset[str]:
    """Names whose values a statement may change, as in `tree[key] = leaf` or `tree.add(leaf)`."""
    names = set()
    for node in _in_own_scope(statement):
        match node:
            case (
                ast.Subscript(ctx=ast.Store() | ast.Del())
                | ast.Attribute(ctx=ast.Store() | ast.Del())
            ):
                names.add(_first_name(node))
            case ast.Expr(ast.Call(func=ast.Attribute() as method)):
                names.add(_first_name(method))
            case ast.FunctionDef(decorator_list=decorators):  # as in `@is_leaf.register`
                called = [one.func if isinstance(one, ast.Call) else one for one in decorators]
                names |= {
                    _first_name(one) for one in called if getattr(one, "attr", "") == "register"
                }
    return frozenset(names)


def _first_name(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _in_own_scope(statement: ast.AST) -> list[ast.AST]:
    nodes: list[ast.AST] = [statement]
    for node in nodes:
        if not isinstance(node, (*DEFINITIONS, ast.Lambda, ast.comprehension)):
            nodes.extend(ast.iter_child_nodes(node))
    return nodes


def _outside_the_guard(statement: ast.stmt) -> list[ast.stmt]:
    match statement:
        case ast.If(
            test=ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])
            | ast.Compare(ast.Constant("__main__"), [ast.Eq()], [ast.Name("__name__")])
        ):
            return statement.orelse
    return [statement]
