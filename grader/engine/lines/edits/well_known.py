"""The usual slips with functions that many solutions call."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence

from grader.engine.lines.candidates import CHANGE, SLIP
from grader.engine.lines.edits.calls import add_argument
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.lookups import missing_step
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.engine.lines.sites import last_name
from grader.sandbox.sorts import Sort

COLLECTIONS = ("list", "tuple", "set", "frozenset", "pvector", "pset")
WORDS: set[Sort] = {"name", "text"}
IN_PLACE = ("append", "extend", "insert", "remove", "sort", "reverse", "add", "discard", "update")
STEPS = ("list", "sum", "lambda found: found.values()", "lambda found: found.items()")


def edit_well_known_call(edit: Editor, node: ast.Call, known: Vocabulary) -> None:
    """Add the candidates that depend on which function is called."""
    name = last_name(node.func)
    if name in ("max", "min", "sorted", "sort"):
        _order(edit, node, name)
    if name in IN_PLACE and edit.run.sorts(node) == {"none"}:
        _changed_copy(edit, node)
    if any(isinstance(one, ast.Starred) for one in node.args):
        return
    match name, node.args:
        case "isinstance", [_, kinds]:
            for kind in known.classes:
                edit.put(f"{edit.text(kinds)}, {kind}", CHANGE, at=kinds)
                edit.put(kind, CHANGE, at=kinds)
        case "log" | "log2" | "log10", [number, *_]:
            if len(node.args) > 1:
                edit.put(f"{edit.text(node.func)}({edit.text(number)}, 2)", SLIP)
            edit.put(f"{edit.bracketed(number)} or 1", CHANGE, "add-filter", at=number)
        case "get", [_] if isinstance(node.func, ast.Attribute):
            add_argument(edit, node, "0", SLIP)
            for usual in getattr(edit.site.parent, "comparators", ()):
                add_argument(edit, node, edit.text(usual), CHANGE)
            if edit.run.sorts(node) == {"none"}:
                missing_step(edit, node.func.value, known)
        case "get" | "next", [_, *_] if not edit.run.sorts(node):  # it raised for want of a default
            add_argument(edit, node, "None", CHANGE)
        case "reduce" | "sum", _:
            add_argument(edit, node, "0", SLIP)
        case _, [word] if name in COLLECTIONS and edit.run.sorts(word) & WORDS:  # gives its letters
            edit.put(f"{name}([{edit.text(word)}])", SLIP, "whole-word")
        case "update" | "extend" | "union" | "difference", [word] if edit.run.sorts(word) & WORDS:
            edit.put(f"[{edit.text(word)}]", SLIP, "whole-word", at=word)
        case "field", [] if all(keyword.arg != "initial" for keyword in node.keywords):
            add_argument(edit, node, "None", CHANGE, "initial")
        case "namedtuple", [_, fields]:
            _named_tuple(edit, node, fields)
        case "defaultdict", [] | [_]:
            for start in ("int", "list"):
                edit.put(f"{edit.text(node.func)}({start})", SLIP)
        case "enumerate", [_]:
            add_argument(edit, node, "1", CHANGE)
        case "len", [counts] if edit.run.sorts(counts) & {"counts", "mapping"}:
            edit.put(f"sum({edit.bracketed(counts)}.values())", CHANGE)
        case "fromkeys", [keys, value]:
            anew = f"{{key: {edit.text(value)} for key in {edit.text(keys)}}}"
            edit.put(anew, SLIP, "make-each-anew")
        case "getattr", [owner, key] if not isinstance(key, ast.Constant):
            edit.put(f"{edit.bracketed(owner)}[{edit.text(key)}]", SLIP)
        case "bool", [value]:  # 0 is false too
            edit.put(f"{edit.bracketed(value)} is not None", SLIP)
        case "hasattr", [owner, field]:
            edit.put(f"getattr({edit.text(owner)}, {edit.text(field)}, None)", CHANGE)
        case "partial", [_, ast.Name(id=given) as last]:  # by place, it fills the first parameter
            edit.change(
                [(edit.run.code.span(last), f"{given}={given}")], CHANGE, "other", last.lineno
            )
        case "pipe", [_, *steps]:
            _missing_stage(edit, steps)
        case "groupby", [rows, *keys]:
            _sort_first(edit, rows, [*keys, *(keyword.value for keyword in node.keywords)])


def _order(edit: Editor, node: ast.Call, name: str) -> None:
    """The wrong end is taken, or items are compared by something else than is meant."""
    if name in ("sorted", "sort") and all(keyword.arg != "reverse" for keyword in node.keywords):
        add_argument(edit, node, "True", SLIP, "reverse", "turn-round")
    if name == "max" and len(node.args) == 1 and "numbers" in edit.run.sorts(node.args[0]):
        edit.put(f"{edit.bracketed(node.args[0])}.index({edit.text(node)})", CHANGE)
    if any(keyword.arg == "key" for keyword in node.keywords):
        return
    keys = ["lambda pair: pair[0]", "lambda pair: pair[1]"]
    if node.args and not isinstance(node.args[0], ast.Starred):
        items = edit.bracketed(node.args[0])
        keys = [f"{items}.get", f"list({items}).count", *keys]
    for key in keys:
        add_argument(edit, node, key, SLIP, "key")


def _named_tuple(edit: Editor, node: ast.Call, fields: ast.expr) -> None:
    """A field lacks its default, or the fields are not in the order in which they are filled."""
    if not node.keywords:
        add_argument(edit, node, "[None]", CHANGE, "defaults")
    names = re.findall(r"[A-Za-z]\w*", edit.text(fields))
    for at in range(len(names) - 1):
        swapped = [*names[:at], names[at + 1], names[at], *names[at + 2 :]]
        edit.put(repr(swapped), SLIP, at=fields)


def _changed_copy(edit: Editor, node: ast.Call) -> None:
    """The method changes a list or a set and gives None, and is taken to give a new one."""
    if isinstance(node.func, ast.Attribute) and not isinstance(edit.site.parent, ast.Expr):
        given = ", ".join([*map(edit.text, node.args), *map(edit.text, node.keywords)])
        change = f"lambda __new: __new.{node.func.attr}({given}) or __new"
        edit.put(f"({change})({edit.bracketed(node.func.value)}.copy())", SLIP, "change-a-copy")


def _missing_stage(edit: Editor, steps: Sequence[ast.expr]) -> None:
    """A pipeline lacks a stage before one of its own, or after the last."""
    span = edit.run.code.span
    for new in STEPS:
        for step in steps:
            edit.change([(span(step), f"{new}, {edit.text(step)}")], CHANGE, "other", step.lineno)
        for last in steps[-1:]:
            changes = [(span(last), f"{edit.text(last)}, {new}")]
            edit.change(changes, CHANGE, "other", last.end_lineno or 0)


def _sort_first(edit: Editor, rows: ast.expr, keys: Sequence[ast.expr]) -> None:
    """itertools.groupby needs its rows in order. They are sorted where they are made."""
    made = edit.scopes.origin(edit.site, rows)
    key = edit.text(keys[0]) if keys else "None"
    edit.put(f"sorted({edit.text(made)}, key={key})", SLIP, "sort-for-groupby", at=made)
