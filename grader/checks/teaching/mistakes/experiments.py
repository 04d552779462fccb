"""Mistakes found by experiment: change one thing in every failing table, and they all pass."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator

from grader.checks.teaching.mistakes.case import Case
from grader.checks.teaching.shrink import only_seen_values
from grader.checks.trials import Trial
from grader.engine.results import Mistake
from grader.rules.skeletons import listed
from grader.rules.survey import suits_any_order
from grader.rules.tables import Attribute, Table, Value

THREE = listed("33", "00 01 11 12 12 20 22 22")  # values and classes, and nothing else to trip on
KEEPS_STATE = Mistake(
    "keeps-state",
    "These tables pass when your file is loaded afresh, and fail after other calls. Does a cache, "
    "a global or a default argument remember something from one call to the next?",
)
LOG_OF_ZERO = Mistake(
    "log-of-zero",
    "It fails just when a declared class has no rows. That class's share is 0, which has no "
    "logarithm. What should it add to the sum?",
)
EMPTY_PART = Mistake(
    "empty-part",
    "It fails just when a declared value occurs in no row. What should an empty part add?",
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
FIXED_CLASSES = Mistake(
    "fixed-class-names",
    "It works only with certain names for the class. Take them all from class_attr.",
)


def fitting(case: Case) -> Iterator[Mistake]:
    def cured_by(change: Callable[[Table], Table]) -> bool:
        for trial in case.failing:
            table = change(trial.table)
            if table[:3] == trial.table[:3]:
                return False
            if case.bench.run(trial.call._replace(table=table)).problems:
                return False
        return True

    if not any(case.bench.run(t.call._replace(fresh=True)).problems for t in case.failing):
        yield KEEPS_STATE
    numbers = case.stage in ("entropy", "gain")
    if numbers and cured_by(lambda t: t._replace(class_attr=only_seen_values(t).class_attr)):
        yield (
            LOG_OF_ZERO
            if _all_raise(case, "ValueError")
            else TWO_CLASSES
            if cured_by(_two_classes)
            else EMPTY_PART
        )
    if case.stage == "gain" and cured_by(
        lambda t: t._replace(attributes=only_seen_values(t).attributes)
    ):
        yield EMPTY_PART
    if cured_by(lambda t: _renamed(t, lambda _, value: 99 if value == 0 else value)):
        yield ZERO_IS_FALSE
    if _compares_identity(case) and cured_by(_single_letters):
        yield IS_FOR_EQUALS
    if cured_by(lambda t: _renamed(t, lambda _, value: str(value))):
        yield STRINGS_ONLY
    if not all(map(_has_twin_attributes, case.failing)) and cured_by(_unshared):
        yield ANY_COLUMN
    if numbers and cured_by(_two_classes) and case.fails_on(THREE):
        yield TWO_CLASSES
    if case.stage == "gain" and cured_by(_two_values) and case.fails_on(THREE):
        yield TWO_VALUES
    if numbers and case.passing and cured_by(lambda t: _classes_of(case.passing[0].table, t)):
        yield FIXED_CLASSES
    if case.stage == "trees" and _tree_takes_two_classes(case):
        yield TWO_CLASSES


def _has_twin_attributes(trial: Trial) -> bool:
    """Then telling attributes apart by their values would fail in the same way."""
    declared = [frozenset(attribute.values) for attribute in trial.table.attributes]
    return len(set(declared)) < len(declared)


def _all_raise(case: Case, error: str) -> bool:
    return all(problem.fault and problem.fault.error == error for problem in case.problems)


def _tree_takes_two_classes(case: Case) -> bool:
    """Merging classes can hide other mistakes in a tree, so the plainest table must fail too."""
    if any(len(trial.table.class_attr.values) == 2 for trial in case.failing):
        return False
    merged = (t.call._replace(table=_two_classes(t.table)) for t in case.failing)
    fair = (call for call in merged if suits_any_order(call.table))
    return case.fails_on(listed("44", "00 11 22 33")) and not any(
        case.bench.run(c).problems for c in fair
    )


def _compares_identity(case: Case) -> bool:
    return any(
        isinstance(node.ops[0], ast.Is | ast.IsNot)
        and not isinstance(node.comparators[0], ast.Constant)
        for node in case.listing.nodes
        if isinstance(node, ast.Compare)
    )


def _renamed(table: Table, rename: Callable[[int, Value], Value]) -> Table:
    *attributes, class_attr = (
        Attribute(name, tuple(dict.fromkeys(rename(column, value) for value in values)))
        for column, (name, values) in enumerate(table.columns)
    )
    rows = tuple(tuple(map(rename, range(len(row)), row)) for row in table.rows)
    return Table(tuple(attributes), class_attr, rows)


def _every_value(table: Table) -> list[Value]:
    return [value for _, values in table.columns for value in values]


def _unshared(table: Table) -> Table:
    values = _every_value(table)
    return table if len(set(values)) == len(values) else _renamed(table, "{}:{}".format)


def _single_letters(table: Table) -> Table:
    """Python keeps one object for each single letter, so that `is` works on them."""
    values = _every_value(table)
    return _renamed(table, lambda _, value: chr(65 + values.index(value)))


def _folded(table: Table, column: int, pair: tuple[Value, ...]) -> Table:
    """The column's values dealt alternately into two."""
    values = table.columns[column].values
    merged = _renamed(table, lambda c, v: pair[values.index(v) % 2] if c == column else v)
    return merged.declaring(column, pair)


def _pair(attribute: Attribute) -> tuple[Value, ...]:
    return (*attribute.values, "other")[:2]


def _two_classes(table: Table) -> Table:
    return _folded(table, len(table.attributes), _pair(table.class_attr))


def _two_values(table: Table) -> Table:
    for column, attribute in enumerate(table.attributes):
        table = _folded(table, column, _pair(attribute))
    return table


def _classes_of(model: Table, table: Table) -> Table:
    folded = _folded(table, len(table.attributes), _pair(model.class_attr))
    return folded._replace(class_attr=model.class_attr)
