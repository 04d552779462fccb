"""Reading a student's Python without running it."""

from __future__ import annotations

import ast
import warnings
from typing import NamedTuple

NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)


class Outline(NamedTuple):
    """A file's code, without its comments and layout."""

    whole: str
    functions: dict[str, str]  # the body of each top-level function, less its docstring


def parse(source: str) -> ast.Module:
    """Raises one of NOT_PYTHON. Python's warnings about the code are not ours to print."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def outline(source: str) -> Outline:
    """A file that does not parse keeps its text, and shows no functions."""
    try:
        module = parse(source)
        functions = [one for one in module.body if isinstance(one, ast.FunctionDef)]
        return Outline(ast.dump(module), {one.name: _body(one) for one in functions})
    except NOT_PYTHON:
        return Outline(source.rstrip(), {})


def _body(function: ast.FunctionDef) -> str:
    statements = function.body if ast.get_docstring(function) is None else function.body[1:]
    return "\n".join(map(ast.dump, statements))
