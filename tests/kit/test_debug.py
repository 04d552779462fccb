import subprocess
import sys

import pytest
from pyrsistent import pmap, pvector

from grader import kit
from reference import decision_tree_create as model
from reference.decision_tree_create import Leaf, Split, create_tree, functions
from tests.samples import PURE, before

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


NAMES = ["size", "colour", "buy"]
VALUES = {"size": [1, 2], "colour": ["red", "blue"], "buy": ["yes", "no"]}
LISTS = [[1, "red", "yes"], [2, "red", "yes"], [1, "blue", "no"]]
DICTS = [dict(zip(NAMES, row, strict=True)) for row in LISTS]
COLUMNS = {
    "names": NAMES,
    "one string": "size, colour, buy",
    "keys": VALUES.keys(),
    "values": VALUES,
    "some values": {**VALUES, "size": None, "buy": []},
    "attributes": [kit.Attribute(name, pvector(values)) for name, values in VALUES.items()],
}
ROWS = {
    "lists": LISTS,
    "pvectors": pvector(map(pvector, LISTS)),
    "dicts in another order": [dict(reversed(row.items())) for row in DICTS],
    "pmaps": pvector(map(pmap, DICTS)),
}


@pytest.mark.parametrize("rows", ROWS)
@pytest.mark.parametrize("columns", COLUMNS)
def test_every_form_gives_the_same_table(columns, rows):
    test = kit.make_test(COLUMNS[columns], ROWS[rows])
    assert list(test.examples) == DICTS
    assert {name: list(values) for name, values in (*test.attributes, test.class_attr)} == VALUES
    assert test.class_attr.name == "buy"


@pytest.mark.parametrize(
    "table",
    [kit.make_test(NAMES, LISTS), DICTS, DICTS[1:], (NAMES, LISTS), (VALUES, DICTS)],
    ids=["made", "dicts", "two dicts", "pair", "pair of mappings"],
)
def test_every_function_takes_a_table_of_ones_own(table, capsys):
    tree = kit.get_tree(table, create_tree)
    assert kit.perform_test(functions, table, create_tree)
    assert capsys.readouterr().out.startswith("your table: the tree is well formed")
    assert kit.check_tree_structure(functions, tree, table) is None
    assert kit.get_tree_height(functions, tree, table) == 2
    assert kit.decide_class(functions, tree, DICTS[2]) == "no"
    kit.print_tree(functions, tree, table)
    assert capsys.readouterr().out.count("\n") == 3


def test_floats_and_missing_values():
    test = kit.make_test(
        {"heat": [], "sky": ["sun"], "go": []}, [[0.5, None, "y"], [None, "sun", "n"]]
    )
    assert [(row["heat"], row["sky"]) for row in test.examples] == [(0.5, None), (None, "sun")]
    assert [list(attribute.values) for attribute in test.attributes] == [[0.5], ["sun"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((NAMES, [[1, "red"]]), "row 1 is .* one value for each"),
        ((NAMES, [DICTS[0], {"size": 1, "color": "red", "buy": "no"}]), "row 2 has no 'colour'"),
        ((VALUES, [["red", 1, "yes"]]), "size is 'red', which is not one of"),
        ((NAMES, ["1 r y"]), "as a list or a dict"),
        ((NAMES, [[[1], "red", "no"]]), "a string or a number"),
        ((LISTS, NAMES), "put the rows second"),
        (({"size": "big", "buy": "no"}, []), "is not a column"),
        ((["a", "a"], []), "two columns"),
        ((set(NAMES), LISTS), "no order"),
        ((pmap(VALUES), LISTS), "no order"),
        ((LISTS,), "columns and then the rows"),
        ((VALUES,), "columns and then the rows"),
        ((ROWS["pmaps"],), "columns and then the rows"),
    ],
)
def test_a_table_that_would_be_garbled_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        kit.make_test(*arguments)


def test_a_class_that_is_no_string_is_blamed_on_the_table():
    with pytest.raises(ValueError, match="here size"):
        kit.perform_test(functions, (["buy", "size"], [["yes", 1]]), create_tree)


@pytest.mark.parametrize("table", [(), ("weather",), ("objects",)])
def test_tree_1_needs_no_table_of_its_own(table, capsys):
    kit.print_tree(functions, model.TREE_1, *table)
    assert capsys.readouterr().out == "shape\n├─ round: yes\n└─ square: no\n"


def test_another_tree_does():
    with pytest.raises(ValueError, match="give the tree's table"):
        kit.print_tree(functions, kit.get_tree("bonus", create_tree))


def stub(_):
    raise NotImplementedError


@pytest.mark.parametrize("unwritten", [None, stub, lambda _: NotImplemented])
@pytest.mark.parametrize("name", ["is_special", "special_type"])
@pytest.mark.filterwarnings("ignore:NotImplemented should not")
def test_the_bonus_accessors_matter_only_when_it_is_claimed(name, unwritten):
    claimed = {**functions, name: unwritten}
    assert not kit.perform_test(claimed, "bonus", create_tree)
    assert kit.perform_test({**claimed, "I_DID_THE_BONUS": False}, "bonus", create_tree)


@pytest.mark.parametrize("anchor", [PURE, "    return isinstance(node, Leaf)\n"])
def test_quitting_the_debugger_ends_the_program_quietly(saved, anchor):
    command = [sys.executable, saved(before(anchor, "breakpoint()"))]
    done = subprocess.run(command, input="q\ny\n", capture_output=True, text=True)
    assert done.stdout.count("(Pdb)") == 1
    assert ("BdbQuit" in done.stdout, done.stderr) == (False, "")
