"""Small changes to a loop, or to a statement inside one."""

from __future__ import annotations

import ast
from itertools import pairwise

from grader.engine.lines.candidates import CHANGE, REWRITE, SLIP
from grader.engine.lines.edits.editor import Editor
from grader.engine.listing import bound_by, changed_by, names_in, nodes_in


def edit_in_loop(edit: Editor, node: ast.stmt) -> None:
    """Add the candidates for this statement, if it is a loop or is inside one."""
    if isinstance(node, ast.While):
        _counter(edit, node)
    if isinstance(node, ast.For):
        _position(edit, node)
    if isinstance(node, ast.For | ast.While):
        _never_undone(edit, node)
        _never_sorted(edit, node)
    if not any(isinstance(parent, ast.For | ast.While) for parent in edit.site.parents):
        return
    match node:
        case ast.Break():
            edit.put("continue", SLIP, "statement")
        case ast.Continue():
            edit.put("break", SLIP, "statement")
        case ast.Return() | ast.Pass():
            edit.put("continue", SLIP, "statement")
        case ast.Assign([ast.Name() | ast.Attribute() | ast.Subscript() as total], value):
            for operator in ("+=", "-=") if not _reads(value, edit.text(total), edit) else ():
                edit.put(f"{edit.text(total)} {operator} {edit.bracketed(value)}", SLIP)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(id=name), "append"), [item])):
            if isinstance(edit.site.parent, ast.If):  # a new best should start the list anew
                edit.put(f"{name} = [{edit.text(item)}]", CHANGE)
        case ast.If():
            _running_best(edit, node)
            _never_noted(edit, node)
            if not node.orelse:
                edit.append("continue", node.body, CHANGE, "statement")
                edit.append("break", node.body, REWRITE, "statement")
            elif isinstance(
                node.orelse[0], ast.Raise | ast.Return
            ):  # a search gives up at its first miss
                edit.put("continue", CHANGE, "statement", at=node.orelse[0])
    if isinstance(edit.site.parent, ast.For) and not isinstance(node, ast.If):
        _skip_if_empty(edit, node)


def _reads(value: ast.expr, text: str, edit: Editor) -> bool:
    return any(edit.text(one) == text for one in nodes_in(value) if isinstance(one, ast.expr))


def _running_best(edit: Editor, node: ast.If) -> None:
    """`if count > most:` must also note the new most."""
    match node.test:
        case ast.Compare(left, [ast.Gt() | ast.GtE() | ast.Lt() | ast.LtE()], [right]):
            for name, value in ((left, right), (right, left)):
                if isinstance(name, ast.Name):
                    noted = f"{name.id} = {edit.text(value)}"
                    edit.insert(noted, node.body[0], CHANGE, "statement", node.body[-1].lineno)


def _never_noted(edit: Editor, node: ast.If) -> None:
    """`if item not in seen:` must also note the item."""
    match node.test:
        case ast.Compare(item, [ast.NotIn()], [ast.Name(id=seen)]):
            for method in ("append", "add"):
                edit.insert(f"{seen}.{method}({edit.text(item)})", node.body[0], SLIP, "statement")


def _counter(edit: Editor, node: ast.While) -> None:
    """A loop's counter is never stepped."""
    for name in nodes_in(node.test):
        if isinstance(name, ast.Name) and name.id in edit.names:
            for step in ("+= 1", f"= {name.id}[1:]"):
                edit.append(f"{name.id} {step}", node.body, CHANGE, "statement")


def _position(edit: Editor, node: ast.For) -> None:
    """A count that starts at 0 before the loop, and is read in it, is never stepped."""
    read = {one.id: one for one in nodes_in(node) if isinstance(one, ast.Name)}
    for name in edit.names:
        start = edit.scopes.origin(edit.site, read[name]) if name in read else None
        is_zero = isinstance(start, ast.Constant) and start.value == 0
        if is_zero and edit.run.times_changed(edit.site.statement, name) == 1:
            edit.append(f"{name} += 1", node.body, CHANGE, "statement")


def _never_undone(edit: Editor, loop: ast.For | ast.While) -> None:
    """What is marked as taken before a loop over the branches must be given back after it."""
    for earlier in _before(edit, loop):
        match earlier:
            case ast.Expr(ast.Call(ast.Attribute(taken, "append" | "add"), [item])):
                undone = f"{edit.text(taken)}.remove({edit.text(item)})"
            case ast.Assign([ast.Subscript() as flag], ast.Constant(mark)):
                undone = f"{edit.text(flag)} = {not mark}"
            case _:
                continue
        edit.append(undone, [loop], CHANGE, "statement")


def _never_sorted(edit: Editor, loop: ast.For | ast.While) -> None:
    """It counts runs of equal items, which are not side by side."""
    for made, following in pairwise([*_before(edit, loop), loop]):
        for name in sorted((bound_by(made) | changed_by(made)) & names_in(loop)):
            if "labels" in edit.run.sorts_of(edit.site, name):
                edit.insert(f"{name} = sorted({name})", following, REWRITE, "statement")


def _before(edit: Editor, loop: ast.stmt) -> list[ast.stmt]:
    """The statements of its block that come before it."""
    block = getattr(edit.site.parent, "body", [])
    return block[: block.index(loop)] if loop in block else []


def _skip_if_empty(edit: Editor, node: ast.stmt) -> None:
    """A round of a loop should end here if a part is empty, or a count is 0."""
    for name in edit.names:
        if name in names_in(node) and edit.run.sorts_of(edit.site, name) & {"empty", "number"}:
            edit.insert(f"if not {name}: continue", node, REWRITE, "add-filter")
