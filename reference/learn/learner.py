"""The one learner: grow, then prune."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from grader.common.progress import Tick, progress
from reference.arrays import Floats, Ints
from reference.data.dataset import Dataset
from reference.learn import prune
from reference.learn.grow import Probes, grow
from reference.learn.sampling import deal
from reference.model.nodes import Nodes
from reference.model.tree import Tree
from reference.options import Options


def learn(data: Dataset, options: Options) -> Tree:
    with progress("learning") as tick:
        nodes = learn_many(data, [np.arange(len(data), dtype=np.int32)], options, tick)
    return Tree(data.attributes, data.target, nodes)


def learn_many(
    data: Dataset,
    samples: Sequence[Ints],
    options: Options,
    tick: Tick,
    only_for: tuple[Floats, Ints] | None = None,
) -> Nodes:
    """One tree per sample. `only_for` gives cases and their trees, if no more will be asked."""
    growing, held_out = zip(*(set_aside(data, sample, options) for sample in samples), strict=True)
    probes = None
    if only_for and options.prune in ("none", "chi-square") and not options.max_leaves:
        cases, tree = only_for
        probes = Probes(cases, np.arange(len(tree)), tree)
    nodes = grow(data, growing, options, probes, tick)
    if options.prune == "pessimistic":
        nodes = prune.pessimistic(nodes, options.confidence)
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
