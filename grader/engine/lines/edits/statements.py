"""Small changes to one statement, or to the order of two."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import combinations

from grader.engine.lines.candidates import CHANGE, REWRITE, SLIP, ChangeKind
from grader.engine.lines.edits.definitions import edit_definition
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.loops import edit_in_loop
from grader.engine.lines.edits.patterns import edit_cases
from grader.engine.lines.edits.placement import move_statements
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.engine.lines.sites import last_name, name_called
from grader.engine.listing import nodes_in

AUGMENTED = ("+=", "-=", "*=", "=")


def edit_statement(edit: Editor, node: ast.stmt, known: Vocabulary) -> None:
    """Add the candidates for this statement."""
    in_function = any(isinstance(parent, ast.FunctionDef) for parent in edit.site.parents)
    match node:
        case ast.Expr() if in_function:
            _never_returned(edit, node)
            _lost_result(edit, node)
        case ast.Expr():
            _lost_result(edit, node)
        case ast.Return(value=None):
            for result in ("0", "True", "False", *edit.names):
                edit.put(f"return {result}", SLIP, "add-return")
        case ast.Return(value=ast.expr() as value) if _is_in_a_generator(edit):
            edit.put(f"yield {edit.bracketed(value)}", SLIP)
        case ast.AugAssign(target=target, value=value):
            for operator in AUGMENTED:
                edit.put(f"{edit.text(target)} {operator} {edit.bracketed(value)}", SLIP)
            if edit.run.sorts(value) - {"number"}:  # it adds the parts of one item
                edit.put(f"[{edit.text(value)}]", SLIP, at=value)
        case ast.Assign(targets=[target], value=value):
            _assignment(edit, target, value, known)
        case ast.If(test=test):
            edit.put("False", CHANGE, "removal", at=test)
            edit.put("True", CHANGE, "removal", at=test)
            _other_keyword(edit, node)
        case ast.Match():
            edit_cases(edit, node, known)
        case ast.Try(handlers=[ast.ExceptHandler(type=ast.expr() as caught), *_]):
            edit.put("Exception", SLIP, "statement", at=caught)
    if in_function and isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
        edit.put("pass", SLIP if isinstance(node, ast.Expr) else CHANGE, "statement")
    edit_in_loop(edit, node)
    edit_definition(edit, node, known)
    move_statements(edit, node)
    _order_of_tests(edit, node)
    _order_of_targets(edit, node)


def _is_in_a_generator(edit: Editor) -> bool:
    inside = (one for function in edit.site.functions[-1:] for one in nodes_in(function))
    return any(isinstance(one, ast.Yield | ast.YieldFrom) for one in inside)


def _never_returned(edit: Editor, node: ast.Expr) -> None:
    """A value is made, or only printed. If its block goes on to a `return`, none is missing."""
    value = node.value
    if isinstance(value, ast.Call) and name_called(value) == "print" and value.args:
        value = value.args[-1]
    # After `node.set(...)`, returning it may cure as well as keeping it, which is meant.
    is_method = isinstance(getattr(value, "func", None), ast.Attribute)
    block = getattr(edit.site.parent, "body", [])
    returns_later = node in block and isinstance(block[-1], ast.Return)
    kind: ChangeKind = "statement" if returns_later else "add-return"
    edit.put(f"return {edit.bracketed(value)}", CHANGE if is_method else SLIP, kind)


def _lost_result(edit: Editor, node: ast.Expr) -> None:
    """A statement makes a value, and nothing keeps it."""
    text = edit.bracketed(node.value)
    match node.value:
        case ast.Compare(
            ast.Name() | ast.Attribute() | ast.Subscript() as left, [ast.Eq()], [right]
        ):
            edit.put(f"{edit.text(left)} = {edit.bracketed(right)}", SLIP)
        case ast.Call(
            func=ast.Attribute(value=ast.Name() | ast.Attribute() | ast.Subscript() as receiver)
        ) if not _is_a_module(edit, receiver):
            edit.put(f"{edit.text(receiver)} = {text}", SLIP, "keep-result")
            if isinstance(receiver, ast.Name):  # it changes what the caller still needs
                copied = f"{receiver.id} = __import__('copy').copy({receiver.id})"
                is_made_here = edit.scopes.origin(edit.site, receiver) is not receiver
                edit.insert(copied, node, REWRITE if is_made_here else CHANGE, "statement")
            else:  # a part of a record or a map that never changes
                whole = edit.text(receiver.value)
                key = (
                    edit.text(receiver.slice)
                    if isinstance(receiver, ast.Subscript)
                    else repr(receiver.attr)
                )
                edit.put(f"{whole} = {whole}.set({key}, {text})", SLIP, "keep-result")
        case ast.Call(args=[ast.Name(id=name), *_]):  # as in `sorted(attributes)`
            kept = f"list({text})" if "iterator" in edit.run.sorts(node.value) else text
            edit.put(f"{name} = {kept}", SLIP, "keep-result")
        case ast.Attribute():  # a method that is never called
            edit.put(f"{text}()", SLIP, "statement")
        case ast.UnaryOp(ast.UAdd(), ast.UnaryOp(operand=ast.Name(id=name))):  # ++count
            edit.put(f"{name} += 1", SLIP, "statement")


def _is_a_module(edit: Editor, node: ast.expr) -> bool:
    definitions = edit.run.listing.definitions(getattr(node, "id", ""))
    return any(isinstance(one, ast.Import) for one in definitions)


def _assignment(edit: Editor, target: ast.expr, value: ast.expr, known: Vocabulary) -> None:
    text = edit.bracketed(value)
    match target:
        case ast.Name() | ast.Tuple():
            for one in getattr(target, "elts", [target]):
                _other_variable(edit, one, known)
        case ast.Attribute(value=owner, attr=field):
            for other in known.fields_like(field, is_defined=field in known.fields):
                edit.put(f"{edit.text(owner)}.{other} = {text}", SLIP)
            if isinstance(owner, ast.Name):  # of a record that never changes
                edit.put(f"{owner.id} = {owner.id}.set({field}={text})", SLIP)
        case ast.Subscript(value=ast.Name(id=name), slice=key):
            if isinstance(value, ast.List):  # it overwrites the list that it should add to
                edit.put(f"{name}.setdefault({edit.text(key)}, []).extend({text})", CHANGE)
            if isinstance(value, ast.Dict):
                edit.put(f"{name}.setdefault({edit.text(key)}, {{}}).update({text})", CHANGE)
            edit.put(f"{name} = {name}.set({edit.text(key)}, {text})", SLIP)


def _other_variable(edit: Editor, target: ast.expr, known: Vocabulary) -> None:
    """A value goes to a variable that nothing reads, or to a parameter in place of a field."""
    name, span, line = last_name(target), edit.run.code.span(target), target.lineno
    if not isinstance(target, ast.Name):
        return
    if "self" in edit.names and name in known.written:
        edit.change([(span, f"self.{name}")], SLIP, "rename", line)
    if isinstance(edit.site.parent, ast.ClassDef) and name not in known.written:
        for other in get_close_matches(name, set(known.keywords + known.written) - {name}, n=1):
            edit.change([(span, other)], SLIP, "rename", line)
    if edit.run.is_unused(edit.site, name):
        alike = get_close_matches(name, [one for one in edit.names if one != name], n=1)
        for other in alike:
            edit.change([(span, other)], SLIP, "rename", line)
        for other in edit.names:
            edit.change([(span, other)], CHANGE, "other", line)


def _other_keyword(edit: Editor, node: ast.If) -> None:
    """An `elif` whose case may hold as well as the one before, or an `if` that should repeat."""
    start, _ = edit.run.code.span(node)
    if edit.run.code.data.startswith(b"elif", start):
        edit.change([((start, start + len("elif")), "if")], SLIP, "other", node.lineno)
    elif not node.orelse and not isinstance(node.body[-1], ast.Return):
        edit.change([((start, start + len("if")), "while")], REWRITE, "other", node.lineno)


def _order_of_tests(edit: Editor, node: ast.stmt) -> None:
    """Two `if`s of one block, or an `if` and its `elif`, change places."""
    span, text = edit.run.code.span, edit.text
    for block in (getattr(node, "body", []), getattr(node, "orelse", [])):
        tests = [one for one in block if isinstance(one, ast.If)]
        for one, other in combinations(tests[:4], 2):
            edit.swap(one, other, CHANGE)
    match node:
        case ast.If(orelse=[ast.If() as following]):
            first, second = (
                (span(one.body[0])[0], span(one.body[-1])[1]) for one in (node, following)
            )
            bodies = [
                (first, edit.run.code.changed(second, [])),
                (second, edit.run.code.changed(first, [])),
            ]
            tested = [
                (span(node.test), text(following.test)),
                (span(following.test), text(node.test)),
            ]
            edit.change(bodies + tested, CHANGE, "other", node.lineno)


def _order_of_targets(edit: Editor, node: ast.stmt) -> None:
    """As in `for count, label in counts.items()`."""
    if isinstance(node, ast.Assign | ast.Return | ast.For):
        for target in nodes_in(node.target if isinstance(node, ast.For) else node):
            if isinstance(target, ast.Tuple) and isinstance(target.ctx, ast.Store):
                for one, other in combinations(target.elts[:4], 2):
                    edit.swap(one, other, CHANGE)


def swap_words(edit: Editor, words: Sequence[str]) -> None:
    """Two of the homework's words in one top-level statement change places."""
    constants = [one for one in nodes_in(edit.site.node) if isinstance(one, ast.Constant)]
    found = sorted((one for one in constants if one.value in words), key=edit.run.code.span)
    for one, other in combinations(found[:6], 2):
        if one.value != other.value:
            edit.swap(one, other, SLIP)


def lower_words(edit: Editor, words: Sequence[str]) -> None:
    """Several of the homework's words in one top-level statement have capitals."""
    constants = [one for one in nodes_in(edit.site.node) if isinstance(one, ast.Constant)]
    found = [one for one in constants if one.value not in words and str(one.value).lower() in words]
    if len(found) > 1:
        changes = [(edit.run.code.span(one), repr(str(one.value).lower())) for one in found]
        edit.change(changes, SLIP, "other", min(one.lineno for one in found))
