"""Small changes to the cases of a `match`."""

from __future__ import annotations

import ast
from itertools import combinations

from grader.engine.lines.candidates import CHANGE, SLIP
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.engine.listing import nodes_in


def edit_cases(edit: Editor, node: ast.Match, known: Vocabulary) -> None:
    """Add the candidates that reorder the cases, or change a pattern."""
    code = edit.run.code
    cases = [case for case in node.cases[:6] if case.guard or not _takes_all(case.pattern)]
    spans = [(code.span(case.pattern)[0], code.span(case.body[-1])[1]) for case in cases]
    for (case, one), (_, other) in combinations(zip(cases, spans, strict=True), 2):
        changes = [(one, code.changed(other, [])), (other, code.changed(one, []))]
        edit.change(changes, CHANGE, "other", case.pattern.lineno)
    for case in node.cases:
        if case.guard:
            edit.put("True", CHANGE, "removal", at=case.guard)
        for pattern in nodes_in(case.pattern):
            if isinstance(pattern, ast.pattern):
                _pattern(edit, pattern, known)


def _takes_all(pattern: ast.pattern) -> bool:
    return isinstance(pattern, ast.MatchAs) and not pattern.pattern


def _captures(pattern: ast.pattern) -> bool:
    return any(isinstance(one, ast.MatchAs) and one.name for one in nodes_in(pattern))


def _other_lengths(edit: Editor, pattern: ast.MatchSequence) -> None:
    """It takes too few items, or too many."""
    items = [edit.text(one) for one in pattern.patterns]
    last = items[-1] if items and items[-1].isidentifier() else "_"
    for other in (items[:-1], [*items[:-1], "*_"], [*items, "*_"], [*items[:-1], f"*{last}"]):
        if sum(item.startswith("*") for item in other) <= 1:
            edit.put(f"[{', '.join(other)}]", SLIP, at=pattern)


def _pattern(edit: Editor, pattern: ast.pattern, known: Vocabulary) -> None:
    text = edit.text(pattern)
    match pattern:
        case ast.MatchClass() if not _captures(pattern):
            for name in known.classes:
                edit.put(f"{name}()", SLIP, at=pattern)
                edit.put(f"({text} | {name}())", SLIP, at=pattern)
                others = [f"{one}()" for one in known.classes if one != name]
                edit.put(f"({' | '.join([text, *others])})", CHANGE, at=pattern)
        case ast.MatchClass(cls=own):
            for name in known.classes:
                edit.put(
                    f"({text} | {name}{text.removeprefix(edit.text(own))})", CHANGE, at=pattern
                )
        case ast.MatchSequence(patterns=[ast.MatchClass(), *_]):  # a comma, where `|` is meant
            edit.put(" | ".join(map(edit.text, pattern.patterns)), CHANGE, at=pattern)
        case ast.MatchValue(value=ast.Constant(str(word))):
            for other in known.words_near(word):
                edit.put(repr(other), SLIP, at=pattern)
                edit.put(f"({text} | {other!r})", CHANGE, at=pattern)
        case ast.MatchValue(value=ast.Constant(int(number))):
            for step in (-1, 1):
                edit.put(str(number + step), SLIP, at=pattern)
        case ast.MatchAs(pattern=None, name=str()):  # `(only)` lacks the comma of a tuple
            edit.put(f"[{text}]", CHANGE, at=pattern)
        case ast.MatchSingleton():
            for empty in ("None", "()"):
                edit.put(empty, SLIP, at=pattern)
    if isinstance(pattern, ast.MatchSequence):
        _other_lengths(edit, pattern)
    if isinstance(pattern, ast.MatchSequence | ast.MatchClass):
        for first, second in combinations(pattern.patterns[:4], 2):
            edit.swap(first, second, CHANGE)
