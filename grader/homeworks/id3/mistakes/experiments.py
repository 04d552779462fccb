"""Mistakes found by experiment: change one thing in every failing table, and they all pass."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from functools import partial

from grader.engine.lines.sites import name_called
from grader.engine.results import Mistake
from grader.homeworks.id3.mistakes import table_changes as change
from grader.homeworks.id3.mistakes.evidence import ID3Evidence, ID3Trial, fails_on, only, variant_of
from grader.homeworks.id3.variants import GAIN_RATIO, GINI
from grader.rules.measures import TOLERANCE
from grader.rules.skeletons import from_rows
from grader.rules.survey import suits_any_order
from grader.rules.tables import Table

# Several values and classes, and nothing else to trip on.
THREE_BY_THREE = from_rows(values=[3], classes=3, rows="0 A; 0 B; 1 B; 1 C; 1 C; 2 A; 2 C; 2 C")
TWO_BY_TWO = from_rows(values=[2], classes=2, rows="0 A; 0 B; 1 A; 1 A; 1 B; 1 B")
FOUR_CLASSES = from_rows(values=[4], classes=4, rows="0 A; 1 B; 2 C; 3 D")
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
    "It fails just when two columns share a value, such as yes. When you pick a branch's rows, "
    "do you look only in the column of the attribute being tested?",
)
IS_FOR_EQUALS = Mistake(
    "is-for-equals",
    "Two equal strings need not be the same object. Compare values with ==, not is.",
)
TWO_CLASSES = Mistake(
    "two-classes-only",
    "Your code is right with two classes and wrong with more. Does it go over all the classes?",
)
TWO_VALUES = Mistake(
    "two-values-only",
    "Your code is right for attributes with two values, and for no others. Does it go over all "
    "the values?",
)
ROW_ORDER = Mistake(
    "depends-on-row-order",
    "Your number changes when the same rows come in the opposite order. Does each row count once, "
    "the first and the last too?",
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
    yield from _with_kinds_of_value(evidence)
    if task in ("entropy", "gain"):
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
            yield ROW_ORDER
            return


def _is_cured(evidence: ID3Evidence, changed: Callable[[Table], Table]) -> bool:
    """Whether each failing table is altered by the change, and then passes."""
    for trial in evidence.failing:
        table = changed(trial.table)
        if (table.columns, table.rows) == (trial.table.columns, trial.table.rows):
            return False
        if evidence.attempt.ask(trial.question._replace(table=table)).problems:
            return False
    return True


def _fails_on_one_value(evidence: ID3Evidence) -> bool:
    """Whether it fails when all rows share the attribute's value, and only then."""

    def has_one_value(trial: ID3Trial) -> bool:
        return len({row[trial.question.column] for row in trial.table.rows}) == 1

    only_then = all(map(has_one_value, evidence.failing))
    return only_then and not any(map(has_one_value, evidence.passing))


def _with_unseen_values(evidence: ID3Evidence) -> Iterator[Mistake]:
    if _is_cured(evidence, change.only_seen_classes):
        errors = {one.fault.error if one.fault else "" for one in evidence.problems}
        if errors == {"ValueError"} and variant_of(evidence) != GINI:
            yield LOG_OF_ZERO
        elif not fails_on(evidence, THREE_BY_THREE):
            yield ABSENT_CLASS
    if evidence.task.name == "gain" and _is_cured(evidence, change.only_seen_attribute_values):
        yield EMPTY_PART


def _with_kinds_of_value(evidence: ID3Evidence) -> Iterator[Mistake]:
    if evidence.cure and isinstance(evidence.cure.candidate.site.node, ast.Constant):
        return  # a value only happened to equal a mark of the student's own
    if _is_cured(evidence, change.without_zero):
        yield ZERO_IS_FALSE
    if _compares_identity(evidence) and _is_cured(evidence, change.single_letters):
        yield IS_FOR_EQUALS
    if _is_cured(evidence, change.only_strings):
        yield STRINGS_ONLY
    # With twin attributes, telling attributes apart by their values would fail in the same way.
    twins = all(_has_twin_attributes(trial.table) for trial in evidence.failing)
    if not twins and _is_cured(evidence, change.without_shared_values):
        yield ANY_COLUMN


def _with_fixed_columns(evidence: ID3Evidence) -> Iterator[Mistake]:
    needs_more = fails_on(evidence, THREE_BY_THREE) and not fails_on(evidence, TWO_BY_TWO)
    if (
        needs_more
        and not _is_cured_at_a_logarithm(evidence)
        and _is_cured(evidence, change.two_classes)
    ):
        yield TWO_CLASSES
    of_gain = evidence.task.name == "gain"
    if of_gain and _is_cured(evidence, change.two_values) and fails_on(evidence, THREE_BY_THREE):
        yield TWO_VALUES
    if evidence.passing and _spells_a_class(evidence, evidence.passing[0].table):
        like_a_passing_table = partial(change.with_class_of, evidence.passing[0].table)
        if _is_cured(evidence, like_a_passing_table):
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


def _has_twin_attributes(table: Table) -> bool:
    declared = [frozenset(attribute.values) for attribute in table.attributes]
    return len(set(declared)) < len(declared)


def _tree_takes_two_classes(evidence: ID3Evidence) -> bool:
    """Merging classes can hide other mistakes in a tree, so the plainest table must fail too."""
    if any(len(trial.table.class_attr.values) == 2 for trial in evidence.failing):
        return False
    if not fails_on(evidence, FOUR_CLASSES):
        return False
    merged = [trial.question.on(change.two_classes(trial.table)) for trial in evidence.failing]
    fair = (question for question in merged if suits_any_order(question.table))
    return not any(evidence.attempt.ask(question).problems for question in fair)


def _compares_identity(evidence: ID3Evidence) -> bool:
    """Whether `is` compares a table's values: where it was cured, if it was."""
    cure = evidence.cure
    nodes = ast.walk(cure.candidate.site.node) if cure else evidence.listing.nodes
    return any(
        isinstance(node.ops[0], ast.Is | ast.IsNot)
        and name_called(node.left) != "type"
        and not ast.unparse(node.comparators[0])[0].isupper()  # as None and Kind.LEAF are
        for node in nodes
        if isinstance(node, ast.Compare)
    )
