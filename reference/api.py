"""The library's entry points. The commands call these too.

`data` is the path of a CSV file or of a grader's table, a list of mappings, a list of rows with
the header first, or a DataFrame. `options` are the fields of `Options`. Each function imports
what only it needs, since loading is most of the time that a small table takes.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

import numpy as np

from grader.common.errors import Refusal
from reference.data.notes import announce
from reference.data.training import load as load_data
from reference.options import Options, checked

if TYPE_CHECKING:
    from reference.assess.measures import Evaluation
    from reference.data.dataset import Dataset, Value
    from reference.data.sources import Source
    from reference.homework import HomeworkTable
    from reference.model.predict import Explanation
    from reference.model.rules import Rule
    from reference.model.tree import Tree

REPORT_FOLDS = (2, 3, 5, 10, 20)


def _training(data: Source, options: Options, group: str | None = None) -> Dataset:
    dataset = load_data(data, options, group)
    announce(dataset.notes)
    if options.contradictions == "error":
        from reference.learn.contradictions import refuse_contradictions

        refuse_contradictions(dataset)
    return dataset


def _learned(
    data: Source, given: dict[str, Any], group: str | None = None
) -> tuple[Tree, Dataset, Options]:
    from reference.learn.learner import learn

    options = checked(given)
    dataset = _training(data, options, group)
    return learn(dataset, options), dataset, options


def fit(data: Source, **options: Any) -> Tree:
    """Learn a tree.

    >>> tree = fit([["colour", "nice"], ["red", "yes"], ["blue", "no"]])
    >>> tree.root, tree.leaves, predict(tree, [{"colour": "blue"}])
    ('colour', 2, ['no'])
    """
    return _learned(data, options)[0]


def steps(data: Source, **options: Any) -> str:
    """The worked solution, as Markdown."""
    return fit_with_steps(data, **options)[1]


def fit_with_steps(data: Source, **options: Any) -> tuple[Tree, str]:
    from reference.show.markdown import worked_solution

    learned = _learned(data, options)
    return learned[0], worked_solution(*learned)


def predict(tree: Tree, data: Source, **options: Any) -> list[Value]:
    """Each row's class. Columns are found by name; those that the tree lacks are passed over."""
    from reference.model.predict import cases_for, classify

    labels = classify(tree, cases_for(tree, data, checked(options)))
    classes: list[Value] = np.array(tree.target.values, object)[labels].tolist()
    return classes


def explain(tree: Tree, data: Source, **options: Any) -> list[Explanation]:
    """Each row's class, with the path that led to it."""
    from reference.model import predict

    return [*predict.explain(tree, predict.cases_for(tree, data, checked(options)))]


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
    from reference.assess import validate
    from reference.assess.giveaways import giveaways
    from reference.assess.measures import positive_class

    if (folds is not None) + leave_one_out + (test is not None) > 1:
        raise Refusal("Choose one of folds, leave-one-out and a test set.")
    if test is not None and group is not None:
        raise Refusal("--group divides folds, and a test set needs none. Use --ignore instead.")
    settings = checked(options)
    dataset = _training(data, settings, group)
    label = positive_class(dataset, positive)
    if test is not None:
        result = validate.on_test(dataset, settings, test, label)
    else:
        if folds is None:
            most = validate.units(dataset)
            folds = most if leave_one_out else min(most, validate.USUAL_FOLDS)
        result = validate.cross_validate(dataset, settings, folds, label)
    return result._replace(giveaways=giveaways(dataset))


def rules(
    data: Source | Tree, *, post_prune: bool = False, order: bool = False, **options: Any
) -> list[Rule]:
    """A rule for each leaf. Post-pruned rules overlap, so they always come in order."""
    from reference.learn.simplify import simplify
    from reference.model.rules import ordered, rules_of
    from reference.model.tree import Tree

    if isinstance(data, Tree):
        tree, settings = data, checked(options)
        if post_prune or settings._replace(confidence=0) != Options(confidence=0):
            raise Refusal("Post-pruning and learning options need the data. Give it, not a model.")
    else:
        tree, dataset, settings = _learned(data, options)
        if post_prune:
            return simplify(rules_of(tree), dataset, settings.confidence)
    return ordered(rules_of(tree), settings.confidence) if order else rules_of(tree)


def report(
    data: Source, *, group: str | None = None, positive: Value | None = None, **options: Any
) -> str:
    """One self-contained HTML page."""
    from reference.assess.giveaways import giveaways
    from reference.assess.measures import positive_class
    from reference.assess.validate import cross_validate, units
    from reference.show.report.page import report_page

    tree, dataset, settings = _learned(data, options, group)
    label, pruning = (
        positive_class(dataset, positive),
        settings.prune.replace("none", "pessimistic"),
    )
    folds = sorted({min(k, units(dataset)) for k in REPORT_FOLDS} - {1})
    curves = {
        name: {k: cross_validate(dataset, settings._replace(prune=how), k, label) for k in folds}
        for name, how in (("without pruning", "none"), (f"with {pruning} pruning", pruning))
    }
    return report_page(tree, dataset, settings, curves, giveaways(dataset))


def table(data: Source, *, tests: Source | None = None, **options: Any) -> HomeworkTable:
    """The data as a table for the grader, and what its legal trees have in common."""
    from reference.homework import homework_table

    settings = checked({**options, "nominal": "all"})
    return homework_table(_training(data, settings), tests, settings)


def save(tree: Tree, path: str | os.PathLike[str]) -> None:
    """Write the tree as JSON, atomically."""
    from grader.common.files import write_atomically
    from reference.model.storage import to_json

    write_atomically(path, to_json(tree))
