"""The right value for a top-level variable, or for a piece of it."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping

from grader.engine.lines.candidates import REWRITE
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.repairs import Repairs
from grader.engine.listing import bound_by, changed_by, nodes_in


def right_definition(edit: Editor, node: ast.stmt, repairs: Repairs) -> None:
    """Add the candidates for a top-level variable that the homework can make, or for its parts."""
    if not isinstance(node, ast.Assign | ast.AnnAssign) or not node.value:
        return
    listing = edit.run.listing
    for name, (whole, pieces) in repairs.definitions.items():
        making = [one for one in listing.reached_from([name]) if _is_a_step(one)]
        if node in making:
            _right_pieces(edit, node.value, pieces)
        # If it is made on several lines, the fault may be on any of them.
        if name in bound_by(node) and node.lineno == node.end_lineno:
            others = [one for one in making if one is not node]
            if not any(_words_in(one) & pieces.keys() or changed_by(one) for one in others):
                edit.put(whole, REWRITE, at=node.value)


def _is_a_step(statement: ast.stmt) -> bool:
    """Whether it makes or changes a value, and is no definition of a function or a class."""
    is_lambda = isinstance(getattr(statement, "value", None), ast.Lambda)
    return isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr) and not is_lambda


def _right_pieces(edit: Editor, value: ast.expr, pieces: Mapping[str, str]) -> None:
    """Each expression that holds just one of the words is replaced: alone, and with its like."""
    level = [value]
    while level:
        changes = []
        for node in level:
            held = [text for word, text in pieces.items() if word in _words_in(node)]
            if len(held) == 1 and node.lineno == node.end_lineno:
                edit.put(held[0], REWRITE, at=node)
                changes.append((node.lineno, (edit.run.code.span(node), f"({held[0]})")))
        if len(changes) > 1:
            edit.change([change for _, change in changes], REWRITE, "other", changes[0][0])
        level = [part for node in level for part in _parts_of(node)]


def _words_in(node: ast.AST) -> set[object]:
    return {one.value for one in nodes_in(node) if isinstance(one, ast.Constant)}


def _parts_of(node: ast.AST) -> Iterator[ast.expr]:
    for child in ast.iter_child_nodes(node):
        yield from [child] if isinstance(child, ast.expr) else _parts_of(child)
