import numpy as np
import pytest

from reference import explain, fit
from reference.data.training import load
from reference.learn.learner import set_aside
from reference.options import Options
from reference.statistics import chi_square_tail, critical_value, pessimistic_errors
from tests.reference.samples import WEATHER, noisy

pytestmark = pytest.mark.filterwarnings("ignore::reference.DataNote")


@pytest.mark.parametrize(
    ("freedom", "significance", "tabled"),
    [
        (1, 0.05, 3.841),
        (2, 0.05, 5.991),
        (3, 0.01, 11.345),
        (10, 0.05, 18.307),
        (2000, 0.05, 2105.154),
    ],
)
def test_chi_square_matches_the_tables(freedom, significance, tabled):
    assert critical_value(freedom, significance) == pytest.approx(tabled, abs=2e-3)
    assert chi_square_tail(tabled, freedom) == pytest.approx(significance, abs=1e-4)


def test_chi_square_pruning_turns_at_the_splits_significance():
    # Outlook has a statistic of 3.547 on 2 degrees of freedom: p = 0.170.
    assert fit(WEATHER, prune="chi-square", significance=0.16).root is None
    assert fit(WEATHER, prune="chi-square", significance=0.18) == fit(WEATHER)


def test_the_pessimistic_estimate_prunes_the_split_of_six_nine_and_one():
    rows = np.array([6, 9, 1])
    assert pessimistic_errors(rows, rows * 0, 0.25) / rows == pytest.approx(
        [0.206, 0.143, 0.75], abs=1e-3
    )
    table = [["vote", "party"], *[["n", "D"]] * 6, *[["y", "D"]] * 9, ["u", "R"]]
    assert (fit(table).leaves, fit(table, prune="pessimistic").leaves) == (3, 1)
    assert fit(WEATHER, prune="pessimistic") == fit(WEATHER)


def least_errors(tree, as_leaf, at_defaults=lambda node: 0, node=0):
    """The errors and leaves of the best pruning, found recursively."""
    below = [least_errors(tree, as_leaf, at_defaults, child) for child in tree.nodes.children(node)]
    errors = sum(errors for errors, _ in below) + at_defaults(node)
    if not below or as_leaf(node) <= errors + 1e-9:
        return as_leaf(node), 1
    return errors, sum(leaves for _, leaves in below)


@pytest.mark.parametrize("seed", range(3))
def test_pessimistic_pruning_finds_the_least_estimate(seed):
    full, pruned = fit(noisy(300, seed)), fit(noisy(300, seed), prune="pessimistic")
    estimates = pessimistic_errors(full.nodes.size, full.nodes.size - full.nodes.hits, 0.25)
    assert pruned.leaves - pruned.default_leaves == least_errors(full, estimates.item)[1]
    assert 1 < pruned.leaves < full.leaves


@pytest.mark.parametrize("seed", range(3))
def test_reduced_error_pruning_makes_the_fewest_errors_on_the_held_out_third(seed):
    header, *rows = table = noisy(300, seed)
    options = Options(prune="reduced-error", seed=seed)
    growing, held = set_aside(load(table, options), np.arange(300), options)
    assert (len(growing), len(held)) == (200, 100)
    pruned, held = fit(table, prune="reduced-error", seed=seed), [rows[n] for n in held]
    answers = explain(pruned, [header, *held])
    errors = sum(answer.prediction != row[-1] for answer, row in zip(answers, held, strict=True))
    assert pruned.nodes.size[0] == 200
    for depth in range(12):  # each of these is a pruning of the same tree
        other = explain(
            fit([header, *(rows[n] for n in growing)], max_depth=depth), [header, *held]
        )
        assert errors <= sum(a.prediction != row[-1] for a, row in zip(other, held, strict=True))
    # Every split that is left does better than a leaf on the rows that reach it.
    path = []
    for place in pruned.walk():
        path[place.depth :] = [place.condition]
        here = [
            (answer.prediction, row[-1])
            for answer, row in zip(answers, held, strict=True)
            if [step.condition for step in answer.path[: place.depth]] == path[1:]
        ]
        if place.test:
            assert sum(a != b for a, b in here) < sum(place.label != b for _, b in here)


def test_limits():
    table = noisy(300)
    assert [fit(table, max_depth=depth).height for depth in (0, 1, 4)] == [1, 2, 5]
    assert [fit(table, max_leaves=most).leaves for most in (1, 2, 12)] == [1, 2, 12]
    assert fit(table, max_leaves=10**6) == fit(table)
    assert 40 <= min(place.rows for place in fit(table, min_rows=40).walk() if place.test) < 80


def test_c45_leaves_at_least_two_rows_on_each_side_of_a_cut():
    def cut(odd, **options):
        rows = [["x", "c"], *([x, "a" if x < odd else "b"] for x in range(8))]
        return fit(rows, criterion="gain-ratio", **options).leaves

    assert (cut(1), cut(1, prune="pessimistic", confidence=0.99)) == (2, 1)
    assert cut(2, prune="pessimistic", confidence=0.99) == 2
