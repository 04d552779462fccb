"""Small changes to how a field or an item is looked up."""

from __future__ import annotations

import ast

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.vocabulary import Vocabulary


def edit_field(edit: Editor, node: ast.Attribute, known: Vocabulary) -> None:
    """Add the candidates for `owner.field`."""
    owner = edit.bracketed(node.value)
    for field in known.fields_like(node.attr, is_defined=bool(edit.run.sorts(node))):
        edit.put(f"{owner}.{field}", SLIP)
    if node.attr in known.own_fields and edit.run.sorts(node) & {"rows", "empty"}:
        for step in known.own_fields:  # as in `node.parent.rows`
            edit.put(f"{owner}.{step}.{node.attr}", LONG_SHOT)
    is_gone_over = isinstance(edit.site.parent, ast.comprehension | ast.For)
    if not is_gone_over:
        edit.put(owner, CHANGE)
    if node.attr == "name":
        edit.put(f"{owner}.values", SLIP)
    if node.attr == "values" and not is_gone_over:
        edit.put(f"{owner}.name", CHANGE)
    if not edit.site.is_called:
        edit.put(f"getattr({owner}, {node.attr!r}, None)", CHANGE)
    if edit.run.sorts(node) <= {"function"} and not edit.site.is_called:  # as `node.values` is
        edit.put(f"{owner}[{node.attr!r}]", SLIP)
        if node.attr in edit.names:
            edit.put(f"{owner}[{node.attr}]", SLIP)


def edit_subscript(edit: Editor, node: ast.Subscript, known: Vocabulary) -> None:
    """Add the candidates for `owner[key]`."""
    owner = edit.bracketed(node.value)
    # In `left[:at] + left[at + 1 :]` the whole would double the list at each level of a recursion.
    if not (isinstance(node.slice, ast.Slice) and isinstance(edit.site.parent, ast.BinOp)):
        edit.put(owner, SLIP)
    if not isinstance(node.slice, ast.Slice):
        for default in ("None", "0", "[]") if _may_lack_a_key(edit, node) else ():
            edit.put(f"{owner}.get({edit.bracketed(node.slice)}, {default})", CHANGE)
        if edit.run.sorts(node.slice) == {"number"}:
            edit.put(f"{owner}[:]", LONG_SHOT)
    else:
        _other_slices(edit, owner, node.slice)
    if edit.run.sorts(node.value) and not edit.run.sorts(node):  # it raised: a step is missing
        if not isinstance(node.slice, ast.Slice):
            _other_lookups(edit, node, known)
        missing_step(edit, node.value, known)


def _may_lack_a_key(edit: Editor, node: ast.Subscript) -> bool:
    return not edit.run.sorts(node.value) & {"rows", "attributes", "numbers", "labels", "parts"}


def _other_slices(edit: Editor, owner: str, part: ast.Slice) -> None:
    """It takes the wrong end, or forgets the items on the other side of one that it leaves out."""
    match part:
        case ast.Slice(lower=ast.UnaryOp(), upper=None):
            edit.put(f"{owner}[:1]", SLIP)
        case ast.Slice(lower=ast.BinOp(at, ast.Add()), upper=None):
            edit.put(f"{owner}[:{edit.text(at)}] + {owner}[{edit.text(at)} + 1 :]", CHANGE)
        case ast.Slice(lower=None, upper=ast.Name(id=name)):
            edit.put(f"{owner}[:{name}] + {owner}[{name} + 1 :]", CHANGE)


def missing_step(edit: Editor, owner: ast.expr, known: Vocabulary) -> None:
    """Add the candidates that look in a part of `owner`, and not in the whole."""
    text = edit.bracketed(owner)
    steps = [f"[{word!r}]" for word in known.words_near("")]
    steps += [f".{field}" for field in known.own_fields]
    steps += [f"[{place}]" for place in (0, 1, 2, -1)]
    steps += [f"[{name}({text})]" for name, count in known.own_functions.items() if count == 1]
    for inner in (f"list({text})", *(text + step for step in steps)):
        # A variable is better mended where it is made.
        edit.put(inner, REWRITE if isinstance(owner, ast.Name) else SLIP, at=owner)


def _other_lookups(edit: Editor, node: ast.Subscript, known: Vocabulary) -> None:
    """The key is kept as a text, among pairs, or in a list that runs beside this one."""
    owner, key = edit.bracketed(node.value), edit.text(node.slice)
    edit.put(f"{owner}[str({key})]", REWRITE)
    edit.put(f"dict({owner})[{key}]", CHANGE)
    edit.put(f"{owner}({key})", CHANGE)
    edit.put(f"next(iter({owner}.values()))", REWRITE)  # the only key is not always this one
    edit.put(f"getattr({owner}, {key})", CHANGE)
    match node.value:
        case ast.Subscript(value=whole, slice=ast.Constant(int(place))):
            for beside in (place - 1, place + 1):
                edit.put(f"{owner}[{edit.bracketed(whole)}[{beside}].index({key})]", CHANGE)
        case ast.Attribute(value=whole):
            for field in known.keywords:
                edit.put(f"{owner}[{edit.bracketed(whole)}.{field}.index({key})]", CHANGE)
