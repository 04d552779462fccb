"""Mistakes found by experiment: change one thing in every failing table, and they all pass."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import partial

from grader.engine.explain.common_mistakes import from_faults, says
from grader.engine.results import Mistake
from grader.homeworks.id3.mistakes import table_changes as change
from grader.homeworks.id3.mistakes.evidence import (
    ID3Evidence,
    ID3Trial,
    fails_on,
    only,
    passes_after,
    variant_of,
)
from grader.homeworks.id3.variants import GAIN_RATIO
from grader.rules.measures import TOLERANCE
from grader.rules.skeletons import from_rows
from grader.rules.survey import suits_any_order
from grader.rules.tables import Table

# Several values and classes, and nothing else to trip on.
THREE_BY_THREE = from_rows(values=[3], classes=3, rows="0 A; 0 B; 1 B; 1 C; 1 C; 2 A; 2 C; 2 C")
TWO_BY_TWO = from_rows(values=[2], classes=2, rows="0 A; 0 B; 1 A; 1 A; 1 B; 1 B")
FOUR_CLASSES = from_rows(values=[4], classes=4, rows="0 A; 1 B; 2 C; 3 D")
OUTSIDE_THE_DOMAIN = "math domain error|expected a positive input"  # the second from Python 3.14
ORDERS_TRIED = 8  # failing tables

LOG_OF_ZERO = Mistake(
    "log-of-zero",
    "It fails just when a declared class has no rows. That class's share is 0, which has no "
    "logarithm. What should it add to the sum?",
)
ABSENT_CLASS = Mistake(
    "absent-class",
    "It fails just when a declared class has no rows. What should that class add to the sum, and "
    "are the classes after it still counted?",
)
EMPTY_PART = Mistake(
    "empty-part",
    "It fails just when a declared value occurs in no row. What should an empty part add?",
)
ZERO_DIVISOR = Mistake(
    "zero-split-entropy",
    "It fails just when all the rows have the same value, so that the divisor is 0. What is the "
    "gain ratio then?",
)
TWO_CLASSES = Mistake(
    "two-classes-only",
    "Your code is right with two classes and wrong with more. Work through this table by hand: "
    "which step holds only for two?",
)
TWO_VALUES = Mistake(
    "two-values-only",
    "Your code is right for attributes with two values, and for no others. Work through this "
    "table by hand: which step holds only for two?",
)
ROW_ORDER = Mistake(
    "depends-on-row-order",
    "Your number changes when the same rows come in the opposite order. Print each term and the "
    "result so far, for both orders: where do they part ways?",
)
FIXED_CLASSES = Mistake(
    "fixed-class-names",
    "It works only with certain names for the class. Take them all from class_attr.",
)


def fitting(evidence: ID3Evidence) -> Iterator[Mistake]:
    """The mistakes whose experiment cures every failing table."""
    task = evidence.task.name
    if task == "gain" and variant_of(evidence) == GAIN_RATIO and _fails_on_one_value(evidence):
        yield ZERO_DIVISOR
    if task in ("entropy", "gain"):
        yield from _with_unseen_values(evidence)
        yield from _with_fixed_columns(evidence)
    if task == "tree" and _tree_takes_two_classes(evidence):
        yield TWO_CLASSES


def by_order(evidence: ID3Evidence) -> Iterator[Mistake]:
    """Many mistakes make the order matter, so this says less than the other names."""
    if not only(evidence, "wrong-answer"):
        return
    for trial in evidence.failing[:ORDERS_TRIED]:
        backwards = trial.table._replace(rows=trial.table.rows[::-1])
        again = evidence.attempt.ask(trial.question._replace(table=backwards))
        if isinstance(again.answer, float) and abs(again.answer - trial.answer) > TOLERANCE:
            if evidence.attempt.ask(trial.question).answer == trial.answer:
                yield ROW_ORDER  # and it is not that the number changes with every call
            return


def _fails_on_one_value(evidence: ID3Evidence) -> bool:
    """Whether it fails when all rows share the attribute's value, and only then."""

    def has_one_value(trial: ID3Trial) -> bool:
        return len({row[trial.question.column] for row in trial.table.rows}) == 1

    only_then = all(map(has_one_value, evidence.failing))
    return only_then and not any(map(has_one_value, evidence.passing))


def _with_unseen_values(evidence: ID3Evidence) -> Iterator[Mistake]:
    if passes_after(evidence, change.only_seen_classes):
        if any(from_faults(evidence, {LOG_OF_ZERO: says(OUTSIDE_THE_DOMAIN)})):
            yield LOG_OF_ZERO
        elif not fails_on(evidence, THREE_BY_THREE):
            yield ABSENT_CLASS
    if evidence.task.name == "gain" and passes_after(evidence, change.only_seen_attribute_values):
        yield EMPTY_PART


def _with_fixed_columns(evidence: ID3Evidence) -> Iterator[Mistake]:
    needs_more = fails_on(evidence, THREE_BY_THREE) and not fails_on(evidence, TWO_BY_TWO)
    if (
        needs_more
        and not _is_cured_at_a_logarithm(evidence)
        and passes_after(evidence, change.two_classes)
    ):
        yield TWO_CLASSES
    of_gain = evidence.task.name == "gain"
    if of_gain and passes_after(evidence, change.two_values) and fails_on(evidence, THREE_BY_THREE):
        yield TWO_VALUES
    if evidence.passing and _spells_a_class(evidence, evidence.passing[0].table):
        like_a_passing_table = partial(change.with_class_of, evidence.passing[0].table)
        if passes_after(evidence, like_a_passing_table):
            yield FIXED_CLASSES


def _is_cured_at_a_logarithm(evidence: ID3Evidence) -> bool:
    """With the number of classes for its base, a logarithm is right for just two of them."""
    if evidence.cure is None:
        return False
    site = evidence.cure.candidate.site
    calls = [node for node in (*site.parents, site.node) if isinstance(node, ast.Call)]
    return any(ast.unparse(call.func).endswith("log") for call in calls)


def _spells_a_class(evidence: ID3Evidence, table: Table) -> bool:
    """Whether the code has the name of this table's class, or one of its values, in quotes."""
    words = (table.class_attr.name, *table.class_attr.values)
    used = evidence.listing.reached_from([evidence.task.function])
    nodes = [node for statement in used for node in ast.walk(statement)]
    return any(isinstance(node, ast.Constant) and node.value in words for node in nodes)


def _tree_takes_two_classes(evidence: ID3Evidence) -> bool:
    """Merging classes can hide other mistakes in a tree, so the plainest table must fail too."""
    if any(len(trial.table.class_attr.values) == 2 for trial in evidence.failing):
        return False
    if not fails_on(evidence, FOUR_CLASSES):
        return False
    merged = [trial.question.on(change.two_classes(trial.table)) for trial in evidence.failing]
    fair = (question for question in merged if suits_any_order(question.table))
    return not any(evidence.attempt.ask(question).problems for question in fair)
