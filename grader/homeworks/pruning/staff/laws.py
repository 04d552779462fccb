"""The laws. Each takes a submission and a question, and raises Broken if it does not hold there."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from hypothesis import strategies as st

from grader.engine.rubric import Rubric
from grader.homeworks.pruning.answers import MEASURES
from grader.homeworks.pruning.checkers.cuts import gaps
from grader.homeworks.pruning.checkers.folds import Fold, rows_at
from grader.homeworks.pruning.checkers.measures import confusion_of
from grader.homeworks.pruning.checkers.pruning import shape
from grader.homeworks.pruning.explain.account import shown
from grader.homeworks.pruning.outline import Outline, places
from grader.homeworks.pruning.questions import Function, PruningQuestion
from grader.homeworks.pruning.staff.strategies import COLOUR, LABELS, WEIGHT, tables, trees
from grader.rules.measures import TIE
from grader.rules.tables import Row, Table
from grader.staff.properties.laws import Draw, Law
from grader.staff.properties.submission import Broken, Submission

Check = Callable[[Submission, PruningQuestion], None]


def _with_rows(question: PruningQuestion, rows: Sequence[Row]) -> PruningQuestion:
    return question._replace(table=question.table._replace(rows=tuple(rows)))


def _same(got: float | None, expected: float | None, what: str) -> None:
    if (got is None) != (expected is None) or abs((got or 0) - (expected or 0)) > TIE:
        raise Broken(f"{what} is {shown(got)}, not {shown(expected)}")


def classify_gives_a_class_of_the_tree(code: Submission, question: PruningQuestion) -> None:
    """A leaf's label, or a majority."""
    label = code.ask(question)
    if label not in [node.label for _, node in places(question.tree)]:
        raise Broken(f"no node of the tree has the class {label!r}")


def classify_gives_the_majority_when_all_is_missing(
    code: Submission, question: PruningQuestion
) -> None:
    """The example stops at the root."""
    *values, own = question.table.rows[0]
    label = code.ask(_with_rows(question, [(*(None for _ in values), own)]))
    if label != question.tree.label:
        raise Broken(
            f"with every value missing the class is {label!r}, not {question.tree.label!r}"
        )


def measures_are_shares(code: Submission, question: PruningQuestion) -> None:
    """Each is from 0 to 1, or None."""
    for name, value in zip(MEASURES, code.ask(question), strict=True):
        if value is not None and not -TIE <= value <= 1 + TIE:
            raise Broken(f"the {name} is {shown(value)}")


def measures_ignore_repeating_all_rows(code: Submission, question: PruningQuestion) -> None:
    """Shares do not grow with the table."""
    twice = code.ask(_with_rows(question, question.table.rows * 2))
    for name, got, once in zip(MEASURES, twice, code.ask(question), strict=True):
        _same(got, once, f"with every row twice, the {name}")


def accuracy_ignores_the_positive_class(code: Submission, question: PruningQuestion) -> None:
    """It counts exact classes."""
    accuracy, *_ = code.ask(question)
    for other in question.table.class_attr.values:
        again, *_ = code.ask(question._replace(positive=other))
        _same(again, accuracy, f"with {other} for {question.positive} as positive, the accuracy")


def _gain(code: Submission, question: PruningQuestion) -> float | None:
    threshold = code.ask(question)
    held = [gap.gain for gap in gaps(question.table, question.name) if gap.holds(threshold)]
    return held[0] if held else None


def cut_has_rows_on_both_sides(code: Submission, question: PruningQuestion) -> None:
    """Unless there is no cut."""
    threshold = code.ask(question)
    if threshold is not None and not any(
        gap.holds(threshold) for gap in gaps(question.table, question.name)
    ):
        raise Broken(f"the threshold {threshold:g} leaves one side empty")


def cut_ignores_row_order(code: Submission, question: PruningQuestion) -> None:
    """The threshold may differ, but not its gain."""
    backwards = _with_rows(question, question.table.rows[::-1])
    _same(_gain(code, backwards), _gain(code, question), "with the rows reversed, the cut's gain")


def cut_ignores_missing_values(code: Submission, question: PruningQuestion) -> None:
    """More rows without a value change nothing."""
    rows, column = question.table.rows, question.table.position(question.name)
    blank = (*rows[0][:column], None, *rows[0][column + 1 :])
    more = _with_rows(question, [*rows, blank, blank])
    _same(_gain(code, more), _gain(code, question), "with two missing values more, the cut's gain")


def _errors(tree: Outline, table: Table) -> int:
    return sum(
        rows for (actual, given), rows in confusion_of(tree, table).items() if actual != given
    )


def pruning_only_turns_nodes_into_leaves(code: Submission, question: PruningQuestion) -> None:
    """Each with its own majority."""
    given = shape(question.tree)
    for way, (label, name) in shape(code.ask(question)).items():
        if way not in given or label != given[way][0] or name not in ("", given[way][1]):
            raise Broken(f"the node {name or label} is not from the tree that was given")


def pruning_adds_no_error(code: Submission, question: PruningQuestion) -> None:
    """On the rows that it was given."""
    before, after = (_errors(one, question.table) for one in (question.tree, code.ask(question)))
    if after > before:
        raise Broken(f"the errors rise from {before} to {after}")


def pruning_twice_changes_nothing(code: Submission, question: PruningQuestion) -> None:
    """The first pruning leaves nothing to prune."""
    once = code.ask(question)
    if shape(code.ask(question._replace(tree=once))) != shape(once):
        raise Broken("pruning the pruned tree gives another tree")


def folds_hold_each_row_once(code: Submission, question: PruningQuestion) -> None:
    """Copies of a row included."""
    held = sum((rows_at(question.table, fold) for fold in code.ask(question)), Fold())
    if held != Counter(question.table.rows):
        raise Broken(f"with k = {question.k}, the folds do not hold the same rows as the table")


def one_class_validates_to_one(code: Submission, question: PruningQuestion) -> None:
    """A learner that has seen one class only is always right about it."""
    label = question.table.rows[0][-1]
    pure = _with_rows(question, [(*row[:-1], label) for row in question.table.rows])
    _same(code.ask(pure).share, 1, f"with k = {question.k} and every class {label}, the share")


def there_is_a_rule_for_each_leaf(code: Submission, question: PruningQuestion) -> None:
    """With that leaf's class."""
    leaves = sorted(node.label for _, node in places(question.tree) if not node.name)
    labels = sorted(rule.label for rule in code.ask(question))
    if labels != leaves:
        raise Broken(f"the rules give {', '.join(labels)}, and the leaves {', '.join(leaves)}")


# Beside these, each function must agree with its contract.
CHECKS: dict[Function, tuple[Check, ...]] = {
    "classify": (
        classify_gives_a_class_of_the_tree,
        classify_gives_the_majority_when_all_is_missing,
    ),
    "measures": (
        measures_are_shares,
        measures_ignore_repeating_all_rows,
        accuracy_ignores_the_positive_class,
    ),
    "best_cut": (cut_has_rows_on_both_sides, cut_ignores_row_order, cut_ignores_missing_values),
    "prune": (
        pruning_only_turns_nodes_into_leaves,
        pruning_adds_no_error,
        pruning_twice_changes_nothing,
    ),
    "stratified_folds": (folds_hold_each_row_once,),
    "cross_validate": (one_class_validates_to_one,),
    "to_rules": (there_is_a_rule_for_each_leaf,),
}


def laws(rubric: Rubric, draw: Draw, seed: int) -> Iterator[Law]:
    """Each law, on drawn questions and on the grader's aimed ones."""
    questions = list(_drawn(draw))
    for task in rubric.homework.tasks(rubric._replace(public=(), staff=()), seed):
        questions += [question for family in task.families for question in family.questions]
    for function, checks in CHECKS.items():
        own = [question for question in questions if question.function == function]
        named: dict[str, Check] = {check.__name__.replace("_", " "): check for check in checks}
        named[f"{function} agrees with its contract"] = Submission.check
        for name, check in named.items():
            yield Law(name, check, (), own) if function == "to_rules" else Law(name, check, own)


def _drawn(draw: Draw) -> Iterator[PruningQuestion]:
    """Drawing costs more than a call, so all the functions share their draws."""
    drawn = draw(st.tuples(trees(), tables(), st.sampled_from(LABELS), st.integers(2, 10)))
    for tree, table, positive, k in drawn:
        yield PruningQuestion("classify", table._replace(rows=table.rows[:1]), tree)
        yield PruningQuestion("measures", table, tree, positive=positive)
        yield PruningQuestion("best_cut", table, name=WEIGHT.name)
        yield PruningQuestion("prune", table, tree)
        yield PruningQuestion("to_rules", tree=tree)
        if len(table.rows) > 1:
            folds = min(k, len(table.rows))
            yield PruningQuestion("stratified_folds", table, k=folds)
            yield PruningQuestion("cross_validate", table, name=COLOUR.name, k=folds)
