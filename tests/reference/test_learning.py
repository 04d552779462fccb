from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings

import reference
from grader.homeworks.id3.tables.bonus import for_bonus
from grader.homeworks.id3.tables.trees import for_trees
from grader.rules.legal import flaws
from grader.rules.measures import BY_GAIN, BY_GINI
from grader.rules.measures import entropy as entropy_of
from grader.rules.trees import Node, height
from reference import Refusal, fit, predict
from reference.data.training import load
from reference.learn import choose, grow
from reference.learn.workings import workings
from reference.options import CHOICES, Options
from tests.reference.samples import ANAEMIA, TOYS, WEATHER, noisy, tables, typed
from tests.reference.textbook import Textbook, nested

pytestmark = pytest.mark.filterwarnings("ignore::reference.DataNote")


# The library's gain ratio is C4.5's, which is not the homework's.
@pytest.mark.parametrize(("name", "criterion"), [("gain", BY_GAIN), ("gini", BY_GINI)])
@pytest.mark.parametrize("seed", range(3))
def test_the_graders_checker_accepts_the_trees(seed, name, criterion):
    generated = [t for f in (*for_trees(seed), *for_bonus(seed)) for t in f.tables]
    assert len(generated) > 30
    for table in generated:
        tree = fit(table, criterion=name)
        assert flaws(snapshot := reference.snapshot(tree), table, criterion) == []
        assert tree.height == height(snapshot)


@pytest.mark.parametrize(
    ("criterion", "numeric", "missing"),
    [*product(CHOICES["criterion"], CHOICES["numeric"], CHOICES["missing"])],
)
@settings(max_examples=12)
@given(table=tables())
def test_it_agrees_with_the_textbook(table, criterion, numeric, missing):
    tree = fit(table, criterion=criterion, numeric=numeric, missing=missing)
    assert nested(tree) == Textbook(table, criterion, numeric, missing).tree()


@pytest.mark.parametrize("criterion", CHOICES["criterion"])
def test_the_size_of_a_batch_changes_nothing(monkeypatch, criterion):
    table = noisy(200, gaps=0.05)
    whole = fit(table, criterion=criterion)
    for module in (choose, grow):
        monkeypatch.setattr(module, "BATCH", 50)
    assert fit(table, criterion=criterion) == whole


@pytest.mark.parametrize(
    ("table", "entropy", "name", "gain", "ratio", "gini"),
    [
        (WEATHER, 0.940286, "Outlook", 0.246750, 0.156428, 0.116327),
        (WEATHER, 0.940286, "Humidity", 0.151836, 0.151836, 0.091837),
        (WEATHER, 0.940286, "Wind", 0.048127, 0.048849, 0.030612),
        (WEATHER, 0.940286, "Temperature", 0.029223, 0.018773, 0.018707),
        (TOYS, 0.918296, "colour", 0.918296, 1, 0.444444),
        (TOYS, 0.918296, "shape", 0.251629, 0.274018, 0.111111),
        (ANAEMIA, 1.405639, "diameter", 1.061278, 0.679750, 0.427083),
        (ANAEMIA, 1.405639, "haemoglobin", 0.655639, 0.437093, 0.281250),
        (ANAEMIA, 1.405639, "dizziness", 0.204434, 0.214194, 0.043750),
    ],
)
def test_known_values(table, entropy, name, gain, ratio, gini):
    def at_root(criterion):
        options = Options(criterion=criterion)
        root = workings(fit(table, criterion=criterion), load(table, options), options)[0]
        return entropy_of(tuple(root.classes.values())), next(
            each for each in root.candidates if each.name == name
        )

    (found, by_gain), (_, by_ratio), (_, by_gini) = map(at_root, ("gain", "gain-ratio", "gini"))
    figures = found, by_gain.score, by_ratio.score / by_ratio.split_information, by_gini.score
    assert figures == pytest.approx((entropy, gain, ratio, gini), abs=1e-6)


def test_the_anaemia_tree():
    high = Node("dizziness", (("yes", Node("haemolytic")), ("no", Node("b12-deficiency"))))
    rest = ("normal", Node("haemolytic")), ("low", Node("iron-deficiency"))
    assert reference.snapshot(fit(ANAEMIA)) == Node("diameter", (("high", high), *rest))


def test_ties_go_to_the_first_attribute_and_the_first_class():
    assert fit(typed("b a c; x x P; y y N")).root == "b"
    assert predict(fit(typed("a c; x Q; x B")), [{"a": "x"}]) == ["Q"]


def test_costs_turn_the_choice_at_gain_squared_over_cost():
    turning_point = (0.246750 / 0.151836) ** 2
    assert fit(WEATHER, costs={"Outlook": turning_point - 0.01}).root == "Outlook"
    assert fit(WEATHER, costs={"Outlook": turning_point + 0.01}).root == "Humidity"


def test_ranked_once_each_level_has_one_attribute():
    tested = {(p.depth, p.test) for p in fit(WEATHER, rank_once=True).walk() if p.test}
    assert sorted(tested) == [*enumerate(["Outlook", "Humidity", "Wind"])]


def test_three_bands_give_three_intervals_at_one_node():
    table = [["x", "c"], *([x, "ABA"[x // 30]] for x in range(90))]
    assert nested(fit(table, numeric="intervals"))[:2] == ("x", [29.5, 59.5])
    assert nested(fit(table))[:2] == ("x", [29.5])


@pytest.mark.parametrize(
    ("low", "high"), [(1.9, 3.0), (1.0, np.nextafter(1, 2)), (2**53 - 1, 2**53), (1e308, 1.7e308)]
)
def test_a_cut_parts_its_two_numbers(low, high):
    table = [["x", "c"], [low, "low"], [high, "high"]]
    assert predict(fit(table), table) == ["low", "high"]


def test_contradictions_give_a_majority_leaf_or_a_list(file):
    path = file("a,c\nx,P\n\ny,P\nx,N\nx,N\n")
    assert reference.snapshot(fit(path)).branches[0] == ("x", Node("N", (), "majority"))
    with pytest.raises(Refusal, match=r"line 2 \('P'\), line 5 \('N'\), line 6 \('N'\)\n"):
        fit(path, contradictions="error")
    assert fit(WEATHER, contradictions="error").leaves == 5


def test_a_tree_deeper_than_the_recursion_limit(tmp_path):
    table = [["x", "c"], *([x, "AB"[x % 2]] for x in range(1100))]
    tree = fit(table)
    assert tree.height == 1100
    reference.save(tree, tmp_path / "deep.json")
    assert reference.read_model(tmp_path / "deep.json") == tree
    assert predict(tree, table) == [row[1] for row in table[1:]]
    assert len(reference.explain(tree, [{"x": 2000}])[0].path) == 1099
    assert len(reference.rules(tree)) == 1100
    assert reference.draw(tree).count("\n") == reference.draw(tree, "dot").count("->") == 2198
    assert reference.draw(tree, "svg").count("(1 row)") == 1100


def test_default_leaves_take_no_room():
    table = [
        ["a", "b", "c"],
        *([f"a{n // 2}", f"b{(n + 1) // 2}", "PN"[n % 2]] for n in range(6000)),
    ]
    tree = fit(table, costs={"b": 1e12})
    assert (tree.leaves, len(tree.nodes)) == (3000 * 3001, 1 + 3000 + 6000)
    with pytest.raises(Refusal, match="can be listed"):
        reference.draw(tree)


def test_a_tree_cannot_be_changed():
    tree = fit(WEATHER)
    with pytest.raises(ValueError, match="read-only"):
        tree.nodes.label[0] = 1
    with pytest.raises(AttributeError):
        tree.nodes = None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"criterion": "best"}, "one of gain, gain-ratio"),
        ({"depth": 2}, "no option 'depth'"),
        ({"max_leaves": 0}, "at least 1"),
        ({"confidence": 1}, "between 0 and 1"),
        ({"costs": {"Wind": 0}}, "above 0"),
        ({"costs": {"Rain": 2}}, "no column 'Rain'"),
        ({"costs": [1]}, "must be a mapping"),
        ({"costs": {"Wind": "2"}}, "above 0"),
        ({"ignore": 1.5}, "a list of names"),
        ({"target": ["Play"]}, "must be a name"),
        ({"criterion": ["gini"]}, "one of gain"),
        ({"rank_once": "no"}, "True or False"),
        ({"max_depth": True}, "a whole number"),
        ({"encoding": "base64"}, "name of an encoding"),
        ({"no_header": True, "header_line": 2}, "Choose one"),
        ({"ignore": "Play"}, "names the class"),
    ],
)
def test_wrong_options_are_named(options, message):
    with pytest.raises(Refusal, match=message):
        fit(WEATHER, **options)


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "car": ("safety", 296, 0, 7),
        "nursery": ("health", 839, 0, 9),
        "mushroom": ("odor", 33, 9, 5),
        "tic-tac-toe": ("middle-middle", 251, 33, 8),
        # Weka's Id3 stops at zero gain, so these two are larger than its trees.
        "monks-1-train": ("a5", 62, 12, 7),
        "monks-2-train": ("a5", 109, 14, 7),
        "monks-3-train": ("a2", 31, 3, 6),
    }.items(),
)
def test_public_data_gives_wekas_trees(outside, name, expected):
    tree = fit(outside / "public" / f"{name}.csv", nominal="all", missing="value")
    assert (tree.root, tree.leaves, tree.default_leaves, tree.height) == expected
