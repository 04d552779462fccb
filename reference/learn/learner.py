"""The one learner: grow, then prune."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from grader.common.progress import Tick, progress
from reference.arrays import Ints
from reference.data.dataset import Dataset
from reference.learn import prune
from reference.learn.grow import Probes, grow
from reference.learn.sampling import deal
from reference.model.nodes import Nodes
from reference.model.tree import Tree
from reference.options import Options


def learn(data: Dataset, options: Options) -> Tree:
    """One tree from all the rows."""
    with progress("learning") as tick:
        nodes = learn_many(data, [np.arange(len(data), dtype=np.int32)], options, tick)
    return Tree(data.attributes, data.target, nodes)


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
