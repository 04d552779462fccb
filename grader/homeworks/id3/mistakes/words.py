"""Mistakes that depend on a table's words: the same rows pass when their values are renamed."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import partial

from grader.engine.lines.sites import name_called
from grader.engine.results import Mistake
from grader.homeworks.id3.mistakes import table_changes as change
from grader.homeworks.id3.mistakes.evidence import ID3Evidence, passes_after
from grader.rules.tables import Table

ZERO_IS_FALSE = Mistake(
    "zero-is-false",
    "It fails just when a value is 0. Python takes 0 for false: is a value tested with `if`, `or` "
    "or filter?",
)
STRINGS_ONLY = Mistake(
    "strings-only", "It fails just when values are integers. Treat a value as an opaque label."
)
ANY_COLUMN = Mistake(
    "value-in-any-column",
    "It fails just when two columns share a value, such as yes. Is a value looked for, counted or "
    "compared somewhere without regard to its column?",
)
IS_FOR_EQUALS = Mistake(
    "is-for-equals",
    "Two equal strings need not be the same object. Compare values with ==, not is.",
)
SPELLING = Mistake(
    "depends-on-spelling",
    "It fails only with certain words: the same rows pass when each value is a single letter. "
    "Is a word changed, looked for inside another, or taken for a sequence of its letters?",
)


def fitting(evidence: ID3Evidence) -> Iterator[Mistake]:
    """The mistakes whose renaming cures every failing table."""
    if evidence.cure and isinstance(evidence.cure.candidate.site.node, ast.Constant):
        return  # a value only happened to equal a mark of the student's own
    if passes_after(evidence, change.without_zero):
        yield ZERO_IS_FALSE
    if _compares_identity(evidence) and _passes_with_letters(evidence):
        yield IS_FOR_EQUALS
    if passes_after(evidence, change.only_strings):
        yield STRINGS_ONLY
    # With twin attributes, telling attributes apart by their values would fail in the same way.
    twins = all(_has_twin_attributes(trial.table) for trial in evidence.failing)
    if not twins and passes_after(evidence, change.without_shared_values):
        yield ANY_COLUMN
    if _passes_with_letters(evidence):
        yield SPELLING


def _passes_with_letters(evidence: ID3Evidence) -> bool:
    """Both up the alphabet and down it, since one order may happen to suit the code."""
    return all(passes_after(evidence, partial(change.single_letters, step)) for step in (1, -1))


def _has_twin_attributes(table: Table) -> bool:
    declared = [frozenset(attribute.values) for attribute in table.attributes]
    return len(set(declared)) < len(declared)


def _compares_identity(evidence: ID3Evidence) -> bool:
    """Whether the cure is where `is` compares a table's values."""
    nodes = ast.walk(evidence.cure.candidate.site.node) if evidence.cure else ()
    return any(
        isinstance(node.ops[0], ast.Is | ast.IsNot)
        and name_called(node.left) != "type"
        and not ast.unparse(node.comparators[0])[0].isupper()  # as None and Kind.LEAF are
        for node in nodes
        if isinstance(node, ast.Compare)
    )
