"""Testing on rows that the learner has not seen: by folds, or on a second table."""

from __future__ import annotations

import numpy as np

from grader.common.errors import Refusal
from grader.common.progress import Tick, progress
from grader.common.text import plural
from reference.arrays import Ints
from reference.assess.measures import Evaluation, measure
from reference.data.cases import UNSEEN, recode
from reference.data.dataset import Dataset
from reference.data.sources import Source
from reference.learn.learner import learn, learn_many
from reference.learn.sampling import deal, deal_groups
from reference.model.nodes import descend
from reference.model.predict import cases_for, classify
from reference.options import Options, wrong

USUAL_FOLDS = 10
TOGETHER = 1 << 19  # training rows of the folds that grow at once
MAX_WORK = 2_500_000_000  # folds times rows: leave-one-out on 50,000


def units(data: Dataset) -> int:
    """How many things there are to hold out: rows, or groups of them."""
    return len(data) if data.groups is None else int(data.groups.max()) + 1


def cross_validate(data: Dataset, options: Options, folds: int, positive: int | None) -> Evaluation:
    """The predictions of all folds go into one confusion matrix."""
    most, unit = units(data), "row" if data.groups is None else "group"
    if most < 2:
        raise Refusal(f"{data.name} has {plural(most, unit)}, so none can be held out.")
    if not (isinstance(folds, int | np.integer) and 2 <= folds <= most):
        raise wrong("folds", folds, f"from 2 to the number of {unit}s, {most}")
    if folds * len(data) > MAX_WORK:
        raise Refusal(
            f"{folds:,} folds of {len(data):,} rows are over the limit of {MAX_WORK:,} rows "
            "learned from. Use --folds 10."
        )
    if data.groups is None:
        fold = deal(data.y, folds, options.seed)
        method = "leave-one-out" if folds == most else f"stratified {folds}-fold cross-validation"
    else:
        fold = deal_groups(data.y, data.groups, folds, options.seed)
        method = f"{folds}-fold cross-validation with each of {most} groups held out whole"
    with progress(f"{folds} folds") as tick:
        predicted = out_of_fold(data, options, fold, tick)
    return measure(data.y, predicted, data.target.values, positive, method)


def out_of_fold(data: Dataset, options: Options, fold: Ints, tick: Tick) -> Ints:
    """Each row's class, by a tree that was learned from the other folds alone."""
    folds, predicted = int(fold.max()) + 1, np.empty(len(data), int)
    step = max(1, TOGETHER // (len(data) * (1 + len(data.attributes) // 32)))
    for first in range(0, folds, step):
        batch = range(first, min(first + step, folds))

        def within(done: float, batch: range = batch) -> None:
            tick((batch.start + done * len(batch)) / folds)

        samples = [np.flatnonzero(fold != each) for each in batch]
        held = np.flatnonzero((fold >= batch.start) & (fold < batch.stop))
        cases, tree = data.cases(held), fold[held] - first
        nodes = learn_many(data, samples, options, within, (cases, tree))
        end = descend(nodes, data.numeric, cases, np.arange(len(held)), tree)
        predicted[held] = nodes.label[end]
    return predicted


def on_test(data: Dataset, options: Options, test: Source, positive: int | None) -> Evaluation:
    tree = learn(data, options)
    cases = cases_for(tree, test, options._replace(header_line=None), labelled=True)
    sheet, classes = cases.sheet, [*tree.target.values]
    cells = cases.cells(tree.target.name)
    codes = recode(cells, classes, options.keep_spelling)
    for code in np.flatnonzero(codes == UNSEEN).tolist():  # the tree gets all of these wrong
        classes.append(cells.values[code])
        codes[code] = len(classes)
    if (
        len(classes) > 2 * len(tree.target.values) + 10
        or not (known := codes[cells.codes] > 0).any()
    ):
        raise Refusal(
            f"{sheet.name}: {tree.target.name!r} does not hold the training data's classes."
        )
    method = f"{plural(int(known.sum()), 'row')} of {sheet.name} as the test set"
    if not known.all():
        method += f", leaving out {len(known) - known.sum()} without a class"
    actual = codes[cells.codes[known]] - 1
    return measure(actual, classify(tree, cases)[known], classes, positive, method)
