"""The right value for a top-level variable, or for a piece of it."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping

from grader.engine.lines.candidates import REWRITE, WAY_ROUND
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.repairs import Repairs
from grader.engine.listing import bound_by, changed_by


def right_definition(edit: Editor, node: ast.stmt, repairs: Repairs) -> None:
    """Add the candidates for a top-level variable whose right value the homework can make."""
    if not isinstance(node, ast.Assign | ast.AnnAssign) or not node.value:
        return
    for name in bound_by(node) & repairs.definitions.keys():
        whole, pieces = repairs.definitions[name]
        _right_pieces(edit, node.value, pieces)
        # If later statements add to it, the fault may be in any of them.
        if not any(name in changed_by(one) for one in edit.run.listing.statements):
            is_long = node.value.lineno != node.value.end_lineno
            edit.put(whole, WAY_ROUND if is_long else REWRITE, at=node.value, pattern=whole)


def _right_pieces(edit: Editor, value: ast.expr, pieces: Mapping[str, str]) -> None:
    """Each expression that holds just one of the words is replaced: alone, and with its like."""
    level = [value]
    while level:
        changes = []
        for node in level:
            words = {one.value for one in ast.walk(node) if isinstance(one, ast.Constant)}
            held = [text for word, text in pieces.items() if word in words]
            if len(held) == 1 and node.lineno == node.end_lineno:
                edit.put(held[0], REWRITE, at=node)
                changes.append((node.lineno, (edit.run.code.span(node), f"({held[0]})")))
        if len(changes) > 1:
            edit.change([change for _, change in changes], REWRITE, "other", changes[0][0])
        level = [part for node in level for part in _parts_of(node)]


def _parts_of(node: ast.AST) -> Iterator[ast.expr]:
    for child in ast.iter_child_nodes(node):
        yield from [child] if isinstance(child, ast.expr) else _parts_of(child)
