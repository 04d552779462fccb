"""The one learner: grow, then prune."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from grader.common.progress import Tick, part_of, progress
from reference.arrays import Ints
from reference.data.dataset import Dataset
from reference.learn import prune
from reference.learn.grow import Probes, grow
from reference.learn.sampling import deal
from reference.learn.tune import needs_tuning, tune
from reference.learn.weights import find_sums, with_sums
from reference.model.nodes import Nodes
from reference.model.tree import Tree
from reference.options import Options


class Learned(NamedTuple):
    """A tree, and what it was grown from."""

    tree: Tree
    data: Dataset  # with an attribute for each of the tree's sums
    options: Options  # with all that was left open now chosen


def learn(data: Dataset, options: Options) -> Learned:
    """One tree from all the rows, with a bar if it takes long."""
    with progress("learning") as tick:
        return learn_one(data, options, tick)


def learn_one(data: Dataset, options: Options, tick: Tick) -> Learned:
    """Choose what the options leave open, find any sums, then grow and prune."""
    tuning = 0.9 if needs_tuning(options) else 0  # its share of the work
    options, chosen = tune(data, options, part_of(tick, 0, tuning))
    rows = np.arange(len(data), dtype=np.int32)
    sums = find_sums(data, set_aside(data, rows, options)[0], options.sums or 0)
    extended = with_sums(data, sums)
    nodes = learn_many(extended, [rows], options, part_of(tick, tuning, 1))
    return Learned(Tree(data.attributes, data.target, nodes, sums, chosen), extended, options)


def can_grow_together(options: Options) -> bool:
    """Whether `learn_many` serves: all samples then have the same options and attributes."""
    return not (needs_tuning(options) or options.sums)


def learn_many(
    data: Dataset,
    samples: Sequence[Ints],
    options: Options,
    tick: Tick,
    probes: Probes | None = None,
) -> Nodes:
    """One tree per sample. `probes` are the only cases that the trees will be asked about."""
    divided = [set_aside(data, sample, options) for sample in samples]
    growing, held_out = zip(*divided, strict=True)
    if options.prune not in ("none", "chi-square") or options.max_leaves:
        probes = None  # pruning looks at the whole tree
    nodes = grow(data, growing, options, probes, tick)
    if options.prune == "pessimistic":
        nodes = prune.pessimistic(nodes, options.confidence)
    if options.prune == "cost-complexity":
        nodes = prune.cost_complexity(nodes, data, options.alpha or 0)
    if options.prune == "reduced-error":
        root = np.repeat(np.arange(len(samples)), [len(rows) for rows in held_out])
        nodes = prune.reduced_error(nodes, data, np.concatenate(held_out), root)
    return prune.limit_leaves(nodes, data, options.max_leaves) if options.max_leaves else nodes


def set_aside(data: Dataset, sample: Ints, options: Options) -> tuple[Ints, Ints]:
    """The rows to grow on, and the rows to prune by."""
    if options.prune != "reduced-error":
        return sample, sample[:0]
    held = deal(data.y[sample], 3, options.seed) == 2
    return sample[~held], sample[held]
