"""Assignments that only fill in a new object, and so are no side effects."""

from __future__ import annotations

import ast
from collections.abc import Iterator

CONSTRUCTORS = ("__init__", "__new__", "__post_init__")


def building(nodes: list[ast.AST]) -> Iterator[ast.AST]:
    """`self.x = x` in a constructor makes a value rather than changing one."""
    for function in nodes:
        if isinstance(function, ast.FunctionDef) and function.name in CONSTRUCTORS:
            inside = list(ast.walk(function))
            own = {*(argument.arg for argument in function.args.args[:1]), *_new_objects(inside)}
            augmented = {node.target for node in inside if isinstance(node, ast.AugAssign)}
            yield from (node for node in inside if _fills(node, own) and node not in augmented)


def _new_objects(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(id=name)], ast.Call(func=ast.Attribute(attr="__new__"))):
                yield name


def _fills(node: ast.AST, own: set[str]) -> bool:
    match node:
        case (
            ast.Attribute(value=ast.Name(id=name), ctx=ast.Store())
            | ast.Attribute(value=ast.Attribute(value=ast.Name(id=name), attr="__dict__"))
            | ast.Subscript(value=ast.Attribute(value=ast.Name(id=name), attr="__dict__"))
        ):
            return name in own
        case ast.Call(func=ast.Attribute(attr="__setattr__") | ast.Name(id="setattr")):
            return True
    return False
