from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.homeworks.id3.tables.bonus import for_bonus
from grader.homeworks.id3.tables.numbers import for_entropy, for_gain
from grader.homeworks.id3.tables.trees import CLEAR_BEST, CLOSE_GAINS, CRITERIA_DISAGREE, for_trees
from grader.homeworks.id3.variants import VARIANTS, other_than
from grader.rules.measures import TOLERANCE
from grader.rules.survey import needs_bonus, suits_any_order

in_each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


@in_each_variant
@settings(max_examples=5)
@given(st.integers())
def test_no_table_outside_the_bonus_needs_it(variant, seed):
    for family in for_trees(seed, variant):
        for table in family.tables:
            assert suits_any_order(table) or not family.any_order
            assert not needs_bonus(table, variant.criterion)


@settings(max_examples=8)
@given(st.integers())
def test_every_table_keeps_the_assignments_contract(seed):
    makers = [for_entropy, for_bonus]
    makers += [
        partial(make, variant=one) for make in (for_gain, for_trees) for one in VARIANTS.values()
    ]
    for table in (t for make in makers for family in make(seed) for t in family.tables):
        assert table.rows
        assert len(set(table.names)) == len(table.names)
        assert all(isinstance(name, str) and name for name in table.class_attr.values)
        for (_, values), seen in zip(table.columns, zip(*table.rows, strict=True), strict=True):
            assert set(seen) <= set(values)
            assert len(set(values)) == len(values)


@in_each_variant
def test_close_scores_differ_by_more_than_two_right_numbers_can(variant):
    for skeleton in CLOSE_GAINS[variant]:
        first, second = variant.criterion.scores(skeleton.rows, (0, 1)).values()
        assert 2 * TOLERANCE < abs(first - second) < 1e-5


@in_each_variant
def test_the_clear_best_is_far_ahead(variant):
    for skeleton in CLEAR_BEST:
        none, some, best = sorted(variant.criterion.scores(skeleton.rows, range(3)).values())
        assert none < TOLERANCE and 0.05 < some < best / 5


@in_each_variant
def test_no_other_variant_can_choose_rightly_by_luck(variant):
    for other in other_than(variant):
        assert any(
            set(variant.criterion.best(rows, (0, 1))).isdisjoint(other.criterion.best(rows, (0, 1)))
            for _, rows in CRITERIA_DISAGREE
        )
