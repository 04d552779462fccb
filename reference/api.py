"""The library's entry points. The commands call these too.

`data` is the path of a file, a list of mappings, a list of rows with the header first, or a
DataFrame. `options` are the fields of `Options`. Loading is most of the time that a small table
takes, so the worked solution, the report, the exercises and the grader's rules are imported
when they are used.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from reference.assess import validate
from reference.assess.giveaways import giveaways
from reference.assess.measures import Evaluation, positive_class
from reference.data.dataset import Dataset, Value
from reference.data.notes import announce
from reference.data.sources import Source
from reference.data.training import load
from reference.learn.contradictions import refuse_contradictions
from reference.learn.learner import learn
from reference.learn.simplify import simplify
from reference.model.classify import cases_for, classify
from reference.model.explain import Explainer, Explanation
from reference.model.rules import Rule, ordered, rules_of
from reference.model.storage import to_json
from reference.model.tree import Tree, check_tree
from reference.options import Options, checked, flag, path_text, whole_number

if TYPE_CHECKING:
    from reference.homework import HomeworkTable


def _training_data(data: Source, options: Options, group: str | None = None) -> Dataset:
    dataset = load(data, options, group)
    announce(dataset.notes)
    if options.contradictions == "error":
        refuse_contradictions(dataset)
    return dataset


def fit(data: Source, **options: Any) -> Tree:
    """Learn a tree.

    >>> tree = fit([["colour", "nice"], ["red", "yes"], ["blue", "no"]])
    >>> tree.root, tree.leaves, predict(tree, [{"colour": "blue"}])
    ('colour', 2, ['no'])
    """
    settings = checked(options)
    return learn(_training_data(data, settings), settings).tree


def steps(data: Source, **options: Any) -> str:
    """The worked solution, as Markdown."""
    return fit_with_steps(data, **options)[1]


def fit_with_steps(data: Source, **options: Any) -> tuple[Tree, str]:
    """The tree, and its worked solution."""
    from reference.show.markdown import worked_solution

    settings = checked(options)
    learned = learn(_training_data(data, settings), settings)
    return learned.tree, worked_solution(*learned)


def predict(tree: Tree, data: Source, **options: Any) -> list[Value]:
    """Each row's class. Columns are found by name; those that the tree lacks are passed over."""
    check_tree(tree)
    labels = classify(tree, cases_for(tree, data, checked(options)))
    classes: list[Value] = np.array(tree.target.values, object)[labels].tolist()
    return classes


def explain(tree: Tree, data: Source, **options: Any) -> list[Explanation]:
    """Each row's class, with the path that led to it."""
    check_tree(tree)
    return list(Explainer(tree, cases_for(tree, data, checked(options))))


def evaluate(
    data: Source,
    *,
    folds: int | None = None,
    leave_one_out: bool = False,
    test: Source | None = None,
    group: str | None = None,
    positive: Value | None = None,
    **options: Any,
) -> Evaluation:
    """Measure the learner on held-out rows; by stratified 10-fold unless told otherwise."""
    if [folds is not None, flag("leave_one_out", leave_one_out), test is not None].count(True) > 1:
        raise Refusal("Choose one of folds, leave-one-out and a test set.")
    if test is not None and group is not None:
        raise Refusal("--group divides folds, and a test set needs none. Use --ignore instead.")
    settings = checked(options)
    dataset = _training_data(data, settings, group)
    label = positive_class(dataset, positive)
    if test is not None:
        result = validate.on_test(dataset, settings, test, label)
    else:
        if folds is None:
            most = validate.most_folds(dataset)
            folds = most if leave_one_out else min(most, validate.USUAL_FOLDS)
        result = validate.cross_validate(dataset, settings, folds, label)
    return result._replace(giveaways=giveaways(dataset))


def rules(
    data: Source | Tree, *, post_prune: bool = False, order: bool = False, **options: Any
) -> list[Rule]:
    """A rule for each leaf. Post-pruned rules overlap, so they always come in order."""
    settings = checked(options)
    post_prune, order = flag("post_prune", post_prune), flag("order", order)
    if isinstance(data, Tree):
        if post_prune or settings != Options(confidence=settings.confidence):
            raise Refusal("Post-pruning and learning options need the data. Give it, not a model.")
        found = rules_of(data)
    else:
        tree, dataset, _ = learn(_training_data(data, settings), settings)
        if tree.chosen:
            announce([f"The training rows chose {tree.chosen}."])
        found = rules_of(tree)
        if post_prune:
            return simplify(found, dataset, settings.confidence)
    return ordered(found, settings.confidence) if order else found


def report(
    data: Source, *, group: str | None = None, positive: Value | None = None, **options: Any
) -> str:
    """One self-contained HTML page."""
    from reference.show.report.page import report_page

    settings = checked(options)
    dataset = _training_data(data, settings, group)
    curves = validate.pruning_curves(dataset, settings, positive_class(dataset, positive))
    tree, _, settings = learn(dataset, settings)
    return report_page(tree, dataset, settings, curves, giveaways(dataset))


def table(data: Source, *, tests: Source | None = None, **options: Any) -> HomeworkTable:
    """The data as a table for the grader, and what its legal trees have in common."""
    from reference.homework import homework_table

    settings = checked({**options, "nominal": "all"})
    return homework_table(_training_data(data, settings), tests, settings)


def exercise(
    out: str | os.PathLike[str],
    *,
    rows: int = 10,
    count: int | None = None,
    students: str | os.PathLike[str] | None = None,
    attributes: int | None = None,
    height: int = 3,
    criterion: str = "gain",
    seed: int = 0,
) -> list[Path]:
    """Write `count` exercises, or one for each of the `students`. Gives the tables' paths."""
    from reference.exercises.folder import class_of, write_exercises
    from reference.exercises.search import checked_shape

    shape = checked_shape(rows, attributes, height, criterion)
    folder, seed = Path(path_text(out)), whole_number("seed", seed, least=0)
    return write_exercises(folder, class_of(count, students), shape, seed)


def save(tree: Tree, path: str | os.PathLike[str]) -> None:
    """Write the tree as JSON, atomically."""
    check_tree(tree)
    write_atomically(path_text(path), to_json(tree))
