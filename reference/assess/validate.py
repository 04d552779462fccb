"""Testing on rows that the learner has not seen: by folds, or on a second table."""

from __future__ import annotations

import numpy as np

from grader.common.errors import Refusal
from grader.common.progress import Tick, part_of, progress
from grader.common.text import plural
from reference.arrays import Ints
from reference.assess.measures import Evaluation, measure
from reference.data.cases import UNSEEN, recode
from reference.data.dataset import Dataset
from reference.data.sources import Source
from reference.learn.grow import Probes
from reference.learn.learner import can_grow_together, learn, learn_many, learn_one
from reference.learn.sampling import deal, deal_groups
from reference.model.classify import cases_for, classify, last_nodes
from reference.model.nodes import descend
from reference.options import Options, Pruning, wrong

USUAL_FOLDS = 10
MAX_WORK = 2_500_000_000  # folds times rows: leave-one-out on 50,000
MAX_WORK_ONE_BY_ONE = 100_000_000  # leave-one-out on 10,000
CURVE_FOLDS = (2, 3, 5, 10, 20)

Curves = dict[str, dict[int, Evaluation]]  # by the kind of tree, then by the number of folds


def most_folds(data: Dataset) -> int:
    """How many things there are to hold out: rows, or groups of them."""
    return len(data) if data.groups is None else int(data.groups.max()) + 1


def cross_validate(data: Dataset, options: Options, folds: int, positive: int | None) -> Evaluation:
    """The predictions of all folds go into one confusion matrix."""
    _check_folds(data, folds, options)
    most = most_folds(data)
    if data.groups is None:
        fold = deal(data.y, folds, options.seed)
        method = "leave-one-out" if folds == most else f"stratified {folds}-fold cross-validation"
    else:
        fold = deal_groups(data.y, data.groups, folds, options.seed)
        method = f"{folds}-fold cross-validation with each of {most} groups held out whole"
    if options.auto:
        method += "; --auto chose afresh inside each fold"
    with progress(f"{folds} folds") as tick:
        predicted = out_of_fold(data, options, fold, tick)
    return measure(data.y, predicted, data.target.values, positive, method)


def _check_folds(data: Dataset, folds: int, options: Options) -> None:
    most = most_folds(data)
    unit = "row" if data.groups is None else "group"
    if most < 2:
        raise Refusal(f"{data.name} has {plural(most, unit)}, so none can be held out.")
    if not (isinstance(folds, int | np.integer) and 2 <= folds <= most):
        raise wrong("folds", folds, f"from 2 to the number of {unit}s, {most}")
    limit = MAX_WORK if can_grow_together(options) else MAX_WORK_ONE_BY_ONE
    if folds * len(data) > limit:
        raise Refusal(
            f"{folds:,} folds of {len(data):,} rows are over the limit of {limit:,} rows "
            "learned from. Use --folds 10."
        )


def out_of_fold(data: Dataset, options: Options, fold: Ints, tick: Tick) -> Ints:
    """Each row's class, by a tree that was learned from the other folds alone."""
    predict = _folds_together if can_grow_together(options) else _fold_by_fold
    return predict(data, options, fold, tick)


def _fold_by_fold(data: Dataset, options: Options, fold: Ints, tick: Tick) -> Ints:
    folds = int(fold.max()) + 1
    predicted = np.empty(len(data), int)
    for each in range(folds):
        training, held = data.select(np.flatnonzero(fold != each)), np.flatnonzero(fold == each)
        tree = learn_one(training, options, part_of(tick, each / folds, (each + 1) / folds)).tree
        predicted[held] = tree.nodes.label[last_nodes(tree, tree.with_sums(data.cases(held)))]
    return predicted


def _folds_together(data: Dataset, options: Options, fold: Ints, tick: Tick) -> Ints:
    folds = int(fold.max()) + 1
    predicted = np.empty(len(data), int)
    at_once = data.samples_at_once
    for first in range(0, folds, at_once):
        stop = min(first + at_once, folds)
        samples = [np.flatnonzero(fold != each) for each in range(first, stop)]
        held = np.flatnonzero((fold >= first) & (fold < stop))
        probes = Probes(data.cases(held), np.arange(len(held)), fold[held] - first)
        batch_tick = part_of(tick, first / folds, stop / folds)
        nodes = learn_many(data, samples, options, batch_tick, probes)
        ends = descend(nodes, data.numeric, probes.cases, probes.case, probes.node)
        predicted[held] = nodes.label[ends]
    return predicted


def on_test(data: Dataset, options: Options, test: Source, positive: int | None) -> Evaluation:
    """Learn from all of `data`, and test on a second table."""
    tree = learn(data, options).tree
    cases = cases_for(tree, test, options._replace(header_line=None), labelled=True)
    name, classes = cases.table.name, list(tree.target.values)
    cells = cases.cells(tree.target.name)
    codes = recode(cells, classes, options.keep_spelling)
    for code in np.flatnonzero(codes == UNSEEN).tolist():  # the tree gets all of these wrong
        classes.append(cells.values[code])
        codes[code] = len(classes)
    known = codes[cells.codes] > 0
    if len(classes) > 2 * len(tree.target.values) + 10 or not known.any():
        raise Refusal(f"{name}: {tree.target.name!r} does not hold the training data's classes.")
    method = f"{plural(int(known.sum()), 'row')} of {name} as the test set"
    if not known.all():
        method += f", leaving out {len(known) - known.sum()} without a class"
    if tree.chosen:
        method += f"; the training rows chose {tree.chosen}"
    actual = codes[cells.codes[known]] - 1
    return measure(actual, classify(tree, cases)[known], classes, positive, method)


def pruning_curves(data: Dataset, options: Options, positive: int | None) -> Curves:
    """Cross-validation with several numbers of folds, without pruning and with it."""
    pruning: Pruning = "pessimistic" if options.prune == "none" else options.prune
    learners = {"without pruning": options._replace(prune="none", auto=False)}
    if options.auto:
        learners["with --auto"] = options
    else:
        learners[f"with {pruning} pruning"] = options._replace(prune=pruning)
    counts = sorted({min(count, most_folds(data)) for count in CURVE_FOLDS} - {1})
    return {
        name: {count: cross_validate(data, learner, count, positive) for count in counts}
        for name, learner in learners.items()
    }
