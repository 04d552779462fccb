"""Both directions: every legal tree passes, and no other tree does."""

import csv
import os
from pathlib import Path

import pytest
from hypothesis import assume, given

from grader.homeworks.id3.tables.trees import STAIRS
from grader.rules.legal import flaws
from grader.rules.survey import OverBudget, Search, needs_bonus, survey, verdicts, vet
from grader.rules.trees import Node, descend, height, nodes
from grader.staff.properties import tables
from tests.helpers import every_legal_tree, table


def alterations(tree, source):
    """Every tree that differs from this one in a single leaf or split."""
    leaves = [
        Node(c, (), kind)
        for c in source.class_attr.values
        for kind in (None, "default", "majority")
    ]
    yield from leaves
    for name, values in source.attributes:
        below = [child for _, child in tree.branches] or [tree]
        yield Node(name, tuple((v, below[n % len(below)]) for n, v in enumerate(values)))
    for place, (value, child) in enumerate(tree.branches):
        before, after = tree.branches[:place], tree.branches[place + 1 :]
        yield tree._replace(branches=before + after)
        for other in alterations(child, source):
            yield tree._replace(branches=(*before, (value, other), *after))


def check_both_directions(source, most=None):
    legal = set(every_legal_tree(source))
    for tree in sorted(legal, key=repr)[:most]:
        assert not flaws(tree, source)
        for other in alterations(tree, source):
            assert (not flaws(other, source)) == (other in legal)
    return legal


@given(tables(max_rows=8))
def test_the_checker_accepts_exactly_the_legal_trees(source):
    assume(survey(source).count < 200)
    check_both_directions(source, most=4)


@given(tables(max_rows=8))
def test_the_survey_agrees_with_listing_every_tree(source):
    assume(survey(source).count < 200)
    trees = every_legal_tree(source)
    special = any(node.special for tree in trees for _, node in nodes(tree))
    assert survey(source) == (len(trees), set(map(height, trees)), special)
    assert needs_bonus(source) == special
    example = tuple(attribute.values[-1] for attribute in source.attributes)
    named = dict(zip(source.names, example, strict=False))
    assert verdicts(Search(source), example) == {descend(t, named)[1].label for t in trees}


def test_a_search_stops_at_its_budget(monkeypatch):
    monkeypatch.setattr("grader.rules.survey.BUDGET", 1000)
    stairs = table(
        " ".join("abcdefghijkz"), ";".join(" ".join(map(str, row)) for row in STAIRS.rows)
    )
    with pytest.raises(OverBudget):
        survey(stairs)
    assert "budget of 1,000" in vet(stairs)


@pytest.mark.skipif(
    "ID3_DATA" not in os.environ, reason="set ID3_DATA to the outside data's folder"
)
@pytest.mark.parametrize(
    ("name", "count", "fair"),
    [
        ("objects", 1, True),
        ("weather", 1, True),
        ("food-small", 3, False),
        ("food-big", 12, False),
        ("bonus", 16, False),
    ],
)
def test_the_original_courses_tables(name, count, fair):
    def read(file):
        with open(Path(os.environ["ID3_DATA"], "homework-2015", file), newline="") as stream:
            return list(csv.reader(stream))

    (header, *rows), (_, *tests) = read(f"{name}.csv"), read(f"{name}.test.csv")
    source = table(" ".join(header), ";".join(map(" ".join, rows)))
    assert len(check_both_directions(source)) == count == survey(source).count
    reason = vet(source._replace(tests=tuple(map(tuple, tests)), needs_bonus=name == "bonus"))
    assert reason is None if fair else "legal trees disagree" in reason
