"""Expressions as nodes. Spellings that a disguise can swap give the same node."""

from __future__ import annotations

import ast
from collections import Counter

from grader.staff.copies.graph import Function, Guard, Node, Scope, guarded, inner_guard, value_of

# Any other attribute may be a field that the student named, so its name is dropped.
BUILT_IN_METHODS = frozenset(dir(str) + dir(list) + dir(set) + dir(Counter))
LARGEST_KEPT_NUMBER = 1_000_000
MODULE = "imported module"

Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp


def read_expression(code: ast.expr, scope: Scope) -> Node:
    """The node for an expression's value."""
    line = code.lineno
    # The commonest kinds come first, for speed.
    if isinstance(code, ast.Name):
        return scope.find(code.id) or Node(code.id, [])
    if isinstance(code, ast.Call):
        return _read_call(code, scope)
    if isinstance(code, ast.Constant):
        return Node(_constant_label(code.value), [], line)
    if isinstance(code, ast.Attribute):
        return _read_attribute(code, scope)
    if isinstance(code, ast.Subscript):
        return Node("item", _read_all([code.value, code.slice], scope), line)
    if isinstance(code, ast.Compare):
        return _read_comparisons(code, scope)
    if isinstance(code, ast.BinOp):
        return arithmetic(code.op, _read_all([code.left, code.right], scope), line)
    if isinstance(code, ast.BoolOp):
        # With `not` dropped, De Morgan's laws turn `and` into `or`.
        return Node("and/or", _read_all(code.values, scope), line, ordered=False)
    if isinstance(code, ast.UnaryOp) and isinstance(code.op, ast.Not):
        return read_expression(code.operand, scope)
    if isinstance(code, ast.IfExp):
        # The same as a variable that is assigned in both branches of an `if`.
        values = [guarded(value, guard) for value, guard in read_choices(code, scope, None)]
        return Node("variable", values, ordered=False)
    if isinstance(code, Comprehension):
        return _read_comprehension(code, scope)
    if isinstance(code, ast.Lambda):
        body = ast.copy_location(ast.Return(code.body), code.body)
        return function_node(code.args, [body], scope, line)
    if isinstance(code, ast.NamedExpr):
        value = read_expression(code.value, scope)
        scope.define(code.target.id, value)
        return value
    parts = [part for part in ast.iter_child_nodes(code) if isinstance(part, ast.expr)]
    ordered = not isinstance(code, ast.Dict | ast.Set)
    return Node(type(code).__name__, _read_all(parts, scope), line, ordered)


def read_choices(code: ast.expr, scope: Scope, guard: Guard) -> list[tuple[Node, Guard]]:
    """Each value that `a if test else b` may have, with its guard. Other code has one value."""
    if not isinstance(code, ast.IfExp):
        return [(read_expression(code, scope), guard)]
    guard = inner_guard("if", read_expression(code.test, scope), guard, code.lineno)
    return read_choices(code.body, scope, guard) + read_choices(code.orelse, scope, guard)


def function_node(parameters: ast.arguments, body: list[ast.stmt], scope: Scope, line: int) -> Node:
    """The node for a function. Its body waits in the scope, to be read last."""
    node = Node("function", [], line, ordered=False)
    scope.unread.append(Function(node, parameters, body, scope))
    return node


def arithmetic(operator: ast.operator, operands: list[Node], line: int) -> Node:
    """The node for `a + b` and its kin."""
    commutes = isinstance(operator, ast.Add | ast.Mult | ast.BitOr | ast.BitAnd)
    return Node(type(operator).__name__, operands, line, ordered=not commutes)


def read_loop(target: ast.expr, items: ast.expr, scope: Scope, guard: Guard) -> Node:
    """Define the variables of `for target in items`, and give the guard of the loop's body."""
    each = _each_of(read_expression(items, scope), items.lineno)
    guard = inner_guard("for", each, guard, items.lineno)
    for name, value in unpack(target, each):
        if isinstance(name, ast.Name):
            scope.define(name.id, value, guard)
    return guard


def unpack(target: ast.expr, value: Node) -> list[tuple[ast.expr, Node]]:
    """What each target of `a, b = value` receives: the same as `value[0]` and `value[1]`."""
    if isinstance(target, ast.Starred):
        return unpack(target.value, value)
    if not isinstance(target, ast.Tuple | ast.List):
        return [(target, value)]
    received = []
    written_out = value.label == "Tuple" and len(value.inputs) == len(target.elts)
    for index, part in enumerate(target.elts):
        if written_out:
            item = value.inputs[index]
        else:
            item = Node("item", [value, Node(_constant_label(index), [])], target.lineno)
        received += unpack(part, item)
    return received


def _read_all(expressions: list[ast.expr], scope: Scope) -> list[Node]:
    return [read_expression(code, scope) for code in expressions]


def _constant_label(value: object) -> str:
    if value is None or isinstance(value, bool):
        return str(value)
    if isinstance(value, int | float) and value <= LARGEST_KEPT_NUMBER:
        return str(float(value))
    return "constant"  # a string is as easy to change as a name


def _read_call(code: ast.Call, scope: Scope) -> Node:
    function = read_expression(code.func, scope)
    name = value_of(function).label
    if name in ("map", "filter"):
        comprehension = _as_comprehension(name, code)
        if comprehension is not None:
            return _read_comprehension(comprehension, scope)
    arguments = _read_all(code.args, scope)
    for keyword in code.keywords:
        arguments.append(read_expression(keyword.value, scope))
    if name in ("list", "tuple") and len(arguments) == 1:
        return arguments[0]  # the same items
    return Node("call", [function, *arguments], code.lineno)


def _as_comprehension(name: str, call: ast.Call) -> ast.GeneratorExp | None:
    """The comprehension that says the same as `map` or `filter` with a lambda."""
    match call.args:
        case [ast.Lambda(ast.arguments(args=[parameter]), body), items]:
            item = ast.copy_location(ast.Name(parameter.arg, ast.Load()), call)
            if name == "map":
                code = ast.GeneratorExp(body, [ast.comprehension(item, items, [], 0)])
            else:
                code = ast.GeneratorExp(item, [ast.comprehension(item, items, [body], 0)])
            return ast.copy_location(code, call)
    return None


def _each_of(items: Node, line: int) -> Node:
    value = value_of(items)
    if value.label == "comprehension" and len(value.inputs) == 1:
        return value.inputs[0]  # two loops in a row are one loop
    return Node("each", [items], line)


def _read_attribute(code: ast.Attribute, scope: Scope) -> Node:
    owner = read_expression(code.value, scope)
    if owner.stands_for is not None and owner.stands_for.label == MODULE:
        return Node(code.attr, [])  # `math.log2` is the same as an imported `log2`
    label = "." + code.attr if code.attr in BUILT_IN_METHODS else "field"
    return Node(label, [owner], code.lineno)


def _read_comparisons(code: ast.Compare, scope: Scope) -> Node:
    operands = _read_all([code.left, *code.comparators], scope)
    comparisons = []
    for operator, left, right in zip(code.ops, operands, operands[1:], strict=False):
        comparisons.append(_comparison(operator, left, right, code.lineno))
    if len(comparisons) == 1:
        return comparisons[0]
    return Node("and/or", comparisons, code.lineno, ordered=False)


def _comparison(operator: ast.cmpop, left: Node, right: Node, line: int) -> Node:
    """A comparison, its mirror image and its negation are one."""
    if isinstance(operator, ast.Lt | ast.GtE):
        return Node("less", [left, right], line)
    if isinstance(operator, ast.Gt | ast.LtE):
        return Node("less", [right, left], line)
    if isinstance(operator, ast.In | ast.NotIn):
        return Node("in", [left, right], line)
    return Node("equal", [left, right], line, ordered=False)


def _read_comprehension(code: Comprehension, outer: Scope) -> Node:
    scope = outer.inner()
    guard: Guard = None
    for loop in code.generators:
        guard = read_loop(loop.target, loop.iter, scope, guard)
        for test in loop.ifs:
            guard = inner_guard("if", read_expression(test, scope), guard, test.lineno)
    parts = [code.key, code.value] if isinstance(code, ast.DictComp) else [code.elt]
    values = [guarded(value, guard) for value in _read_all(parts, scope)]
    return Node("comprehension", values, code.lineno)
