from hypothesis import given, settings
from hypothesis import strategies as st

from grader.homeworks.id3.tables.bonus import for_bonus
from grader.homeworks.id3.tables.numbers import for_entropy, for_gain
from grader.homeworks.id3.tables.trees import CLOSE_GAINS, for_trees
from grader.rules.measures import TOLERANCE, gains
from grader.rules.survey import needs_bonus, suits_any_order


@settings(max_examples=5)
@given(st.integers())
def test_no_table_outside_the_bonus_needs_it(seed):
    for family in for_trees(seed):
        for table in family.tables:
            assert suits_any_order(table) if family.any_order else not needs_bonus(table)


@settings(max_examples=20)
@given(st.integers())
def test_every_table_keeps_the_assignments_contract(seed):
    makers = (for_entropy, for_gain, for_trees, for_bonus)
    for table in (t for make in makers for family in make(seed) for t in family.tables):
        assert table.rows
        assert len(set(table.names)) == len(table.names)
        assert all(isinstance(name, str) and name for name in table.class_attr.values)
        for (_, values), seen in zip(table.columns, zip(*table.rows, strict=True), strict=True):
            assert set(seen) <= set(values)
            assert len(set(values)) == len(values)


def test_close_gains_differ_by_more_than_two_right_numbers_can():
    for skeleton in CLOSE_GAINS:
        first, second = gains(skeleton.rows, (0, 1)).values()
        assert 2 * TOLERANCE < abs(first - second) < 1e-5
