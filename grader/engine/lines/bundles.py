"""Many candidates in one text, of which a switch picks one. Compiling is most of their cost."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence

from grader.engine.code import Code, Span
from grader.engine.lines.candidates import Candidate
from grader.sandbox.calls import CHOICE

SIZE = 60  # candidates; one that has to be stopped by the clock loses them all


def bundles(candidates: Sequence[Candidate]) -> Iterator[list[Candidate]]:
    """The candidates, in groups that can share a text."""
    groups: dict[tuple[ast.stmt, str], list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        if candidate.form == "other":
            yield [candidate]
        else:
            groups[candidate.site.statement, candidate.form].append(candidate)
    for group in groups.values():
        for start in range(0, len(group), SIZE):
            yield group[start : start + SIZE]


def bundled_changes(bundle: Sequence[Candidate], code: Code) -> list[tuple[Span, str]]:
    """The changes after which the switch's value picks a candidate by its position."""
    if len(bundle) == 1:
        return list(bundle[0].changes)
    choices: dict[Span, list[tuple[int, str]]] = defaultdict(list)
    for number, candidate in enumerate(bundle):
        span, text = _as_one_change(candidate, code)
        choices[span].append((number, text))
    if bundle[0].form == "expression":
        return code.wrapping(
            (span, f"({_picking(texts)} if {CHOICE} in {set(dict(texts))} else (", "))")
            for span, texts in choices.items()
        )
    return [
        (span, _under_the_switch(number, text))
        for span, texts in choices.items()
        for number, text in texts
    ]


def _as_one_change(candidate: Candidate, code: Code) -> tuple[Span, str]:
    if len(candidate.changes) == 1:
        return candidate.changes[0]
    span = code.span(candidate.site.node)
    return span, f"({code.changed(span, candidate.changes)})"


def _picking(texts: Sequence[tuple[int, str]]) -> str:
    """By halves, since compiling one long chain would recurse deeper than a variant may."""
    if len(texts) == 1:
        return texts[0][1]
    low, high = texts[: len(texts) // 2], texts[len(texts) // 2 :]
    return f"({_picking(low)} if {CHOICE} < {high[0][0]} else {_picking(high)})"


def _under_the_switch(number: int, insertion: str) -> str:
    """An insertion is one line, and then the indentation of the statement that it comes before."""
    statement, indent = insertion.split("\n")
    return f"if {CHOICE} == {number}:\n{indent} {statement}\n{indent}"
