"""A case that was left out, or one that gives the wrong result."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from grader.engine.lines.candidates import LONG_SHOT, REWRITE
from grader.engine.lines.edits.calls import NODES
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.holes import filled
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.engine.lines.sites import Site


def right_results(edit: Editor, node: ast.stmt, results: Iterable[str]) -> None:
    """Add a candidate for each whole result that this `return`, or a missing one, could give."""
    if isinstance(node, ast.Return) and node.value:
        for text in filled(edit, results):
            edit.put(text, REWRITE, "right-result", at=node.value)
    if isinstance(node, ast.If | ast.Match | ast.For) and _ends_a_function(edit.site):
        for text in filled(edit, results):
            edit.append(f"return {text}", [node], REWRITE, "add-return")


def other_results(edit: Editor, node: ast.Call, results: Iterable[str], known: Vocabulary) -> None:
    """Add the same for a call that makes a result from one value, to be used further on."""
    is_made_from_a_word = any("text" in edit.run.sorts(one) for one in node.args)
    if known.is_own(node) and is_made_from_a_word and edit.run.sorts(node) <= NODES:
        for text in filled(edit, results):
            edit.put(text, REWRITE, "right-result")


def _ends_a_function(site: Site) -> bool:
    return isinstance(site.parent, ast.FunctionDef) and site.parent.body[-1] is site.node


def missing_cases(edit: Editor, node: ast.stmt, cases: Iterable[str]) -> None:
    """Add a candidate for each case that could come just before this statement."""
    if not isinstance(edit.site.parent, ast.FunctionDef | ast.For):
        return
    for text in filled(edit, cases):
        edit.insert(text, node, LONG_SHOT, "add-case")
        for case in node.cases if isinstance(node, ast.Match) else ():
            start, _ = edit.run.code.span(case.pattern)
            indent = edit.run.code.indent_of(case.pattern).partition("case")[0]
            added = f"_ {text}\n{indent}case "
            edit.change([((start, start), added)], LONG_SHOT, "add-case", case.pattern.lineno)
