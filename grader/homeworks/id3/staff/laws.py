"""The laws. Each takes a submission and a table, and raises Broken if it does not hold there.

A law is shown under its function's name, with the variant's own words for impurity and gain.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from grader.engine.rubric import Rubric
from grader.homeworks.id3.questions import ID3Question
from grader.homeworks.id3.tables.bonus import for_bonus
from grader.homeworks.id3.tables.numbers import for_entropy, for_gain
from grader.homeworks.id3.tables.sets import TableSet
from grader.homeworks.id3.tables.trees import for_trees
from grader.homeworks.id3.variants import GAIN, GAIN_RATIO, GINI, VARIANTS, Variant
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


def impurity_is_within_bounds(code: Submission, table: Table) -> None:
    """It lies between 0 and the impurity of equal classes."""
    impurity, variant = code.entropy(table), code.variant
    most = variant.criterion.impurity((1,) * len(table.class_attr.values))
    _at_most(0, impurity, f"the {variant.impurity} is negative")
    _at_most(impurity, most, f"the {variant.impurity} is more than so many classes can have")


def impurity_is_zero_just_when_pure(code: Submission, table: Table) -> None:
    """Rows of one class have none, and mixed rows have some."""
    impurity, pure = code.entropy(table), len(counts(table.rows)) == 1
    if (abs(impurity) <= TOLERANCE) != pure:
        rows = "pure rows" if pure else "mixed rows"
        raise Broken(f"the {code.variant.impurity} of {rows} is {impurity:.6f}")


def impurity_is_greatest_when_uniform(code: Submission, table: Table) -> None:
    """No rows have more than one row of each class has."""
    rows = tuple((*table.rows[0][:-1], name) for name in table.class_attr.values)
    uniform = code.entropy(table._replace(rows=rows))
    _at_most(
        code.entropy(table),
        uniform,
        f"one row of each class has less {code.variant.impurity} than these",
    )


def impurity_ignores_row_order(code: Submission, table: Table) -> None:
    """The rows reversed have the same."""
    backwards = table._replace(rows=table.rows[::-1])
    _same(
        code.entropy(backwards),
        code.entropy(table),
        f"the {code.variant.impurity} of the rows reversed",
    )


def impurity_ignores_class_names(code: Submission, table: Table) -> None:
    """Renaming the classes and their column changes nothing."""
    values = table.class_attr.values
    names = {old: f"kind-{len(values) - place}" for place, old in enumerate(values)}
    rows = tuple((*row[:-1], names[row[-1]]) for row in table.rows)
    class_attr = Attribute(f"{table.class_attr.name}-renamed", tuple(sorted(names.values())))
    renamed = Table(table.attributes, class_attr, rows)
    _same(
        code.entropy(renamed),
        code.entropy(table),
        f"the {code.variant.impurity} with the classes renamed",
    )


def impurity_ignores_repeating_all_rows(code: Submission, table: Table) -> None:
    """Only the shares of the classes matter, and not their sizes."""
    twice = table._replace(rows=table.rows * 2)
    _same(
        code.entropy(twice),
        code.entropy(table),
        f"the {code.variant.impurity} with every row twice",
    )


def impurity_agrees_with_definition(code: Submission, table: Table) -> None:
    """It is the number that the grader computes."""
    right = code.variant.criterion.impurity(counts(table.rows))
    _same(code.entropy(table), right, f"the {code.variant.impurity}", TOLERANCE)


def gain_is_between_zero_and_impurity(code: Submission, table: Table) -> None:
    """A split adds no impurity, and removes no more than there is."""
    gain = code.gain(table)
    _at_most(0, gain, "the gain is negative")
    _at_most(gain, code.entropy(table), f"the gain exceeds the {code.variant.impurity}")


def gain_is_zero_for_a_constant_attribute(code: Submission, table: Table) -> None:
    """An attribute with one value in all rows says nothing."""
    value = table.rows[0][0]
    constant = table._replace(rows=tuple((value, *row[1:]) for row in table.rows))
    _same(
        code.gain(constant),
        0,
        f"with {table.names[0]} = {value} in every row, its {code.variant.score}",
    )


def gain_is_zero_for_an_independent_attribute(code: Submission, table: Table) -> None:
    """Parts that are all alike say nothing about the class."""
    attr = table.attributes[0]
    rows = ((value, row[-1]) for value in attr.values for row in table.rows)
    what = f"with every row under each value of {attr.name}, its {code.variant.score}"
    _same(code.gain(_pair(attr, table.class_attr, rows)), 0, what)


def _with_a_copy_of_the_class(table: Table) -> Table:
    attr = Attribute(table.names[0], table.class_attr.values)
    return _pair(attr, table.class_attr, ((row[-1], row[-1]) for row in table.rows))


def gain_is_between_zero_and_one(code: Submission, table: Table) -> None:
    """A gain ratio is a share of the split's own entropy."""
    ratio = code.gain(table)
    _at_most(0, ratio, "the gain ratio is negative")
    _at_most(ratio, 1, "the gain ratio exceeds 1")


def gain_is_one_for_a_copy_of_a_mixed_class(code: Submission, table: Table) -> None:
    """Such a copy has the best gain ratio that there is."""
    if len(counts(table.rows)) > 1:
        _same(
            code.gain(_with_a_copy_of_the_class(table)), 1, "the gain ratio of a copy of the class"
        )


def gain_is_the_impurity_for_a_determining_attribute(code: Submission, table: Table) -> None:
    """Pure parts leave no impurity."""
    copy = _with_a_copy_of_the_class(table)
    _same(code.gain(copy), code.entropy(copy), "the gain of a copy of the class")


def gain_is_symmetric_in_attribute_and_class(code: Submission, table: Table) -> None:
    """Each says as much about the other."""
    name, values = table.attributes[0]
    as_class = Attribute(name, tuple(map(repr, values)))  # classes must be strings
    swapped = _pair(table.class_attr, as_class, ((row[-1], repr(row[0])) for row in table.rows))
    _same(code.gain(swapped), code.gain(table), f"the gain with {name} and the class swapped")


def gain_never_falls_when_a_value_is_split(code: Submission, table: Table) -> None:
    """Finer parts say at least as much about the class."""
    (name, values), value = table.attributes[0], table.rows[0][0]
    twin = max(map(int, values)) + 1 if all(type(v) is int for v in values) else f"{value}'"
    rows = (
        (twin if row[0] == value and n % 2 else row[0], row[-1]) for n, row in enumerate(table.rows)
    )
    finer = _pair(Attribute(name, (*values, twin)), table.class_attr, rows)
    _at_most(code.gain(table), code.gain(finer), f"the gain falls when {value} is split in two")


def gain_agrees_with_definition(code: Submission, table: Table) -> None:
    """It is the number that the grader computes."""
    [right] = code.variant.criterion.scores(table.rows, [0]).values()
    _same(code.gain(table), right, f"the {code.variant.score} of {table.names[0]}", TOLERANCE)


def tree_is_legal(code: Submission, table: Table) -> None:
    """Every node follows the rules, however its ties were broken."""
    code.check(ID3Question("create_tree", table, special=code.claims_bonus, variant=code.variant))


def tree_is_consistent_with_its_rows(code: Submission, table: Table) -> None:
    """The tree gives each of its own rows that row's class."""
    if miss := misclassified(code.tree(table), table, table.rows):
        raise Broken(f"the row {miss}")


IMPURITY_LAWS: tuple[Check, ...] = (
    impurity_is_within_bounds,
    impurity_is_zero_just_when_pure,
    impurity_is_greatest_when_uniform,
    impurity_ignores_row_order,
    impurity_ignores_class_names,
    impurity_ignores_repeating_all_rows,
    impurity_agrees_with_definition,
)
SCORE_LAWS: dict[Check, tuple[Variant, ...]] = {
    gain_is_between_zero_and_impurity: (GAIN, GINI),
    gain_is_between_zero_and_one: (GAIN_RATIO,),
    gain_is_zero_for_a_constant_attribute: (GAIN, GAIN_RATIO, GINI),
    gain_is_zero_for_an_independent_attribute: (GAIN, GAIN_RATIO, GINI),
    gain_is_the_impurity_for_a_determining_attribute: (GAIN, GINI),
    gain_is_one_for_a_copy_of_a_mixed_class: (GAIN_RATIO,),
    gain_is_symmetric_in_attribute_and_class: (GAIN,),
    gain_never_falls_when_a_value_is_split: (GAIN, GINI),
    gain_agrees_with_definition: (GAIN, GAIN_RATIO, GINI),
}


def laws(rubric: Rubric, draw: Draw, seed: int) -> Iterator[Law]:
    """Each law of the rubric's variant, on drawn tables and on the grader's aimed ones."""
    variant = VARIANTS[rubric.task["criterion"]]
    question = partial(ID3Question, variant=variant)

    def law(check: Check, function: str, on: list[Table]) -> Law:
        name = check.__name__.replace("_", " ")
        name = name.replace("gain", variant.score).replace("impurity", variant.impurity)
        questions = [question(function, table) for table in on]
        return Law(name, lambda code, asked: check(code, asked.table), questions)

    # Drawing costs more than a call, so the laws share their draws.
    anything = draw(tables())
    for_impurity = anything + _all(for_entropy(seed))
    for_score = anything + _all(for_gain(seed, variant))
    for check in IMPURITY_LAWS:
        yield law(check, variant.impurity_function, for_impurity)
    for check, variants in SCORE_LAWS.items():
        if variant in variants:
            yield law(check, variant.score_function, for_score)

    # Chance alone seldom finds a zero gain, a deep tree or a close call.
    core = draw(core_tables(criterion=variant.name)) + _all(for_trees(seed, variant))
    special = [
        question("create_tree", table, special=needs_bonus(table, variant.criterion))
        for table in anything + _all(for_bonus(seed))
    ]
    yield law(tree_is_legal, "create_tree", core)._replace(bonus_questions=special)
    yield law(tree_is_consistent_with_its_rows, "create_tree", core)


def _all(sets: Iterable[TableSet]) -> list[Table]:
    return [table for one in sets for table in one.tables]
