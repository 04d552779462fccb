import pytest

from grader import kit
from reference import decision_tree_create as model
from reference.decision_tree_create import Leaf, Split, create_tree, functions

HEIGHTS = {"food-small": {2}, "food-big": {3, 4}, "objects": {3}, "weather": {3}, "bonus": {3}}
SHAPES = kit.make_test(
    {"shape": ["round", "square"], "c": ["yes", "no"]}, [["round", "yes"], ["square", "no"]]
)


@pytest.mark.parametrize(
    "bundle",
    [kit.Functions(*map(functions.get, kit.Functions._fields)), model, functions],
    ids=["bundle", "module", "globals"],
)
@pytest.mark.parametrize("name", HEIGHTS)
def test_the_functions_agree_on_the_model_answer(bundle, name, capsys):
    test, tree = kit.get_test(name), kit.get_tree(name, create_tree)
    assert kit.perform_test(bundle, name, create_tree)
    assert "classifies every example" in capsys.readouterr().out
    assert kit.check_tree_structure(bundle, tree, test) is None
    assert kit.get_tree_height(bundle, tree, test) in HEIGHTS[name]
    assert test.test_examples
    for example in test.test_examples:
        assert kit.decide_class(bundle, tree, example) == example[test.class_attr.name]


@pytest.mark.parametrize(
    ("tree", "error"),
    [
        (Leaf("yes"), "rows are mixed"),
        (
            Split("shape", {"round": Leaf("yes")}),
            "under shape = square, child raised KeyError (line",
        ),
        (Split("shape", {"round": Leaf("maybe")}), "'maybe' is not a declared class"),
        (Split("size", {}), "not the name of an attribute"),
    ],
)
def test_the_first_structural_error_is_told(tree, error):
    assert error in kit.check_tree_structure(functions, tree, SHAPES)


def test_a_cycle_ends_every_walk():
    tree = Split("shape", {})
    tree.branches.update(round=tree, square=tree)
    assert "second time" in kit.check_tree_structure(functions, tree, SHAPES)
    with pytest.raises(ValueError, match="cycle"):
        kit.get_tree_height(functions, tree, SHAPES)
    with pytest.raises(ValueError, match="cycle"):
        kit.decide_class(functions, tree, SHAPES.examples[0])


def test_perform_test_prints_a_wrong_class(capsys):
    wrong = Split("Food", {"great": Leaf("no"), "mediocre": Leaf("no"), "yikes": Leaf("no")})
    assert not kit.perform_test(functions, "food-small", lambda *_: wrong)
    assert "is yes, but gets no" in capsys.readouterr().out


def test_print_tree(capsys):
    kit.print_tree(functions, model.TREE_1, SHAPES)
    assert capsys.readouterr().out == "shape\n├─ round: yes\n└─ square: no\n"


def test_an_unknown_table_lists_the_known_ones():
    with pytest.raises(ValueError, match="food-small, objects, weather"):
        kit.get_test("wether")
