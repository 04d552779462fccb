"""Small changes to one statement, or to the order of two."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from itertools import combinations

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, SLIP, Editor
from grader.engine.lines.placement import move_statements
from grader.engine.lines.sites import parameters
from grader.engine.listing import bound_by

AUGMENTED = ("+=", "-=", "*=", "=")


def edit_statement(edit: Editor, node: ast.stmt) -> None:
    """Add the candidates for this statement."""
    in_function = any(isinstance(parent, ast.FunctionDef) for parent in edit.site.parents)
    match node:
        case ast.Expr(value=value) if in_function:
            edit.put(f"return {edit.bracketed(value)}", SLIP, "add-return")
            _lost_result(edit, value)
        case ast.Return(value=None):
            for result in ("0", "True", "False", *edit.site.names):
                edit.put(f"return {result}", SLIP, "add-return")
        case ast.AugAssign(target=target, value=value):
            for operator in AUGMENTED:
                edit.put(f"{edit.text(target)} {operator} {edit.bracketed(value)}", SLIP)
        case ast.Assign(targets=[target], value=value):
            _assignment(edit, target, value)
        case ast.If(test=test):
            edit.put("False", CHANGE, at=test)
        case ast.Break():
            edit.put("continue", SLIP, "statement")
        case ast.Continue():
            edit.put("break", SLIP, "statement")
        case ast.Match():
            _cases(edit, node)
        case ast.FunctionDef():
            _function(edit, node)
    if in_function and isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
        edit.put("pass", SLIP if isinstance(node, ast.Expr) else CHANGE, "statement")
    if not edit.site.parents:
        _earlier_definitions(edit, node)
    move_statements(edit, node)
    _order_of_tests(edit, node)
    _order_of_targets(edit, node)


def _lost_result(edit: Editor, value: ast.expr) -> None:
    """A statement makes a value, and nothing keeps it."""
    text = edit.bracketed(value)
    match value:
        case ast.Compare(left, [ast.Eq()], [right]):
            edit.put(f"{edit.text(left)} = {edit.bracketed(right)}", SLIP)
        case ast.Call(func=ast.Attribute(value=receiver)):
            edit.put(f"{edit.text(receiver)} = {text}", SLIP, "keep-result")
            if isinstance(receiver, ast.Attribute):  # a field of a record that never changes
                record = edit.text(receiver.value)
                edit.put(f"{record} = {record}.set({receiver.attr}={text})", SLIP, "keep-result")
        case ast.Call(args=[ast.Name(id=name), *_]):  # as in `sorted(attributes)`
            edit.put(f"{name} = {text}", SLIP, "keep-result")


def _assignment(edit: Editor, target: ast.expr, value: ast.expr) -> None:
    text = edit.bracketed(value)
    if any(isinstance(parent, ast.For | ast.While) for parent in edit.site.parents):
        edit.put(f"{edit.text(target)} += {text}", SLIP)
        edit.put(f"{edit.text(target)} -= {text}", SLIP)
    match target:
        case ast.Name(id=name) if edit.run.is_unused(edit.site, name):
            for other in edit.site.names:
                edit.put(f"{other} = {text}", SLIP)
        case ast.Subscript(value=ast.Name(id=name), slice=key):
            edit.put(f"{name} = {name}.set({edit.text(key)}, {text})", SLIP)


def _earlier_definitions(edit: Editor, node: ast.stmt) -> None:
    if isinstance(node, ast.FunctionDef | ast.Assign | ast.AnnAssign):
        for name in bound_by(node):
            for earlier in edit.run.listing.definitions(name):
                if earlier.lineno < node.lineno:
                    edit.put(edit.text(earlier), SLIP, "earlier-definition")


def _function(edit: Editor, node: ast.FunctionDef) -> None:
    last = node.body[-1]
    if not isinstance(last, ast.Return | ast.Raise):
        _, end = edit.run.code.span(last)
        for name in sorted({name for statement in node.body for name in bound_by(statement)}):
            added = f"\n{edit.run.code.indent_of(last)}return {name}"
            edit.change([((end, end), added)], SLIP, "add-return", last.end_lineno or 0)
    if node.name not in edit.run.listing.graded:  # whose parameters came with the starter
        for one, other in combinations(node.args.args[:4], 2):
            edit.swap(one, other, LONG_SHOT)
    if node.name == "__init__":
        start, _ = edit.run.code.span(node.body[0])
        for name in parameters(node)[1:]:
            added = f"super().__init__({name})\n{edit.run.code.indent_of(node.body[0])}"
            edit.change([((start, start), added)], CHANGE, "other", node.body[0].lineno)
    if isinstance(edit.site.parent, ast.ClassDef) and node.args.args:
        start, _ = edit.run.code.span(node.args.args[0])
        if node.args.args[0].arg != "self":
            edit.change([((start, start), "self, ")], SLIP, "other", node.lineno)
    _forgotten_names(edit, node)
    _shared_defaults(edit, node)


def _shared_defaults(edit: Editor, node: ast.FunctionDef) -> None:
    """A default such as [] is made once, and every call then shares it."""
    start, _ = edit.run.code.span(node.body[0])
    for parameter, default in zip(node.args.args[::-1], node.args.defaults[::-1], strict=False):
        if isinstance(default, ast.List | ast.Dict | ast.Call):
            anew = (
                f"{parameter.arg} = {edit.text(default)}\n{edit.run.code.indent_of(node.body[0])}"
            )
            edit.change([((start, start), anew)], SLIP, "statement", parameter.lineno)


def _forgotten_names(edit: Editor, node: ast.FunctionDef) -> None:
    """A parameter that nothing reads, in two places where another name stands."""
    body = [one for statement in node.body for one in ast.walk(statement)]
    used = sorted((one for one in body if isinstance(one, ast.Name)), key=edit.run.code.span)
    own = parameters(node)
    for forgotten in sorted(set(own) - {one.id for one in used}):
        for one, other in combinations([name for name in used if name.id in own][:12], 2):
            if one.id == other.id:
                changes = [(edit.run.code.span(name), forgotten) for name in (one, other)]
                edit.change(changes, CHANGE, "other", one.lineno)


def _cases(edit: Editor, node: ast.Match) -> None:
    code = edit.run.code
    classes = [one.name for one in edit.run.listing.statements if isinstance(one, ast.ClassDef)]
    spans = [(code.span(case.pattern)[0], code.span(case.body[-1])[1]) for case in node.cases]
    for (case, one), (_, other) in combinations(zip(node.cases[:6], spans, strict=False), 2):
        changes = [(one, code.changed(other, [])), (other, code.changed(one, []))]
        edit.change(changes, CHANGE, "other", case.pattern.lineno)
    for case in node.cases:
        for pattern in ast.walk(case.pattern):
            if isinstance(pattern, ast.MatchClass) and not pattern.patterns:
                for name in classes:
                    wider = f"({edit.text(pattern)} | {name}())"
                    edit.change([(code.span(pattern), wider)], CHANGE, "other", pattern.lineno)
            if isinstance(pattern, ast.MatchSequence | ast.MatchClass):
                for first, second in combinations(pattern.patterns[:4], 2):
                    edit.swap(first, second, CHANGE)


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
        for target in ast.walk(node.target if isinstance(node, ast.For) else node):
            if isinstance(target, ast.Tuple) and isinstance(target.ctx, ast.Store):
                for one, other in combinations(target.elts[:4], 2):
                    edit.swap(one, other, CHANGE)


def swap_words(edit: Editor, words: Sequence[str]) -> None:
    """Two of the homework's words in one top-level statement change places."""
    constants = [one for one in ast.walk(edit.site.node) if isinstance(one, ast.Constant)]
    found = sorted((one for one in constants if one.value in words), key=edit.run.code.span)
    for one, other in combinations(found[:6], 2):
        if one.value != other.value:
            edit.swap(one, other, SLIP)
