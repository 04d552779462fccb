"""Right work gets full marks, and each mistake costs its own task."""

import pytest

from grader.engine.attempt import Attempt
from grader.engine.grading import Grader, open_runner
from grader.engine.marking import Marker
from tests.helpers import lost
from tests.homeworks.pruning.solutions import (
    MODEL,
    NAME,
    RIGHT,
    STARTER,
    TEXTBOOK,
    WRONG,
    with_body,
)
from tests.mutants import mutants

GROUP_OF = {
    "classify": "classify",
    "measures": "measures",
    "best_cut": "cut",
    "prune": "prune",
    "stratified_folds": "folds",
    "cross_validate": "folds",
    "to_rules": "bonus",
}
TASK_OF_HELPER = {
    "share": "measures",
    "entropy": "best_cut",
    "prune_branches": "prune",
    "errors": "prune",
}
# Each is in one mutant that behaves just as the model answer does.
EQUIVALENT = (
    "given == (actual) for actual, given in pairs if actual == positive",
    "actual == (given) for actual, given in pairs if given == positive",
    "[r for r in (examples) if r[node.name] == value]",
    "node._replace(branches=(branches))",
)


@pytest.mark.parametrize("seed", range(4))
def test_every_style_gets_full_marks(pruning_grader, seed):
    grader = Grader(pruning_grader.rubric, seed, launcher=pruning_grader.launcher)
    assert {name: grader.grade(one, NAME).score for name, one in RIGHT.items()} == dict.fromkeys(
        RIGHT, 12
    )


def test_the_starter_scores_nothing(grade):
    report = grade(STARTER)
    assert report.score == 0
    assert {check.status for check in report.checks} == {"todo", "skipped"}
    assert report.groups["bonus"].remark == "not claimed"


def test_an_unwritten_bonus_is_no_failure(grade):
    for source in (
        TEXTBOOK.partition("def to_rules")[0],
        with_body(MODEL, "to_rules", "raise NotImplementedError"),
    ):
        report = grade(source)
        assert (report.score, report.failed, report.notes) == (10, [], ())


@pytest.mark.parametrize("wrong", WRONG, ids=lambda wrong: wrong.mistake)
def test_a_mistake_costs_half_of_its_own_group_and_nothing_else(grade, wrong):
    report = grade(wrong.source)
    assert lost(report) == {wrong.group}
    assert report.groups[wrong.group].share <= 0.5


@pytest.mark.parametrize("seed", [1, 2])
def test_no_seed_changes_which_checks_a_mistake_fails(pruning_grader, grade, seed):
    rubric = pruning_grader.rubric
    tasks = rubric.homework.tasks(rubric, seed)
    for wrong in WRONG:
        with open_runner(wrong.source, rubric, pruning_grader.launcher) as runner:
            marks = Marker(tasks, runner).mark(set(GROUP_OF.values()))
        failed = [one.check for marked in marks for one in marked.decisions if one.failure]
        assert {check.group for check in failed} == {wrong.group}, wrong.new
        if "SystemRandom" not in wrong.source:
            assert {one.id for one in failed} == {one.id for one in grade(wrong.source).failed}


def test_every_mutant_that_changes_behaviour_fails_a_generated_table(pruning_grader):
    tasks = {task.name: task for task in pruning_grader.tasks}
    rubric = pruning_grader.rubric
    named = tuple(table.name for table in rubric.public)  # a course may leave these out
    survivors = []
    for mutant in dict.fromkeys(mutants(MODEL)):
        task = tasks[TASK_OF_HELPER.get(mutant.function, mutant.function)]
        families = [one for one in task.families if not one.name.endswith(named)]
        with open_runner(mutant.source, rubric, pruning_grader.launcher) as runner:
            attempt = Attempt(runner)
            if not any(attempt.failures(family) for family in families):
                survivors.append(mutant.change)
    assert len(survivors) == len(EQUIVALENT), survivors
    assert all(any(text in change for change in survivors) for text in EQUIVALENT)


@pytest.mark.parametrize("source", RIGHT.values(), ids=RIGHT)
def test_later_tasks_keep_their_points_when_earlier_ones_are_not_written(grade, source):
    for function in ("classify", "measures", "stratified_folds"):
        source = with_body(source, function, "raise NotImplementedError")
    report = grade(source)
    points = {name: group.points for name, group in report.groups.items()}
    assert points == {
        "classify": 0,
        "measures": 0,
        "cut": 2,
        "prune": 2.5,
        "folds": 0.75,
        "style": 1,
        "bonus": 2,
    }
    assert "stratified_folds" in report.groups["folds"].stand_ins


def test_a_second_mistake_in_folds_is_not_free(grade):
    one = MODEL.replace("by_class[start::k]", "examples[start::k]")
    both = one.replace("return 1 - sum(map", "return sum(map")
    assert grade(both).groups["folds"].points <= 0.375 < grade(one).groups["folds"].points


@pytest.mark.parametrize(
    ("function", "body"),
    [
        ("classify", "return arguments[0][-1]"),
        (
            "measures",
            "return dict.fromkeys(['accuracy', 'sensitivity', 'specificity', 'precision'])",
        ),
        ("best_cut", "return None"),
        ("prune", "return arguments[0]"),
        ("prune", "return Leaf(arguments[0][-1])"),
        ("to_rules", "return []"),
    ],
)
def test_an_answer_that_takes_no_work_earns_next_to_nothing(grade, function, body):
    group = GROUP_OF[function]
    assert grade(with_body(MODEL, function, body), group).groups[group].share <= 0.25


def test_a_share_without_calling_learn_earns_nothing(grade):
    report = grade(with_body(MODEL, "cross_validate", "return 1.0"), "folds")
    own = [check for check in report.checks if "cross_validate" in check.id]
    assert {check.status for check in own} == {"failed"}


def test_a_bound_that_a_tighter_one_implies_may_be_left_out(grade):
    tightest = TEXTBOOK.replace("(list(path), ", "(list({c[:2]: c for c in path}.values()), ")
    assert tightest != TEXTBOOK
    assert grade(tightest).score == 12


def test_a_stand_in_cannot_be_kept_to_earn_its_own_task(grade):
    keeper = """
import sys
def classify(tree, example):
    return sys.kept(tree, example)
def measures(tree, examples, class_attr, positive):
    sys.kept = classify
    return classify(tree, examples[0])
"""
    assert grade(MODEL + keeper).groups["classify"].share == 0


@pytest.mark.parametrize(
    ("function", "body", "said"),
    [
        ("classify", "return arguments[0]", "which is not a class"),
        ("measures", "return (1, 1, 1, 1)", "which is not a mapping"),
        ("best_cut", "return float('nan')", "not a finite number"),
        ("best_cut", "return (48, 0.45)", "not a finite number"),
        ("prune", "return ('no',)", "not a tree made of"),
        ("prune", "return Cut('x', 10**400, Leaf('a'), Leaf('b'), 'a')", "not a tree made of"),
        ("prune", "return Split('x', dict.fromkeys(range(5000), Leaf('a')), 'a')", "not a tree"),
        ("stratified_folds", "return [[0], [1]]", "sequences of the examples"),
        ("stratified_folds", "return arguments[0]", "sequences of the examples"),
        ("stratified_folds", "return __import__('itertools').repeat([])", "600 folds"),
        ("cross_validate", "return arguments[0]([])", "learn was given no rows"),
        ("cross_validate", "return arguments[0]([arguments[1]])", "a sequence of examples"),
        ("to_rules", "return [('x <= 1', 'yes')]", "(conditions, label)"),
    ],
)
def test_a_result_of_the_wrong_form_is_told_so(grade, function, body, said):
    report = grade(with_body(MODEL, function, body))
    assert lost(report) == {GROUP_OF[function]}
    assert said in report.failed[0].message
