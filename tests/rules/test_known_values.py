import pytest

from grader.engine.rubric import load_rubric
from grader.kit.inputs import as_test
from grader.rules.measures import counts, entropy, gains, greatest
from grader.rules.survey import survey
from grader.rules.trees import nodes
from reference import decision_tree_create as model
from tests.helpers import every_legal_tree, table

NAMED = {one.name: one for one in load_rubric().public}
TOYS = table("shape colour attractive", "sphere red yes; cube blue no; cube red yes")
# R. K. Stryukov, Voronezh State University.
ANAEMIA = table(
    "dizziness haemoglobin diameter diagnosis",
    "yes high high haemolytic; no high high b12; no normal normal haemolytic; no low low iron;"
    "yes high normal haemolytic; yes low low iron; yes normal high haemolytic; yes high low iron",
)


@pytest.mark.parametrize(
    ("source", "known_entropy", "known_gains"),
    [
        (NAMED["weather"], 0.940286, [0.246750, 0.029223, 0.151836, 0.048127]),
        (TOYS, 0.918296, [0.251629, 0.918296]),
        (ANAEMIA, 1.405639, [0.204434, 0.655639, 1.061278]),
    ],
    ids=["weather", "toys", "anaemia"],
)
def test_the_checker_and_the_model_answer_give_the_known_values(source, known_entropy, known_gains):
    examples, attributes, class_attr, _ = as_test(source)
    known = pytest.approx([known_entropy, *known_gains], abs=1e-6)
    assert [
        entropy(counts(source.rows)),
        *gains(source.rows, range(len(attributes))).values(),
    ] == known
    own = [model.compute_gain(examples, attr, class_attr) for attr in attributes]
    assert [model.compute_entropy(examples, class_attr), *own] == known


def test_the_known_trees():
    assert survey(TOYS) == (1, {2}, False)
    [tree] = every_legal_tree(ANAEMIA)
    assert [(p, n.label) for p, n in nodes(tree) if n.branches] == [
        ((), "diameter"),
        (("high",), "dizziness"),
    ]


def test_each_named_table_does_its_job():
    heights = {name: survey(one).heights for name, one in NAMED.items()}
    assert heights == {
        "food-small": {2},
        "food-big": {3, 4},
        "objects": {3},
        "weather": {3},
        "bonus": {3},
    }
    assert len(NAMED["food-big"].rows) >= 16
    assert len(greatest(gains(NAMED["food-big"].rows, range(5)))) == 2
    for tree in every_legal_tree(NAMED["bonus"]):
        assert {node.special for _, node in nodes(tree)} == {None, "default", "majority"}
