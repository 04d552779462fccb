"""The laws. Each takes a submission and a table, and raises Broken if it does not hold there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from math import log2

from grader.engine.rubric import Rubric
from grader.homeworks.id3.questions import ID3Question
from grader.homeworks.id3.tables.bonus import for_bonus
from grader.homeworks.id3.tables.numbers import for_entropy, for_gain
from grader.homeworks.id3.tables.sets import TableSet
from grader.homeworks.id3.tables.trees import for_trees
from grader.rules.measures import TOLERANCE, counts
from grader.rules.structure import misclassified
from grader.rules.survey import needs_bonus
from grader.rules.tables import Attribute, Row, Table
from grader.staff.properties.laws import Draw, Law
from grader.staff.properties.strategies import core_tables, tables
from grader.staff.properties.submission import Broken, Submission

Check = Callable[[Submission, Table], None]
SLACK = 2 * TOLERANCE  # two numbers that are each right may differ by this much


def _same(got: float, expected: float, what: str, slack: float = SLACK) -> None:
    if abs(got - expected) > slack:
        raise Broken(f"{what} is {got:.6f}, not {expected:.6f}")


def _at_most(low: float, high: float, what: str) -> None:
    if low > high + SLACK:
        raise Broken(f"{what} ({low:.6f} > {high:.6f})")


def _pair(attr: Attribute, class_attr: Attribute, rows: Iterable[Row]) -> Table:
    return Table((attr,), class_attr, tuple(rows))


def entropy_is_within_bounds(code: Submission, table: Table) -> None:
    entropy = code.entropy(table)
    _at_most(0, entropy, "the entropy is negative")
    _at_most(entropy, log2(len(table.class_attr.values)), "the entropy exceeds log2 of the classes")


def entropy_is_zero_just_when_pure(code: Submission, table: Table) -> None:
    entropy, pure = code.entropy(table), len(counts(table.rows)) == 1
    if (abs(entropy) <= TOLERANCE) != pure:
        raise Broken(f"the entropy of {'pure' if pure else 'mixed'} rows is {entropy:.6f}")


def entropy_is_greatest_when_uniform(code: Submission, table: Table) -> None:
    rows = tuple((*table.rows[0][:-1], name) for name in table.class_attr.values)
    uniform = code.entropy(table._replace(rows=rows))
    _at_most(code.entropy(table), uniform, "one row of each class has less entropy than these")


def entropy_ignores_row_order(code: Submission, table: Table) -> None:
    backwards = table._replace(rows=table.rows[::-1])
    _same(code.entropy(backwards), code.entropy(table), "the entropy of the rows reversed")


def entropy_ignores_class_names(code: Submission, table: Table) -> None:
    values = table.class_attr.values
    names = {old: f"kind-{len(values) - place}" for place, old in enumerate(values)}
    rows = tuple((*row[:-1], names[row[-1]]) for row in table.rows)
    class_attr = Attribute(f"{table.class_attr.name}-renamed", tuple(sorted(names.values())))
    renamed = Table(table.attributes, class_attr, rows)
    _same(code.entropy(renamed), code.entropy(table), "the entropy with the classes renamed")


def entropy_ignores_repeating_all_rows(code: Submission, table: Table) -> None:
    twice = table._replace(rows=table.rows * 2)
    _same(code.entropy(twice), code.entropy(table), "the entropy with every row twice")


def entropy_agrees_with_definition(code: Submission, table: Table) -> None:
    right = ID3Question("compute_entropy", table).right_number()
    _same(code.entropy(table), right, "the entropy", TOLERANCE)


def gain_is_between_zero_and_entropy(code: Submission, table: Table) -> None:
    gain = code.gain(table)
    _at_most(0, gain, "the gain is negative")
    _at_most(gain, code.entropy(table), "the gain exceeds the entropy")


def gain_is_zero_for_a_constant_attribute(code: Submission, table: Table) -> None:
    value = table.rows[0][0]
    constant = table._replace(rows=tuple((value, *row[1:]) for row in table.rows))
    _same(code.gain(constant), 0, f"with {table.names[0]} = {value} in every row, its gain")


def gain_is_zero_for_an_independent_attribute(code: Submission, table: Table) -> None:
    attr = table.attributes[0]
    rows = ((value, row[-1]) for value in attr.values for row in table.rows)
    what = f"with every row under each value of {attr.name}, its gain"
    _same(code.gain(_pair(attr, table.class_attr, rows)), 0, what)


def gain_is_the_entropy_for_a_determining_attribute(code: Submission, table: Table) -> None:
    attr = Attribute(table.names[0], table.class_attr.values)
    copy = _pair(attr, table.class_attr, ((row[-1], row[-1]) for row in table.rows))
    _same(code.gain(copy), code.entropy(copy), "the gain of a copy of the class")


def gain_is_symmetric_in_attribute_and_class(code: Submission, table: Table) -> None:
    name, values = table.attributes[0]
    as_class = Attribute(name, tuple(map(repr, values)))  # classes must be strings
    swapped = _pair(table.class_attr, as_class, ((row[-1], repr(row[0])) for row in table.rows))
    _same(code.gain(swapped), code.gain(table), f"the gain with {name} and the class swapped")


def gain_never_falls_when_a_value_is_split(code: Submission, table: Table) -> None:
    (name, values), value = table.attributes[0], table.rows[0][0]
    twin = max(map(int, values)) + 1 if all(type(v) is int for v in values) else f"{value}'"
    rows = (
        (twin if row[0] == value and n % 2 else row[0], row[-1]) for n, row in enumerate(table.rows)
    )
    finer = _pair(Attribute(name, (*values, twin)), table.class_attr, rows)
    _at_most(code.gain(table), code.gain(finer), f"the gain falls when {value} is split in two")


def gain_agrees_with_definition(code: Submission, table: Table) -> None:
    right = ID3Question("compute_gain", table).right_number()
    _same(code.gain(table), right, f"the gain of {table.names[0]}", TOLERANCE)


def tree_is_legal(code: Submission, table: Table) -> None:
    code.check(ID3Question("create_tree", table, special=code.claims_bonus))


def tree_is_consistent_with_its_rows(code: Submission, table: Table) -> None:
    if miss := misclassified(code.tree(table), table, table.rows):
        raise Broken(f"the row {miss}")


ENTROPY_LAWS: tuple[Check, ...] = (
    entropy_is_within_bounds,
    entropy_is_zero_just_when_pure,
    entropy_is_greatest_when_uniform,
    entropy_ignores_row_order,
    entropy_ignores_class_names,
    entropy_ignores_repeating_all_rows,
    entropy_agrees_with_definition,
)
GAIN_LAWS: tuple[Check, ...] = (
    gain_is_between_zero_and_entropy,
    gain_is_zero_for_a_constant_attribute,
    gain_is_zero_for_an_independent_attribute,
    gain_is_the_entropy_for_a_determining_attribute,
    gain_is_symmetric_in_attribute_and_class,
    gain_never_falls_when_a_value_is_split,
    gain_agrees_with_definition,
)


def laws(rubric: Rubric, draw: Draw, seed: int) -> Iterator[Law]:
    """Each law, on drawn tables and on the grader's aimed ones."""
    # Drawing costs more than a call, so the laws share their draws.
    anything = draw(tables())
    entropies = [ID3Question("compute_entropy", one) for one in anything + _all(for_entropy(seed))]
    gains = [ID3Question("compute_gain", one) for one in anything + _all(for_gain(seed))]
    # Chance alone seldom finds a zero gain, a deep tree or a close call.
    core = [ID3Question("create_tree", one) for one in draw(core_tables()) + _all(for_trees(seed))]
    special = [
        ID3Question("create_tree", one, special=needs_bonus(one))
        for one in anything + _all(for_bonus(seed))
    ]
    yield from (_law(check, entropies) for check in ENTROPY_LAWS)
    yield from (_law(check, gains) for check in GAIN_LAWS)
    yield _law(tree_is_legal, core)._replace(bonus_questions=special)
    yield _law(tree_is_consistent_with_its_rows, core)


def _law(check: Check, questions: list[ID3Question]) -> Law:
    name = check.__name__.replace("_", " ")
    return Law(name, lambda code, question: check(code, question.table), questions)


def _all(sets: Iterable[TableSet]) -> list[Table]:
    return [table for one in sets for table in one.tables]
