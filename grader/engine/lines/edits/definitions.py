"""Small changes to the definition of a function or a class, or to an import."""

from __future__ import annotations

import ast
from difflib import get_close_matches
from itertools import combinations, pairwise, takewhile

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP, ChangeKind
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.engine.lines.sites import parameters
from grader.engine.listing import bound_by, changed_by, names_in, nodes_in

MUTABLE_VALUES = (ast.List, ast.Dict, ast.Set, ast.Call)
NAMESAKES = ("toolz", "toolz.curried", "itertools")  # they have functions of the same names


def edit_definition(edit: Editor, node: ast.stmt, known: Vocabulary) -> None:
    """Add the candidates for this statement, if it defines something."""
    match node:
        case ast.FunctionDef():
            _function(edit, node)
            _misspelt_method(edit, node, known)
        case ast.ClassDef():
            _class(edit, node, known)
        case ast.Import(names=[ast.alias(name=name, asname=alias)]):
            edit.put(f"from {name} import {name}", CHANGE)
            for other in NAMESAKES if name in NAMESAKES else ():
                edit.put(f"import {other} as {alias or name.partition('.')[0]}", CHANGE)
        case ast.ImportFrom():
            _import(edit, node)
    if not edit.site.parents and isinstance(node, ast.FunctionDef | ast.Assign | ast.AnnAssign):
        for name in sorted(bound_by(node)):
            is_an_update = isinstance(node, ast.Assign) and name in names_in(node.value)
            kind: ChangeKind = "removal" if is_an_update else "earlier-definition"
            for earlier in edit.run.listing.definitions(name):
                if earlier.lineno < node.lineno and not changed_by(node):
                    edit.put(edit.text(earlier), SLIP, kind)


def _function(edit: Editor, node: ast.FunctionDef) -> None:
    for one, other in combinations(node.args.args[:4], 2):
        edit.swap(one, other, LONG_SHOT)
    if node.name not in edit.run.listing.graded:
        indent = edit.run.code.indent_of(node)
        edit.put(f"@__import__('toolz').curry\n{indent}{edit.text(node)}", LONG_SHOT)
    for decorator in node.decorator_list:
        edit.put("lambda function: function", CHANGE, at=decorator)
    if node.name == "__init__":
        for name in parameters(node)[1:]:
            edit.insert(f"super().__init__({name})", node.body[0], CHANGE)
    is_method = isinstance(edit.site.parent, ast.ClassDef)
    if is_method and node.args.args and node.args.args[0].arg != "self":
        start, _ = edit.run.code.span(node.args.args[0])
        edit.change([((start, start), "self, ")], SLIP, "other", node.lineno)
    if is_method and len(node.args.args) == 1 and not node.decorator_list:
        edit.put(f"@property\n{edit.run.code.indent_of(node)}{edit.text(node)}", REWRITE)
    _missing_return(edit, node)
    _forgotten_names(edit, node)
    _shared_defaults(edit, node)
    _missing_global(edit, node)


def _misspelt_method(edit: Editor, node: ast.FunctionDef, known: Vocabulary) -> None:
    """Nothing calls it, so it may have been meant to take the place of a base class's."""
    if isinstance(edit.site.parent, ast.ClassDef) and node.name not in known.fields:
        for name in get_close_matches(node.name, known.fields, n=2):
            edit.put(edit.text(node).replace(f"def {node.name}", f"def {name}", 1), SLIP)


def _missing_return(edit: Editor, node: ast.FunctionDef) -> None:
    if not isinstance(node.body[-1], ast.Return | ast.Raise):
        made = sorted({name for statement in node.body for name in bound_by(statement)})
        # One that returns on other paths, or only changes what it is given, may be meant so.
        returns = any(isinstance(one, ast.Return) for one in nodes_in(node))
        for name in dict.fromkeys([*made, *parameters(node)]):
            tier = REWRITE if returns or name == "self" else SLIP
            # To hand back what it was given may only hide that it was given the wrong thing.
            kind: ChangeKind = "statement" if returns and name not in made else "add-return"
            edit.append(f"return {name}", node.body, tier, kind)


def _shared_defaults(edit: Editor, node: ast.FunctionDef) -> None:
    """A default such as [] is made once, and every call then shares it."""
    defaults = zip(node.args.args[::-1], node.args.defaults[::-1], strict=False)
    shared = [(one, value) for one, value in defaults if isinstance(value, MUTABLE_VALUES)]
    for _, value in shared:
        edit.put("None", SLIP, "default-anew", at=value)
    anew = [f"{one.arg} = {one.arg} or {edit.text(value)}" for one, value in shared]
    for text in dict.fromkeys([*anew, "; ".join(anew)]) if shared else ():
        edit.insert(text, node.body[0], SLIP, "default-anew", shared[0][0].lineno)


def _missing_global(edit: Editor, node: ast.FunctionDef) -> None:
    """It sets variables of its own, where it means those at the top level."""
    listing = edit.run.listing
    hiding = [one for one in node.body if any(map(listing.definitions, bound_by(one)))]
    names = {name for one in hiding for name in bound_by(one) if listing.definitions(name)}
    if names := names - set(parameters(node)):
        start, _ = edit.run.code.span(hiding[0])
        said = f"global {', '.join(sorted(names))}\n{edit.run.code.indent_of(hiding[0])}"
        edit.change([((start, start), said)], CHANGE, "statement", hiding[0].lineno)


def _forgotten_names(edit: Editor, node: ast.FunctionDef) -> None:
    """A parameter that nothing reads, in two places where another name stands."""
    body = [one for statement in node.body for one in nodes_in(statement)]
    used = sorted((one for one in body if isinstance(one, ast.Name)), key=edit.run.code.span)
    own = parameters(node)
    for forgotten in sorted(set(own) - {one.id for one in used})[:4]:
        for one, other in combinations([name for name in used if name.id in own][:12], 2):
            if one.id == other.id:
                changes = [(edit.run.code.span(name), forgotten) for name in (one, other)]
                edit.change(changes, CHANGE, "other", one.lineno)


def _class(edit: Editor, node: ast.ClassDef, known: Vocabulary) -> None:
    earlier = takewhile(lambda name: name != node.name, known.classes)
    for other in earlier:
        if node.bases:
            edit.put(other, CHANGE, "base-class", at=node.bases[0])
        else:
            old, new = f"class {node.name}:", f"class {node.name}({other}):"
            edit.put(edit.text(node).replace(old, new, 1), CHANGE, "base-class")
    fields = [line for line in node.body if isinstance(line, ast.AnnAssign)]
    for first, second in pairwise(fields):
        edit.swap(first, second, CHANGE)
    if fields and not node.decorator_list and not edit.site.parents:
        for frozen in (False, True):  # as its base class is
            edit.put(f"@__import__('dataclasses').dataclass({frozen=})\n{edit.text(node)}", CHANGE)
    # A list that is made in the class's body is shared by all its objects.
    shared = [
        one
        for one in node.body
        if isinstance(one, ast.Assign) and isinstance(one.value, MUTABLE_VALUES)
    ]
    for method in node.body:
        if shared and isinstance(method, ast.FunctionDef) and method.name == "__init__":
            anew = "; ".join(f"self.{ast.unparse(one)}" for one in shared)
            edit.insert(anew, method.body[0], CHANGE, "statement", shared[0].lineno)


def _import(edit: Editor, node: ast.ImportFrom) -> None:
    if node.module == "toolz.curried":
        for name in ("map", "filter", "sorted"):  # without the import, Python's own is called
            edit.put(f"{edit.text(node)}; from toolz.curried import {name}", CHANGE)
    for alias in node.names:
        if alias.asname:  # as in `from math import log as log2`
            edit.put(f"{edit.text(node)}; from {node.module} import {alias.asname}", SLIP)
        if alias.name == node.module:
            edit.put(f"{edit.text(node)}; import {alias.name}", SLIP)
        for other in NAMESAKES if node.module in NAMESAKES else ():
            if other != node.module:
                edit.put(f"{edit.text(node)}; from {other} import {ast.unparse(alias)}", REWRITE)
