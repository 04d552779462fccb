"""Two-way splits, looking ahead, sums, cost-complexity pruning, and --auto's choice among them."""

import json
import re
from itertools import combinations, product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

import reference
from reference import Refusal, evaluate, explain, fit, predict, rules
from reference.data.training import load
from reference.learn import lookahead, tune
from reference.options import CHOICES, Options
from tests.reference.samples import WEATHER, as_csv, as_dicts, noisy, tables, typed
from tests.reference.textbook import grouped, score

pytestmark = pytest.mark.filterwarnings("ignore::reference.DataNote")


@pytest.mark.parametrize("criterion", ["gain", "gini", "chi-square"])
@pytest.mark.parametrize(("values", "classes"), [("abcdefg", "PN"), ("abc", "PQRS")])
@pytest.mark.parametrize("seed", range(4))
def test_a_two_way_split_is_the_best_of_all(criterion, values, classes, seed):
    random = Random(seed)
    rows = [[random.choice(values), random.choice(classes)] for _ in range(60)]

    def worth(first):
        parts = grouped([value in first for value, _ in rows], [label for _, label in rows])
        return score(criterion, [*parts.values()])

    tree = fit([["x", "class"], *rows], two_way=True, criterion=criterion, max_depth=1)
    found = tree.condition(0, 1)
    every = (some for size in range(1, len(values)) for some in combinations(values, size))
    assert worth(found.any_of or [found.value]) == pytest.approx(max(map(worth, every)))


def test_two_way_branches_name_only_the_values_that_reach_them():
    table = typed("x c; a P; a P; a P; b P; b P; c N; c N; d M; e M")
    tree = fit(table, two_way=True)
    assert sorted(map(str, rules(tree))) == [
        "IF x = c THEN N",
        "IF x in {a, b} THEN P",
        "IF x in {d, e} THEN M",
    ]
    assert "d or e (50%): M" in reference.draw(tree)
    assert "never seen" in explain(tree, [{"x": "z"}])[0].path[0].remark


@settings(max_examples=15)
@given(table=tables())
@pytest.mark.parametrize("missing", CHOICES["missing"])
@pytest.mark.parametrize("options", [{"two_way": True}, {"look_ahead": True, "sums": 3}])
def test_each_training_row_goes_where_it_was_counted(table, missing, options):
    if missing != "value":
        table = [row for row in table if "?" not in row]
    if len(table) < 2:
        return
    tree = fit(table, missing=missing, **options)
    reached = grouped([tuple(s.condition for s in a.path) for a in explain(tree, table)], table[1:])
    assert sorted(map(len, reached.values())) == sorted(r.support for r in rules(tree) if r.support)
    assert reference.steps(table, missing=missing, **options).count("Split on") == (
        tree.size - tree.leaves
    )


def either_but_not_both():
    """`hint` agrees with the class more often than not, and neither `a` nor `b` does alone."""
    rows = []
    for a, b, n in product("ny", "ny", range(8)):
        rows.append(["ny"[(a != b) == (n < 6)], a, b, "NP"[a != b]])
    return [["hint", "a", "b", "c"], *rows]


def test_looking_ahead_finds_what_no_single_split_shows(monkeypatch):
    table = either_but_not_both()
    tree = fit(table, look_ahead=True)
    assert (fit(table).root, tree.root, tree.leaves) == ("hint", "a", 4)
    assert "--look-ahead" in fit(table, auto=True).chosen
    whole = fit(noisy(80), look_ahead=True)
    monkeypatch.setattr(lookahead, "BATCH", 100)
    assert fit(noisy(80), look_ahead=True) == whole


def slanted(count, seed):
    random, rows = Random(seed), []
    for _ in range(count):
        x, y, kind = round(random.uniform(0, 9), 2), random.randrange(900), random.choice("uv")
        rows.append([x, y, kind, "NP"[x - y / 100 + 3 * (kind == "v") > 1.5]])
    return [["x", "y", "kind", "c"], *rows]


def test_one_sum_does_the_work_of_a_staircase():
    table, new = slanted(200, 0), slanted(400, 1)
    tree = fit(table, auto=True)
    assert tree.leaves < fit(table).leaves / 3
    assert evaluate(table, test=new, auto=True).accuracy > evaluate(table, test=new).accuracy
    assert sum(tree.importance.values()) == pytest.approx(1)
    assert not fit(table, auto=True, sums=0).sums


def test_a_sum_is_what_its_formula_says():
    table = slanted(200, 0)
    tree = fit(table, sums=3, max_depth=1)
    terms = re.findall(r"(- )?([\d.]+)\*(\w+|\[kind = .\])", tree.root)
    assert len(terms) == 3
    for case, answer in zip(as_dicts(table), explain(tree, table), strict=True):
        factors = {**case, f"[kind = {case['kind']}]": 1}
        total = sum(
            float(w) * factors.get(name, 0) * (-1 if minus else 1) for minus, w, name in terms
        )
        assert answer.path[0].condition.low < total <= answer.path[0].condition.high
    (answer,) = explain(tree, [{"x": 9, "y": None, "kind": "v"}])
    assert (answer.prediction, answer.path[0].remark) == ("P", "with the mean for what is missing")
    with pytest.raises(Refusal, match="no column 'y'"):
        predict(tree, [{"x": 9, "kind": "v"}])


def test_a_damaged_sum_is_refused(tmp_path, file):
    reference.save(fit(slanted(50, 0), sums=3), tmp_path / "tree.json")
    for name, wrong in product(("attribute", "code", "weight"), (-1e999, None, "x")):
        model = json.loads((tmp_path / "tree.json").read_text())
        model["sums"][0][0][name] = wrong
        with pytest.raises(Refusal, match="not a model"):
            reference.read_model(file(json.dumps(model), "damaged.json"))


@pytest.mark.parametrize("alpha", [0, 0.004, 0.01, 0.05, 1])
def test_cost_complexity_finds_the_cheapest_subtree(alpha):
    full = fit(noisy(200))
    views = list(full.walk())

    def cheapest(at):
        """The cost of the best pruning below views[at], and where the next subtree starts."""
        view, below, end = views[at], 0, at + 1
        while end < len(views) and views[end].depth > view.depth:
            cost, end = cheapest(end)
            below += cost
        as_leaf = (view.rows - view.hits) / 200 + alpha
        return (min(as_leaf, below) if view.test else as_leaf), end

    pruned = fit(noisy(200), prune="cost-complexity", alpha=alpha)
    errors = sum(rule.support - rule.hits for rule in rules(pruned))
    assert errors / 200 + alpha * pruned.leaves == pytest.approx(cheapest(0)[0])


@pytest.mark.parametrize("options", [{}, {"two_way": True, "sums": 3}])
def test_a_trial_counts_the_errors_of_trees_that_never_saw_the_rows(options):
    header, *rows = table = noisy(90)
    data, prices = load(table, Options()), np.array([0, 1.1, 3.1])
    parts = tune.held_out_parts(data, 1, 0)
    trial = tune.try_out(data, Options(**options), parts, prices, lambda done: None)
    errors = np.zeros(3)
    for part, (at, price) in product(parts, enumerate(prices)):
        rest = [row for n, row in enumerate(rows) if n not in part]
        tree = fit([header, *rest], prune="cost-complexity", alpha=price / len(rest), **options)
        errors[at] += sum(predict(tree, [header, rows[n]]) != rows[n][-1:] for n in part)
    assert trial.errors * 90 == pytest.approx(errors)


def test_the_inner_folds_keep_groups_whole():
    table = [["who", "x", "c"], *([f"p{n // 4}", n + 0.5, n // 4 % 2] for n in range(48))]
    data = load(table, Options(), "who")
    for part in tune.held_out_parts(data, 2, 0):
        assert len(part) == 4 * len(set(data.groups[part]))


def test_auto_says_what_it_chose_and_that_gives_the_same_tree(run, file):
    path = file(as_csv(noisy(300)))
    shown = run("fit", path, "--auto", "--save", "auto.json")[1]
    chosen = re.search("chose: (--two-way .*--prune cost-complexity --alpha .*)", shown)[1]
    run("fit", path, *chosen.split(), "--save", "typed.json")
    assert reference.read_model("auto.json") == reference.read_model("typed.json")
    assert reference.read_model("auto.json").leaves < fit(path).leaves / 5
    assert chosen in run("report", path, "--auto")[1]


@pytest.mark.parametrize(
    "table",
    [
        WEATHER[:2],
        WEATHER[:3],
        typed("a c; ? P; ? N; ? P"),
        [["c"], ["P"], ["N"]],
        typed("x y c; 1e308 1 P; -1e308 1 N; 1e-300 1 P; 5 ? N"),
    ],
    ids=range(5),
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_auto_on_next_to_nothing(table):
    assert len(predict(fit(table, auto=True), table)) == len(table) - 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"auto": True, "prune": "pessimistic"}, "chooses the pruning"),
        ({"alpha": 0.1}, "is for --prune cost-complexity"),
        ({"look_ahead": True, "criterion": "gain-ratio"}, "needs gain or gini"),
        ({"sums": 3, "costs": {"Wind": 2}}, "has no cost"),
    ],
)
def test_options_that_clash(options, message):
    with pytest.raises(Refusal, match=message):
        fit(WEATHER, **options)
