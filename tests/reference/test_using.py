import json
import re
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

import reference
from reference import Refusal, explain, fit, predict, rules
from reference.options import CHOICES, Options
from tests.reference.samples import WEATHER, as_dicts, noisy, tables, typed

pytestmark = pytest.mark.filterwarnings("ignore::reference.DataNote")


def why(tree, **case):
    (answer,) = explain(tree, [case])
    assert predict(tree, [case]) == [answer.prediction]
    return answer.prediction, ", ".join(map(str, answer.path))


def test_paths_through_known_missing_and_unseen_values():
    tree = fit(WEATHER)
    assert why(tree, Outlook="sunny", Humidity="High", Wind=None) == (
        "No",
        "Outlook = Sunny, Humidity = High",
    )
    assert why(tree, Outlook="Rain", Humidity="High", Wind="?") == (
        "Yes",
        "Outlook = Rain, Wind = Weak (missing, so the commonest branch)",
    )
    assert why(tree, Outlook="Sunny", Humidity="Damp", Wind="Weak") == (
        "No",
        "Outlook = Sunny, Humidity = Damp (never seen, so the commonest class above)",
    )


def test_an_unseen_value_is_pointed_out(file):
    with pytest.warns(
        reference.DataNote, match="line 3: no training row has 'Rian' under 'Outlook'"
    ):
        predict(fit(WEATHER), file("Outlook,Humidity,Wind\nRain,High,Weak\nRian,High,Weak\n"))


def test_a_default_leaf_answers_with_the_class_above():
    tree = fit(typed("a b c; x u N; x u N; x v P; y w P; y w P; y u P; y u P; y u P; y u P"))
    assert why(tree, a="x", b="w") == (
        "N",
        "a = x, b = w (no training rows, so the commonest class above)",
    )


def test_a_number_on_the_cut_goes_below_and_a_missing_one_may_have_its_own_branch():
    table = typed("x c; 1.9 low; 3.0 high; 3.1 high; ? none")
    assert why(fit(table[:-1]), x=2.45) == ("low", "x <= 2.45")
    assert why(fit(table[:-1]), x=None)[0] == "high"
    assert why(fit(table, missing="value"), x=None) == ("none", "x = ?")


@pytest.mark.parametrize("missing", CHOICES["missing"])
def test_prediction_never_looks_at_the_class(missing):
    table = noisy(150, gaps=0.3)
    tree, cases = fit(table, missing=missing), as_dicts(table)
    unlabelled = predict(tree, [row[:-1] for row in table])
    assert (
        unlabelled == predict(tree, cases) == predict(tree, [{**c, "kind": "fig"} for c in cases])
    )


def test_new_rows_are_matched_by_name_and_each_gets_an_answer(file):
    tree = fit(WEATHER)
    assert predict(tree, file("wind;note;HUMIDITY;Outlook\nStrong;;High;Rain\n?;?;?;?\n")) == [
        "No",
        "No",
    ]
    with pytest.raises(Refusal, match="no column 'Wind'"):
        predict(tree, file("Outlook,Humidity\nRain,High\n"))
    with pytest.raises(Refusal, match="line 2: 'two' is not a number"):
        predict(fit(typed("x c; 1 P; 2 N")), file("x\ntwo\n"))


def test_the_size_of_a_block_changes_nothing(monkeypatch):
    tree, cases = (
        fit(noisy(99)),
        [{**c, "shape": f"odd {n}"} for n, c in enumerate(as_dicts(noisy(99, 1, 0.2)))],
    )
    whole = predict(tree, cases), explain(tree, cases)
    monkeypatch.setattr("reference.model.classify.BLOCK_CELLS", 40)
    assert (predict(tree, cases), explain(tree, cases)) == whole


def test_importance_is_the_share_of_entropy_removed():
    below = 5 / 14 * 0.970951 / 0.940286
    expected = {"Outlook": 0.246750 / 0.940286, "Humidity": below, "Wind": below, "Temperature": 0}
    assert fit(WEATHER).importance == pytest.approx(expected, abs=1e-6)


@settings(max_examples=8)
@given(table=tables())
@pytest.mark.parametrize(
    "options",
    [
        {"missing": "value"},
        {"numeric": "intervals", "prune": "pessimistic"},
        {"two_way": True, "sums": 3, "missing": "value"},
    ],
)
def test_a_saved_tree_comes_back_the_same(tmp_path, table, options):
    reference.save(tree := fit(table, **options), tmp_path / "tree.json")
    assert reference.read_model(tmp_path / "tree.json") == tree


@pytest.mark.parametrize("options", [{}, {"two_way": True, "sums": 3}])
def test_a_damaged_model_is_refused_or_still_works(tmp_path, file, options):
    table, path = noisy(30), tmp_path / "tree.json"
    reference.save(fit(table, max_depth=3, **options), path)
    saved, refused = path.read_text(), 0
    for name, place, wrong in product(
        json.loads(saved)["nodes"], (0, -1), (-2, 0, 99, 1.5, "x", None)
    ):
        (model := json.loads(saved))["nodes"][name][place] = wrong
        try:
            tree = reference.read_model(file(json.dumps(model), "damaged.json"))
        except Refusal:
            refused += 1
        else:
            assert len(explain(tree, table)) == 30
            assert reference.draw(tree).count("\n") + 1 == tree.size
    assert refused > 80
    for text, message in (
        (re.sub('"format":.', '"format":3', saved), "format 3"),
        (saved[:99], "not a model"),
        ("[" * 10**5, "not a model"),
        ('{"format": 1}', "it has no 'nodes'"),
    ):
        with pytest.raises(Refusal, match=message):
            reference.read_model(file(text, "damaged.json"))


def fits(rule, case):
    return all(
        case[c.attribute] in (c.value, *c.any_of)
        if c.value or c.any_of
        else c.low < case[c.attribute] <= c.high
        for c in rule.conditions
    )


@pytest.mark.parametrize("two_way", [False, True])
def test_exactly_one_rule_fits_each_row_and_gives_the_trees_answer(two_way):
    table = noisy(150)
    found, cases = rules(tree := fit(table, max_depth=6, two_way=two_way)), as_dicts(table)
    assert len(found) == tree.leaves
    for case, answer in zip(cases, predict(tree, cases), strict=True):
        assert [rule.prediction for rule in found if fits(rule, case)] == [answer]
    assert all(len({c.attribute for c in r.conditions}) == len(r.conditions) for r in found)


@pytest.mark.parametrize("post_prune", [False, True])
@pytest.mark.parametrize("two_way", [False, True])
def test_support_and_accuracy_are_counted_on_the_rows(post_prune, two_way):
    table = noisy(150)
    for rule in rules(table, post_prune=post_prune, max_depth=5, two_way=two_way):
        covered = [case["kind"] for case in as_dicts(table) if fits(rule, case)]
        if rule.conditions:
            assert (rule.support, rule.hits) == (len(covered), covered.count(rule.prediction))


def test_post_pruning_drops_a_needless_condition():
    table = [[*"abc"], *typed("n n no; n y yes; y n yes; y y yes") * 5]
    assert "IF a = n AND b = y THEN yes" in map(str, rules(table))
    assert [*map(str, rules(table, post_prune=True))] == [
        "IF b = y THEN yes",
        "IF a = y THEN yes",
        "IF a = n AND b = n THEN no",
        "OTHERWISE yes",
    ]


def test_rules_are_ordered_by_how_far_they_can_be_trusted():
    assert [rule.support for rule in rules(WEATHER, order=True)] == [4, 3, 3, 2, 2]
    with pytest.raises(Refusal, match="need the data"):
        rules(fit(WEATHER), post_prune=True)


def test_a_model_saved_by_the_first_release_opens_whole():
    tree = reference.read_model(Path(__file__).parent / "fixtures" / "model-format-1.json")
    assert tree == fit(noisy(40, gaps=0.1), numeric="intervals", missing="value")


@pytest.mark.parametrize(
    "odd", [[1], {1: 2}, "x", -1, 1.5, object(), np.arange(2), b"x"], ids=range(8)
)
def test_no_odd_argument_gives_anything_but_a_refusal(odd, run):
    tree = fit(WEATHER)
    calls = [partial(fit, WEATHER, **{name: odd}) for name in Options._fields]
    for name in ("folds", "leave_one_out", "test", "group", "positive"):
        calls.append(partial(reference.evaluate, WEATHER, **{name: odd}))
    calls += [partial(rules, WEATHER, order=odd), partial(reference.table, WEATHER, tests=odd)]
    calls += [partial(reference.draw, tree, odd), partial(reference.draw, tree, levels=odd)]
    calls += [partial(predict, tree, odd), partial(reference.save, odd, "tree.json")]
    for call in calls:
        with suppress(Refusal):  # a few of these values are right for a few arguments
            call()
    for function in (fit, reference.draw, reference.snapshot, reference.read_model, rules):
        with pytest.raises(Refusal):
            function(odd)
    with pytest.raises(Refusal, match="what `fit` or `read_model` returned"):
        predict(odd, WEATHER)
