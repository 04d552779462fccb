"""Statements as nodes: what a function returns and changes, each under its condition.

The order of the statements is not kept, so reordering them changes nothing.
"""

from __future__ import annotations

import ast

from grader.staff.copies.expressions import (
    MODULE,
    arithmetic,
    function_node,
    read_choices,
    read_expression,
    read_loop,
    unpack,
)
from grader.staff.copies.graph import (
    Function,
    Guard,
    Node,
    Scope,
    add_value,
    guarded,
    inner_guard,
    value_of,
)

JUMPS = (ast.Return, ast.Break, ast.Continue)


def read_module(statements: list[ast.stmt]) -> dict[str, Node]:
    """The node for each top-level name."""
    scope = Scope()
    Body(scope).read_block(statements, None)
    while scope.unread:
        _read_function(scope.unread.popleft())
    return scope.variables


def _read_function(function: Function) -> None:
    scope = function.scope.inner()
    given = function.parameters
    for parameter in [
        *given.posonlyargs,
        *given.args,
        given.vararg,
        *given.kwonlyargs,
        given.kwarg,
    ]:
        if parameter is not None:
            scope.define(parameter.arg, Node("parameter", []))
    body = Body(scope)
    body.read_block(function.body, None)
    # A function that returns nothing is there for what it changes.
    function.node.inputs += body.results or body.changes


class Body:
    """Reads the statements of one module, class or function."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.results: list[Node] = []  # what it returns or yields, and the helpers that it calls
        self.changes: list[Node] = []  # such as `x.append(...)`

    def read_block(self, statements: list[ast.stmt], guard: Guard) -> bool:
        """Read statements in turn. True if the block always jumps away before its end."""
        for statement in statements:
            if not isinstance(statement, ast.If):
                self._read_statement(statement, guard)
                if isinstance(statement, JUMPS):
                    return True
            elif isinstance(statement.test, ast.Constant):
                taken = statement.body if statement.test.value else statement.orelse
                if self.read_block(taken, guard):
                    return True
            else:
                # The two guards have one shape, so swapping the branches changes nothing.
                test = self._value(statement.test)
                body_guard = inner_guard("if", test, guard, statement.lineno)
                else_guard = inner_guard("if", test, guard, statement.lineno)
                body_jumps = self.read_block(statement.body, body_guard)
                else_jumps = self.read_block(statement.orelse, else_guard)
                if body_jumps and else_jumps:
                    return True
                # After an early `return`, the rest of the block belongs to the other branch.
                if body_jumps:
                    guard = else_guard
                elif else_jumps:
                    guard = body_guard
        return False

    def _read_statement(self, code: ast.stmt, guard: Guard) -> None:
        """`assert`, `raise`, `pass`, `del` and the like compute nothing, and are left out."""
        if isinstance(code, ast.Return):
            if code.value is not None:
                for value, inner in read_choices(code.value, self.scope, guard):
                    if value_of(value).label != "None":  # the same as no `return` at all
                        self.results.append(guarded(value, inner))
        elif isinstance(code, ast.Expr):
            self._read_effect(code.value, guard)
        elif isinstance(code, ast.Assign):
            value = self._value(code.value)
            for target in code.targets:
                self._assign(target, value, guard)
        elif isinstance(code, ast.FunctionDef | ast.AsyncFunctionDef):
            node = function_node(code.args, code.body, self.scope, code.lineno)
            self.scope.assign(code.name, node, guard)
        elif isinstance(code, ast.AnnAssign):
            if code.value is not None:
                self._assign(code.target, self._value(code.value), guard)
        elif isinstance(code, ast.AugAssign):
            operands = [self._value(code.target), self._value(code.value)]
            self._assign(code.target, arithmetic(code.op, operands, code.lineno), guard)
        elif isinstance(code, ast.For | ast.AsyncFor):
            self.read_block(code.body, read_loop(code.target, code.iter, self.scope, guard))
            self.read_block(code.orelse, guard)
        elif isinstance(code, ast.While):
            if not isinstance(code.test, ast.Constant) or code.test.value:
                inner = inner_guard("while", self._value(code.test), guard, code.lineno)
                self.read_block(code.body, inner)
            self.read_block(code.orelse, guard)
        elif isinstance(code, ast.Import):
            for alias in code.names:
                self.scope.define(alias.asname or alias.name.partition(".")[0], Node(MODULE, []))
        elif isinstance(code, ast.ImportFrom):
            for alias in code.names:
                self.scope.define(alias.asname or alias.name, Node(alias.name, []))
        elif isinstance(code, ast.ClassDef):
            self._read_class(code, guard)
        elif isinstance(code, ast.Match):
            self._read_match(code, guard)
        elif isinstance(code, ast.Try | ast.TryStar):
            self.read_block(code.body + code.orelse, guard)
            for handler in code.handlers:
                self.read_block(handler.body, Node("except", [], handler.lineno))
            self.read_block(code.finalbody, guard)
        elif isinstance(code, ast.With | ast.AsyncWith):
            for item in code.items:
                if item.optional_vars is not None:
                    self._assign(item.optional_vars, self._value(item.context_expr), guard)
            self.read_block(code.body, guard)

    def _value(self, code: ast.expr) -> Node:
        return read_expression(code, self.scope)

    def _assign(self, target: ast.expr, value: Node, guard: Guard) -> None:
        for part, received in unpack(target, value):
            if isinstance(part, ast.Name):
                self.scope.assign(part.id, received, guard)
            else:
                self._change(part, Node("store", [self._value(part), received], part.lineno), guard)

    def _read_effect(self, code: ast.expr, guard: Guard) -> None:
        """An expression whose value is dropped matters only if it can change something."""
        if isinstance(code, ast.Yield | ast.YieldFrom):
            self.results.append(guarded(self._value(code), guard))
        elif isinstance(code, ast.Call):
            self._change(code.func, self._value(code), guard)

    def _change(self, place: ast.expr, change: Node, guard: Guard) -> None:
        """Record `x.append(...)`, `x[i] = ...` or `x(...)`, where `place` starts with x."""
        while isinstance(place, ast.Attribute | ast.Subscript):
            place = place.value
        variable = self.scope.find(place.id) if isinstance(place, ast.Name) else None
        if variable is None:
            return  # `print(...)` and other built-ins
        first_value = variable.inputs[0].stands_for or variable.inputs[0]
        if first_value.label == MODULE:
            return  # `logging.debug(...)` and the like
        if first_value.label == "function":
            self.results.append(guarded(change, guard))
        else:
            add_value(variable, change, guard)
            self.changes.append(guarded(change, guard))

    def _read_class(self, code: ast.ClassDef, guard: Guard) -> None:
        members = self.scope.inner()
        Body(members).read_block(code.body, None)
        inputs = [self._value(base) for base in code.bases] + list(members.variables.values())
        self.scope.assign(code.name, Node("class", inputs, code.lineno, ordered=False), guard)

    def _read_match(self, code: ast.Match, guard: Guard) -> None:
        subject = self._value(code.subject)
        for case in code.cases:
            line = case.pattern.lineno
            test = Node(type(case.pattern).__name__, [subject], line)
            inner = inner_guard("if", test, guard, line)
            for part in ast.walk(case.pattern):
                if isinstance(part, ast.MatchAs | ast.MatchStar) and part.name is not None:
                    self.scope.define(part.name, Node("field", [subject], line), inner)
            if case.guard is not None:
                inner = inner_guard("if", self._value(case.guard), inner, line)
            self.read_block(case.body, inner)
