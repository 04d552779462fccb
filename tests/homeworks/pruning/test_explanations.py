"""The name, the line, the small example and the code that repeats it."""

import pytest

from grader.report import data, html, text
from tests.helpers import run
from tests.homeworks.pruning.solutions import MODEL, NAME, WRONG

FIRST_OF_EACH = {wrong.mistake: wrong for wrong in reversed(WRONG)}


def first(report):
    [(explanation, _)] = report.explanations
    return explanation


@pytest.mark.parametrize("wrong", WRONG, ids=lambda wrong: wrong.mistake)
def test_each_mistake_is_shown_once_by_name_on_a_small_example(grade, wrong):
    report = grade(wrong.source)
    explanation = first(report)
    assert (explanation.mistake and explanation.mistake.id) == wrong.mistake
    assert explanation.table or explanation.tree
    assert not explanation.table or len(explanation.table.rows) <= 14
    assert max(map(len, text.render(report).split("\n"))) <= 80
    assert "<svg" in html.render(report) or not explanation.tree
    assert data.as_data(report)["costs"][0]["mistake"] == wrong.mistake


def test_the_line_is_mostly_found_and_seldom_false(grade):
    shown = [(first(grade(wrong.source)).line, wrong.lines) for wrong in WRONG]
    true = sum(line in lines for line, lines in shown)
    false = sum(line is not None for line, _ in shown) - true
    assert true >= 45
    assert false <= 3


@pytest.mark.parametrize(
    ("mistake", "printed"),
    [
        ("strict-comparison", "Yes"),
        ("zero-for-none", "'specificity': 0"),
        ("stops-at-zero-gain", "None"),
        ("prunes-only-on-a-gain", "majority="),
        ("drops-remainder", "pmap("),
        ("mean-of-folds", "0.25"),
        ("operator-spelling", "'=='"),
    ],
)
def test_the_pasted_lines_repeat_the_wrong_answer(grade, saved, mistake, printed):
    source = FIRST_OF_EACH[mistake].source
    replay = first(grade(source)).replay
    done = run(saved(source.replace("print(TREE)", "pass") + replay, NAME))
    assert (done.stderr, printed in done.stdout) == ("", True)


def test_pruning_shows_the_errors_at_the_faulty_node(grade):
    explanation = first(grade(FIRST_OF_EACH["prunes-from-the-root"].source))
    assert explanation.headline == "prune prunes a node that is worth keeping."
    assert (explanation.path, explanation.reaching) == ((), (0,))
    assert "makes 1 error, and the pruned subtree makes 0." in explanation.working[2]


def test_a_slip_that_is_no_known_mistake_gets_no_name(grade):
    for old, new in (
        ("return tree.label\n    value", "return tree.label.upper()\n    value"),
        ("values[:-1]", "values[1:-1]"),
        ("    return kept\n", "    return tree\n"),
        ("for start in range(k)]", "for start in range(k + 1)]"),
        ("/ len(examples)\n", "/ (len(examples) + 1)\n"),
    ):
        assert old in MODEL
        assert first(grade(MODEL.replace(old, new))).mistake is None, new


def test_a_none_of_the_students_own_is_not_taken_for_a_missing_value(grade):
    source = MODEL.replace(
        "return len(low) * entropy(low)", "return None + len(low) * entropy(low)"
    )
    explanation = first(grade(source))
    assert "NoneType" in explanation.headline
    assert explanation.mistake is None
