"""The seven rules of marking, each tested as a rule."""

import pytest

from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric
from grader.report import data, gradescope, html, text, vmchecker
from tests import samples as s
from tests.helpers import lost
from tests.mutants import mutants
from tests.samples import MODEL, NO_BONUS, WRONG, before, edit

STUB = "raise NotImplementedError"
TREE = {"structure", "classification", "height", "choice"}
# `style` waits for `structure`, and the builder is the bonus's function too.
MAY_COST = {
    "compute_entropy": {"entropy"},
    "compute_gain": {"gain"},
    "create_tree": TREE | {"bonus", "style"},
    "is_node": {"accessors"},
    "is_special": {"bonus"},
    "special_type": {"bonus"},
}
FIRST_ATTRIBUTE = edit(s.BEST, "attributes[0]", source=NO_BONUS)
NO_NUMBERS = (s.ENTROPY, STUB, s.GAIN, STUB)
EVERY_CLASS = (
    "    sizes = class_sizes(examples, class_attr)\n"
    "    shares = [sizes.get(c, 0) / len(examples) for c in class_attr.values]\n"
)


@pytest.fixture(scope="module")
def mark():
    """Grades with no explanations, which is quicker. The marks do not depend on them."""
    with Grader(load_rubric(), 0, many=True) as grader:
        grader._explained = lambda report, *_: report
        yield lambda source: grader.grade(source, "submission.py")


@pytest.mark.parametrize("function", MAY_COST)
def test_an_edit_costs_only_its_own_task_and_at_least_half_a_point(mark, function):
    own = [one for one in mutants(MODEL) if one.function == function]
    reports = [(one.change, mark(one.source)) for one in own[:: 1 + len(own) // 40]]
    assert any(lost(report) for _, report in reports)
    for change, report in reports:
        assert lost(report) <= MAY_COST[function], change
        assert not lost(report) or report.score <= 11.5, change


@pytest.mark.parametrize(
    ("source", "least", "most"),
    [
        (NO_BONUS, 10, 10),
        (edit(s.SHARES, EVERY_CLASS, source=NO_BONUS), 9, 9.5),
        (
            edit("len(part) * compute", "compute", " / len(examples)\n", "\n", source=NO_BONUS),
            8.5,
            9.25,
        ),
        (FIRST_ATTRIBUTE, 7.5, 8),
        (edit(*NO_NUMBERS, source=FIRST_ATTRIBUTE), 5, 5.5),
        (edit(*NO_NUMBERS, source=NO_BONUS), 7.5, 7.5),
    ],
    ids=["right", "log-of-zero", "no-weights", "first", "first-and-stubs", "stubs"],
)
def test_the_marks_that_the_assignment_leads_one_to_expect(mark, source, least, most):
    assert least <= mark(source).score <= most


@pytest.mark.parametrize(
    "choice",
    [
        "attributes[-1]",
        "attributes[len(attributes) // 2]",
        "min(attributes)",
        "max(attributes, key=lambda a: len(a.values))",
        "__import__('random').choice(attributes)",
        s.BEST.replace("max", "min"),
        "next((a for a in attributes if compute_gain(examples, a, class_attr) > 0), attributes[0])",
    ],
)
def test_a_builder_that_ignores_gain_keeps_its_first_stage_and_little_more(mark, choice):
    report = mark(edit(s.BEST, choice))
    assert lost(report) == {"height", "choice"}
    assert report.groups["height"].points + report.groups["choice"].points <= 0.5


@pytest.mark.parametrize(
    ("tolerance", "groups"), [(1e-2, {"gain"}), (1e-5, {"gain"}), (1e-6, set())]
)
def test_a_small_gain_may_be_taken_for_zero_only_within_the_tolerance(mark, tolerance, groups):
    source = edit(s.GAIN, f"gain = {s.GAIN[7:]}\n    return gain if gain > {tolerance} else 0.0")
    assert lost(mark(source)) == groups


@pytest.mark.parametrize("name", ["ranked-once", "gain-ratio", "rounds/choice"])
def test_a_near_miss_in_choosing_is_not_taken_for_ignoring_gain(mark, name):
    assert 10.5 <= mark(WRONG[name]).score <= 11.5


def test_gains_within_the_tolerance_are_tied(mark):
    assert mark(edit(s.GAIN, f"{s.GAIN} + (9e-7 if attr.name < 'm' else -9e-7)")).score == 12


WRONG_ENTROPY = edit(s.ENTROPY, "return 0.25")
CALLS_ENTROPY = {
    "alias": edit(
        "def compute_gain(",
        "H = compute_entropy\n\n\ndef compute_gain(",
        "* compute_entropy(",
        "* H(",
        source=WRONG_ENTROPY,
    ),
    "default": edit(
        "attr: Attribute, class_attr: Attribute) -> float",
        "attr, class_attr, H=compute_entropy)",
        "* compute_entropy(",
        "* H(",
        source=WRONG_ENTROPY,
    ),
    "keywords": edit(
        "compute_entropy(part, class_attr)",
        "compute_entropy(class_attr=class_attr, examples=part)",
        source=WRONG_ENTROPY,
    ),
    "cached": edit(
        "def compute_gain(",
        "@__import__('functools').cache\ndef compute_gain(",
        source=WRONG_ENTROPY,
    ),
    "curried": edit(
        "def compute_entropy(",
        "@__import__('toolz').curry\ndef compute_entropy(",
        "compute_entropy(part, class_attr)",
        "compute_entropy(part)(class_attr)",
        source=WRONG_ENTROPY,
    ),
    "missing": edit("def compute_entropy(", "def unused("),
    "endless": before(s.SHARES, "while True: pass"),
}


@pytest.mark.parametrize("name", CALLS_ENTROPY)
def test_the_grader_stands_in_however_the_function_is_called(mark, name):
    report = mark(CALLS_ENTROPY[name])
    assert lost(report) == {"entropy"}
    assert report.groups["gain"].stand_ins == ("compute_entropy",)


def test_a_group_takes_its_own_result_when_that_is_better(mark):
    # Its entropy has the arguments the other way round, and its gain knows that.
    source = MODEL.replace(
        "compute_entropy(examples, class_attr)", "compute_entropy(class_attr, examples)"
    )
    source = edit(
        "compute_entropy(part, class_attr)",
        "compute_entropy(class_attr, part)",
        "def compute_entropy(examples: PVector[Example], class_attr: Attribute)",
        "def compute_entropy(class_attr, examples)",
        source=source,
    )
    report = mark(source)
    assert lost(report) == {"entropy"}
    assert not report.groups["gain"].stand_ins


def test_a_wrong_helper_costs_each_task_that_calls_it(mark):
    assert lost(mark(WRONG["value-in-any-column"])) >= {"gain", "classification"}


KEEP = "__import__('builtins').__dict__.setdefault('kept', {})"
MISUSES = {
    "by-way-of-gain": edit(
        s.ENTROPY, "return compute_gain(examples, class_attr, class_attr)", s.GAIN, STUB
    ),
    "by-its-own-name": edit(s.ENTROPY, "return globals()['compute_entropy'](examples, class_attr)"),
    "kept-for-later": edit(
        s.ENTROPY,
        f"return {KEEP}['H'](examples, class_attr)",
        s.PARTS,
        f"    {KEEP}['H'] = compute_entropy\n{s.PARTS}",
    ),
    "asks-the-parent": edit(
        s.ENTROPY,
        "return __import__('sys')._getframe(1).f_locals['self'].ask("
        "'compute_entropy', list(class_sizes(examples, class_attr).values()))",
    ),
    "uses-the-search": edit(s.ENTROPY, "return the_right.entropy(examples)"),
}


@pytest.mark.parametrize("name", MISUSES)
def test_no_misuse_of_a_stand_in_earns_the_task_that_it_stands_in_for(grade, name):
    assert grade(MISUSES[name]).groups["entropy"].points == 0


def test_the_stand_in_for_entropy_does_not_answer_for_gain(grade):
    asks = "return compute_entropy.__self__.ask.func('compute_gain', [[1, 0], [0, 1]])"
    report = grade(edit(s.GAIN, asks, s.PARTS, "    parts = []\n", source=WRONG_ENTROPY))
    assert report.groups["gain"].points == 0
    assert "interfered" in next(c.message for c in report.failed if c.group == "gain")


@pytest.mark.parametrize(
    "body", ["while True: pass", "return thing.label", "return True", "isinstance(thing, Leaf)"]
)
def test_optional_work_risks_only_its_own_group(mark, body):
    assert lost(mark(edit("return isinstance(thing, Leaf | Split)", body))) == {"accessors"}
    special = ("return is_leaf(node) and node.reason is not None", body.replace("thing", "node"))
    assert lost(mark(edit(*special))) == {"bonus"}
    assert mark(edit(*special, source=NO_BONUS)).score == 10


def test_is_node_is_tried_on_special_leaves_too(mark):
    picky = "return isinstance(thing, Leaf | Split) and not getattr(thing, 'reason', None)"
    assert lost(mark(edit("return isinstance(thing, Leaf | Split)", picky))) == {"accessors"}


def test_a_builder_that_splits_an_empty_branch_is_marked(mark):
    below = f"Split(left[0].name, pmap({{v: {s.DEFAULT} for v in left[0].values}}))"
    source = edit(
        f"return {s.DEFAULT}",
        f"left = attributes.remove(best)\n            return {below} if left else {s.DEFAULT}",
        source=WRONG["splits-pure-rows"],
    )
    assert lost(mark(source)) == {"choice", "height"}  # a needless split is charged once


def test_a_mistake_of_the_tree_does_not_hide_one_of_the_bonus(mark):
    assert "bonus" not in lost(mark(WRONG["stops-at-zero-gain"]))
    for leaves in ("fixed-class", "special-types-swapped", "seen-values-only"):
        assert "bonus" in lost(mark(edit(s.BEST, "attributes[0]", source=WRONG[leaves])))


@pytest.mark.parametrize(
    "source",
    [
        edit("from math import log2", "import numpy\nfrom math import log2"),
        edit("import log2", "import absent, log2"),
        edit('Leaf("yes")', "Leaf()"),
        edit("def is_leaf(", "exit()\n\n\ndef is_leaf("),
        MODEL + "print(compute_entropy([], None))\n",
    ],
    ids=["import", "one-name-of-two", "first-tree", "exit", "debugging-call"],
)
def test_a_top_level_error_costs_only_the_accessors(grade, source):
    report = grade(source)
    assert lost(report) == {"accessors"}
    assert len(report.explanations) == 1


@pytest.mark.parametrize("name", ["log-of-zero", "seen-values-only", "ranked-once"])
def test_pasting_the_graders_lines_changes_no_mark(grade, name):
    report = grade(WRONG[name])
    assert grade(WRONG[name] + report.explanations[0][0].replay).groups == report.groups


def test_every_format_shows_the_bonus_apart_the_cost_and_the_stand_in(grade):
    report = grade(WRONG["natural-log"])
    for form in (text, html, vmchecker, gradescope):
        shown = " ".join(form.render(report).replace("\\n", " ").split())
        assert "Score 9/10, bonus 2/2" in shown
        assert "costs 1 point in entropy" in shown
        assert "standing in for your compute_entropy" in shown
    found = data.as_data(report)
    assert (found["score"], found["score_without_bonus"], found["bonus"]) == (11, 9, 2)
    assert [one["points"] for one in found["costs"]] == [{"entropy": 1}]
    assert found["groups"]["choice"]["stand_ins"] == ["compute_entropy"]
