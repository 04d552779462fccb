"""The checkers, against brute force, the known values and the library."""

import json
import math
from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyrsistent import pmap

from grader.engine.rubric import load_rubric
from grader.homeworks.pruning.answers import MEASURES, Validation, read_rules, read_tree
from grader.homeworks.pruning.checkers.cuts import best_gaps, gaps
from grader.homeworks.pruning.checkers.folds import fold_numbers
from grader.homeworks.pruning.checkers.measures import quotients
from grader.homeworks.pruning.checkers.pruning import right_shape, shape
from grader.homeworks.pruning.outline import Outline, as_argument, cut, places, split
from grader.homeworks.pruning.questions import PruningQuestion
from grader.homeworks.pruning.staff.strategies import LABELS, tables, trees
from grader.homeworks.pruning.stand_ins import answer_for
from grader.kit.inputs import as_examples
from grader.kit.trees import Cut, Leaf, make_learner
from grader.rules.tables import Attribute, Table
from grader.sandbox.calls import Garbled
from grader.sandbox.decoding import decode
from grader.sandbox.values import encode
from reference import decision_tree_prune as model
from reference import fit
from reference.assess.measures import measure
from reference.data.training import load
from reference.learn.learner import set_aside
from reference.learn.sampling import deal
from reference.options import Options
from tests.homeworks.pruning.solutions import NAME

pytestmark = pytest.mark.filterwarnings("ignore::reference.DataNote")
RUBRIC = load_rubric(file=NAME)
TASKS = RUBRIC.homework.tasks(RUBRIC, 5)


def accepts(question, answer):
    return not question.judge(answer)


def as_kit(tree):
    return decode(encode(as_argument(tree)))


def as_outline(tree):
    return read_tree(encode(tree))


def examples_of(table):
    return as_examples(table.names, table.rows)


def every_pruning(tree):
    if isinstance(tree, Leaf):
        return [tree]
    if isinstance(tree, Cut):
        pairs = product(every_pruning(tree.low), every_pruning(tree.high))
        kept = [tree._replace(low=low, high=high) for low, high in pairs]
    else:
        choices = product(*map(every_pruning, tree.branches.values()))
        kept = [
            tree._replace(branches=pmap(dict(zip(tree.branches, one, strict=True))))
            for one in choices
        ]
    return [Leaf(tree.majority), *kept]


@given(trees(), tables())
def test_only_the_smallest_pruning_with_the_fewest_errors_is_accepted(tree, table):
    examples, question = examples_of(table), PruningQuestion("prune", table, tree)
    prunings = every_pruning(as_kit(tree))
    costs = [
        (model.errors(one, examples, table.class_attr), len(list(places(as_outline(one)))))
        for one in prunings
    ]
    assert costs.count(min(costs)) == 1
    assert [accepts(question, as_outline(one)) for one in prunings] == [
        cost == min(costs) for cost in costs
    ]


@given(tables())
def test_just_the_thresholds_of_greatest_gain_are_accepted(table):
    known = [(row[2], row[-1]) for row in table.rows if row[2] is not None]
    remainders = {}
    for threshold in [quarter / 8 for quarter in range(-12, 90)]:
        low = [label for value, label in known if value <= threshold]
        high = [label for value, label in known if value > threshold]
        if low and high:
            remainders[threshold] = sum(len(side) * model.entropy(side) for side in (low, high))
    least = min(remainders.values(), default=None)
    question = PruningQuestion("best_cut", table, name="weight")
    assert accepts(question, None) == (least is None)
    for threshold in [-5, 10, 11, *remainders]:
        is_best = threshold in remainders and remainders[threshold] < least + 1e-9
        assert accepts(question, threshold) == is_best


def test_mitchells_cut():
    degrees, _ = RUBRIC.public
    [best] = best_gaps(degrees, "Temperature")
    assert (best.start, best.end) == (48, 60)
    found = [round(gap.gain, 6) for gap in gaps(degrees, "Temperature")]
    assert found == [0.190875, 0.459148, 0.081704, 0, 0.190875]  # as in the assignment


def is_stratified(table, numbers, k):
    labels = [row[-1] for row in table.rows]
    counts = [[numbers.count(fold) for fold in range(k)]]
    pairs = list(zip(numbers, labels, strict=True))
    counts += [[pairs.count((fold, label)) for fold in range(k)] for label in labels]
    return all(max(one) - min(one) <= 1 for one in counts)


def as_folds(numbers, k):
    return tuple(tuple(at for at, n in enumerate(numbers) if n == fold) for fold in range(k))


@given(tables(min_rows=3, max_rows=4), st.integers(2, 3), st.booleans())
def test_folds_and_shares_are_judged_as_by_trying_every_placing(table, k, repeats):
    table = table._replace(rows=table.rows[:2] * 2) if repeats else table
    examples, rows = examples_of(table), len(table.rows)
    learn = make_learner("colour", table.class_attr)
    first = [table.rows.index(row) for row in table.rows]
    outcomes = {}
    for numbers in product(range(k), repeat=rows):
        folds, is_legal = as_folds(numbers, k), is_stratified(table, numbers, k)
        assert accepts(PruningQuestion("stratified_folds", table, k=k), folds) == is_legal
        outside = [[at for at in range(rows) if at not in fold] for fold in folds]
        trainings = tuple(sorted({tuple(sorted(first[at] for at in one)) for one in outside}))
        outcomes.setdefault(trainings, set())
        if is_legal:
            learnt = [learn([examples[at] for at in one]) for one in outside]
            given = [model.classify(learnt[n], examples[at]) for at, n in enumerate(numbers)]
            hits = sum(label == row[-1] for label, row in zip(given, table.rows, strict=True))
            outcomes[trainings].add(hits)
    question = PruningQuestion("cross_validate", table, name="colour", k=k)
    for trainings, right in outcomes.items():
        accepted = {
            n for n in range(rows + 1) if accepts(question, Validation(n / rows, trainings))
        }
        assert accepted == right


@given(tables(min_rows=2), st.integers(2, 10))
def test_the_stand_ins_folds_and_the_librarys_are_accepted(table, k):
    k, labels = min(k, len(table.rows)), [row[-1] for row in table.rows]
    librarys = deal(np.array([LABELS.index(label) for label in labels]), k, seed=1).tolist()
    for numbers in (fold_numbers(labels, k), librarys):
        assert accepts(PruningQuestion("stratified_folds", table, k=k), as_folds(numbers, k))


@given(trees(), tables(), st.integers(0, 2))
def test_the_measures_are_the_librarys(tree, table, positive):
    actual = [LABELS.index(row[-1]) for row in table.rows]
    given = [LABELS.index(model.classify(as_kit(tree), one)) for one in examples_of(table)]
    librarys = measure(np.array(actual), np.array(given), LABELS, positive, "")
    question = PruningQuestion("measures", table, tree, positive=LABELS[positive])
    assert quotients(question.fractions()) == [getattr(librarys, name) for name in MEASURES]


def noisy_rows(seed):
    rng, rows = Random(seed), []
    for _ in range(90):
        colour, weight = rng.choice(["red", "green", "blue"]), rng.randrange(40) / 4
        is_yes = (weight > (3 if colour == "red" else 7)) != (rng.random() < 0.2)
        rows.append((colour, weight, "yes" if is_yes else "no"))
    return rows


def table_of(rows):
    attributes = (Attribute("colour", ("red", "green", "blue")), Attribute("weight", ()))
    return Table(attributes, Attribute("class", ("yes", "no")), tuple(rows))


def librarys_outline(tree, node=0):
    nodes = tree.nodes
    label = tree.target.values[nodes.label[node]]
    if nodes.attribute[node] < 0:
        return Outline(label)
    attribute = tree.attributes[nodes.attribute[node]]
    below = {nodes.branch[one]: librarys_outline(tree, one) for one in nodes.children(node)}
    if attribute.numeric:
        return cut(attribute.name, float(nodes.lowest_cut[node]), below[1], below[2], label)
    return split(attribute.name, {attribute.values[n - 1]: one for n, one in below.items()}, label)


@pytest.mark.parametrize("seed", range(5))
def test_the_librarys_cut_is_accepted(seed):
    rows = noisy_rows(seed)
    tree = fit([("weight", "class"), *(row[1:] for row in rows)])
    question = PruningQuestion("best_cut", table_of(rows), name="weight")
    assert accepts(question, float(tree.nodes.lowest_cut[0]))


@pytest.mark.parametrize("seed", range(5))
def test_the_librarys_reduced_error_pruning_is_accepted(seed):
    header, rows = ("colour", "weight", "class"), noisy_rows(seed)
    options = Options(prune="reduced-error", seed=seed)
    data = load([header, *rows], options)
    growing, held = set_aside(data, np.arange(len(rows)), options)
    grown = librarys_outline(fit([header, *(rows[at] for at in growing)]))
    pruned = librarys_outline(fit([header, *rows], prune="reduced-error", seed=seed))
    assert shape(grown) != shape(pruned) == right_shape(grown, table_of(rows[at] for at in held))


@given(trees(), st.randoms())
def test_rules_are_accepted_in_any_order_but_not_one_too_few_or_many(tree, rng):
    rules = [(rng.sample(way, len(way)), label) for way, label in model.to_rules(as_kit(tree))]
    rng.shuffle(rules)
    question = PruningQuestion("to_rules", tree=tree)
    assert accepts(question, read_rules(encode(rules)))
    assert not accepts(question, read_rules(encode(rules[1:])))
    assert not accepts(question, read_rules(encode(rules + rules[:1])))


def test_the_generated_questions_keep_to_the_assignments_limits():
    for task in TASKS:
        assert max(Counter(family.name for family in task.families).values()) == 1
        for question in (one for family in task.families for one in family.questions):
            assert max(len(way) for way, _ in places(question.tree)) < 7
            assert question.k <= 12
            assert question.k <= len(question.table.rows) <= 300


JSON = st.recursive(
    st.sampled_from([None, True, 2, 10**400, math.inf, "", "Leaf", '{"Leaf": ["a"]}', "[" * 5000]),
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.dictionaries(st.sampled_from(["Leaf", "Cut", "Split", "mapping"]), inner)
    ),
)


@given(JSON)
def test_nothing_that_a_worker_sends_gets_past_the_checks_as_an_error(data):
    for function, question in product(
        ("classify", "measures", "stratified_folds"), [data, ['{"Leaf": ["a"]}', data], [data, 2]]
    ):
        with suppress(Garbled):
            json.dumps(answer_for(function, question))
    for task in TASKS:
        question = task.families[0].questions[0]
        with suppress(Garbled):
            call = question.call()
            answer = call.reader.check(data, call)
            for problem in question.judge(answer):
                assert question.describe(answer, problem)
