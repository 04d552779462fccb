"""Every small change to the functions of a source, each with the function that it is in."""

import ast
import copy
from typing import NamedTuple

OPERATORS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.FloorDiv}
COMPARISONS = {
    ast.Eq: (ast.NotEq, ast.GtE, ast.LtE, ast.Gt),
    ast.IsNot: (ast.Is,),
    ast.Is: (ast.IsNot,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
}


class Mutant(NamedTuple):
    function: str
    change: str
    source: str


def changes(node, names):
    """Other expressions that could stand in this one's place."""
    match node:
        case ast.BinOp() if type(node.op) in OPERATORS:
            yield ast.BinOp(node.left, OPERATORS[type(node.op)](), node.right)
            yield from (node.left, node.right)
        case ast.Compare(ops=[operator]):
            for other in COMPARISONS.get(type(operator), ()):
                yield ast.Compare(node.left, [other()], node.comparators)
        case ast.BoolOp():
            yield from node.values
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=int() | str() as value):
            yield ast.Constant(value * 2 if value else 1)
        case ast.Name(id="max" | "sum"):
            yield ast.Name("min", ast.Load())
        case ast.Name(ctx=ast.Load()) if node.id in names:
            yield from (ast.Name(name, ast.Load()) for name in names if name != node.id)
        case ast.Call(args=[first, *_]):
            yield from (first, ast.Constant(None))
            if getattr(node.func, "id", "") == "isinstance":
                yield ast.UnaryOp(ast.Not(), node)
    if isinstance(node, ast.Name) and node.id in (
        "examples",
        "attributes",
        "part",
        "shares",
        "parts",
    ):
        for cut in ("[1:]", "[:-1]", "[:2]", "[:3]"):
            yield ast.parse(node.id + cut, mode="eval").body


def mutants(source):
    """Docstrings and annotations are left alone. Each source keeps its line numbers."""
    lines = source.split("\n")
    for function in ast.parse(source).body:
        if not isinstance(function, ast.FunctionDef):
            continue
        body = function.body[bool(ast.get_docstring(function)) :]
        nodes = [node for statement in body for node in ast.walk(statement)]
        stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        names = list(dict.fromkeys([one.arg for one in function.args.args] + stored))
        for node in nodes:
            is_value = isinstance(node, ast.expr) and not isinstance(
                getattr(node, "ctx", None), ast.Store
            )
            if not is_value or node.lineno != node.end_lineno:
                continue
            for other in changes(node, names):
                changed, line = copy.copy(lines), lines[node.lineno - 1]
                new = (
                    f"{line[: node.col_offset]}({ast.unparse(other)}){line[node.end_col_offset :]}"
                )
                changed[node.lineno - 1] = new
                yield Mutant(function.name, new.strip(), "\n".join(changed))
