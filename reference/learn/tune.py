"""Choosing how to learn, by cross-validation on the training rows alone."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from grader.common.progress import Tick, part_of
from reference.arrays import Floats, Ints
from reference.data.dataset import Attribute, Dataset
from reference.learn import prune
from reference.learn.grow import grow
from reference.learn.sampling import deal, deal_groups
from reference.learn.weights import find_sums, sums_of_rows, with_numbers
from reference.model.nodes import descend
from reference.options import ADDITIVE_CRITERIA, Options

FOLDS = 5
USUAL_TERMS = 6  # a longer sum is hard to read, and did no better
TWICE_UP_TO = 50_000  # cells; a small table is dealt twice, since one deal is largely luck
LOOK_AHEAD_UP_TO = 100_000  # rows times attributes squared, which is what it costs


class Tuned(NamedTuple):
    """Options that leave nothing to choose."""

    options: Options
    chosen: str | None  # as it would be typed; None if there was nothing to choose


class Trial(NamedTuple):
    """How one way of growing did at each price of a leaf."""

    errors: Floats  # the share of held-out rows
    leaves: Floats  # the mean over the folds


def needs_tuning(options: Options) -> bool:
    """Whether the options leave anything to be chosen from the rows."""
    return options.auto or (options.prune == "cost-complexity" and options.alpha is None)


def tune(data: Dataset, options: Options, tick: Tick) -> Tuned:
    """The way of growing and the strength of pruning that make the fewest held-out errors."""
    if not needs_tuning(options):
        return Tuned(options, None)
    ways = _ways_to_grow(data, options) if options.auto else [options]
    best, price = ways[0], 0.0
    if len(data) > 1:
        repeats = 2 if data.codes.size <= TWICE_UP_TO else 1
        parts = held_out_parts(data, repeats, options.seed)
        prices, losses = leaf_prices(len(data)), []
        for done, way in enumerate(ways):
            way_tick = part_of(tick, done / len(ways), (done + 1) / len(ways))
            losses.append(_loss(try_out(data, way, parts, prices, way_tick), len(data)))
        which_way, which_price = divmod(int(np.argmin(losses)), len(prices))
        best, price = ways[which_way], prices.item(which_price)
    best = best._replace(alpha=float(f"{price / len(data):.3g}"))
    return Tuned(best, _as_typed(best))


def _ways_to_grow(data: Dataset, options: Options) -> list[Options]:
    """The plainest first, since it wins a tie."""
    plain = options._replace(auto=False, two_way=True, sums=None, prune="cost-complexity")
    ways = [plain]
    is_quick = len(data) * len(data.attributes) ** 2 <= LOOK_AHEAD_UP_TO
    if is_quick and options.criterion in ADDITIVE_CRITERIA and not options.look_ahead:
        ways.append(plain._replace(look_ahead=True))
    terms = USUAL_TERMS if options.sums is None else options.sums
    if terms > 1 and not options.costs:
        ways.append(plain._replace(sums=terms))
    return ways


def _loss(trial: Trial, rows: int) -> Floats:
    """Each price's errors are averaged with its neighbours', so that no lucky dip wins."""
    padded = np.pad(trial.errors, 1, mode="edge")
    smoothed = (padded[:-2] + 2 * trial.errors + padded[2:]) / 4
    loss: Floats = smoothed + 1e-4 * trial.leaves / rows  # a tie goes to the smaller tree
    return loss


def _as_typed(options: Options) -> str:
    words = []
    if options.two_way:
        words.append("--two-way")
    if options.look_ahead:
        words.append("--look-ahead")
    if options.sums:
        words.append(f"--sums {options.sums}")
    return " ".join([*words, f"--prune cost-complexity --alpha {options.alpha:g}"])


def leaf_prices(rows: int) -> Floats:
    """The errors that a leaf must save. They rise in even ratios, until no split can pay."""
    steps = np.arange(1 + int(np.log(max(rows, 2)) / np.log(1.4)))
    prices: Floats = np.append(0, 0.41 * 1.4**steps)
    return prices


def held_out_parts(data: Dataset, repeats: int, seed: int) -> list[Ints]:
    """For each inner fold, its rows. Groups stay whole, as they do in the outer folds."""
    parts = []
    for repeat in range(repeats):
        if data.groups is not None and data.groups.any():
            fold = deal_groups(data.y, data.groups, FOLDS, seed + repeat)
        else:
            fold = deal(data.y, FOLDS, seed + repeat)
        parts += [np.flatnonzero(fold == each) for each in range(int(fold.max()) + 1)]
    return parts


def try_out(
    data: Dataset, options: Options, parts: list[Ints], prices: Floats, tick: Tick
) -> Trial:
    """Grow a tree without each part, and test it on that part at each price."""
    errors, leaves = np.zeros(len(prices)), np.zeros(len(prices))
    at_once = data.samples_at_once
    for first in range(0, len(parts), at_once):
        held = parts[first : first + at_once]
        samples = [np.delete(np.arange(len(data)), rows) for rows in held]
        shown = data
        if options.sums:
            shown = _copy_for_each(data, samples, options.sums)
            samples = [rows + copy * len(data) for copy, rows in enumerate(samples)]
            held = [rows + copy * len(data) for copy, rows in enumerate(held)]
        batch_tick = part_of(tick, first / len(parts), (first + len(held)) / len(parts))
        nodes = grow(shown, samples, options, tick=batch_tick)
        rows = np.concatenate(held)
        root = np.repeat(np.arange(len(held)), [len(each) for each in held])
        ends = descend(nodes, shown.numeric, shown.cases(rows), np.arange(len(rows)), root)
        its_errors, its_leaves = prune.at_each_price(nodes, shown, prices, ends, shown.y[rows])
        errors += its_errors
        leaves += its_leaves
    return Trial(errors / sum(map(len, parts)), leaves / len(parts))


def _copy_for_each(data: Dataset, samples: list[Ints], most_terms: int) -> Dataset:
    """A copy of all rows for each sample, with the sums that were learned from that sample."""
    sums = [find_sums(data, rows, most_terms) for rows in samples]
    count = max(map(len, sums))
    totals = np.zeros((count, len(samples), len(data)))
    for copy, its_sums in enumerate(sums):
        totals[: len(its_sums), copy] = sums_of_rows(data, its_sums)
    copies = data.select(np.tile(np.arange(len(data)), len(samples)))
    attributes = [Attribute("", numeric=True)] * count
    return with_numbers(copies, attributes, totals.reshape(count, len(copies)))
