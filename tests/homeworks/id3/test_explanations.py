from contextlib import closing

import pytest

from grader.engine.attempt import Attempt
from grader.engine.grading import open_runner
from grader.engine.rubric import load_rubric
from grader.homeworks.id3.questions import ID3Question
from grader.report import text
from grader.rules.survey import needs_bonus
from grader.sandbox.launch import Launcher
from tests import samples as s
from tests.helpers import run
from tests.samples import WRONG, edit


@pytest.mark.parametrize("name", WRONG)
def test_each_mistake_is_named_once_with_a_counterexample(grade, name):
    report = grade(WRONG[name])
    failed = [check for check in report.failed if check.group != "style"]
    assert {check.explanation.mistake.id for check in failed} == {name.split("/")[0]}
    assert all(check.explanation.table and check.explanation.replay for check in failed)
    assert (
        len(
            [
                explanation
                for explanation, checks in report.explanations
                if checks[0].group != "style"
            ]
        )
        == 1
    )


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("two-classes-only", "compute_entropy"),
        ("unweighted-remainder", "compute_gain"),
        ("lowest-gain", "create_tree"),
        ("ranked-once", "create_tree"),
        ("rounds/choice", "create_tree"),
        ("stops-at-zero-gain", "create_tree"),
        ("class-from-whole-table", "create_tree"),
    ],
)
def test_no_row_or_attribute_of_a_counterexample_can_go(grade, name, function):
    explanation, checks = grade(WRONG[name]).explanations[0]
    table, core = explanation.table, function == "create_tree" and checks[0].group != "bonus"
    smaller = [
        table._replace(rows=table.rows[:n] + table.rows[n + 1 :]) for n in range(len(table.rows))
    ]
    smaller += [
        table._replace(
            attributes=table.attributes[:n] + table.attributes[n + 1 :],
            rows=tuple(row[:n] + row[n + 1 :] for row in table.rows),
        )
        for n, attribute in enumerate(table.attributes)
        if attribute.name != explanation.attr
    ]
    with (
        closing(Launcher()) as launcher,
        open_runner(WRONG[name], load_rubric(), launcher) as runner,
    ):

        def trial(source):
            column = source.position(explanation.attr) if explanation.attr else 0
            return Attempt(runner).ask(ID3Question(function, source, column, special=not core))

        kind = trial(table).problems[0].symptom
        assert not (core and needs_bonus(table))
        assert not [t for t in smaller if not (core and needs_bonus(t)) and trial(t).like(kind)]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("natural-log", "0.693147"),
        ("log-of-zero", "ValueError"),
        ("seen-values-only", "KeyError"),
        ("stops-at-zero-gain", "rows are mixed"),
    ],
)
def test_the_pasted_lines_repeat_the_failure(grade, saved, name, shown):
    done = run(
        saved(WRONG[name] + grade(WRONG[name]).explanations[0][0].replay), env={"PYTHONUTF8": "1"}
    )
    assert shown in done.stdout.partition("\n")[2] + done.stderr


def test_a_fault_in_a_shared_helper_is_shown_once_with_all_that_it_costs(grade):
    report = grade(WRONG["value-in-any-column"])
    [(explanation, checks)] = report.explanations
    assert explanation.function == "compute_gain"
    assert {c.explanation.because for c in checks if c.group == "choice"} == {"compute_gain"}
    assert sum(report.cost(checks).values()) == pytest.approx(12 - report.score)


def test_two_mistakes_are_two_lessons(grade):
    report = grade(edit("import log2", "import log as log2", source=WRONG["majority-from-parent"]))
    assert [explanation.mistake.id for explanation, _ in report.explanations] == [
        "natural-log",
        "majority-from-parent",
    ]


def test_a_gain_with_its_own_mistake_is_not_blamed_on_entropy(grade):
    report = grade(edit("import log2", "import log as log2", source=WRONG["unweighted-remainder"]))
    assert [explanation.function for explanation, _ in report.explanations][:2] == [
        "compute_entropy",
        "compute_gain",
    ]


@pytest.mark.parametrize(
    "source",
    [
        edit(s.ENTROPY, f"{s.ENTROPY} * 0.7"),
        # Like a natural logarithm on the smallest tables only.
        edit(s.ENTROPY, f"{s.ENTROPY} * (0.6931471805599453 if len(examples) < 6 else 0.5)"),
        s.ACCIDENTS["recursion"],
    ],
    ids=["factor", "half-fitting", "plain-recursion"],
)
def test_what_fits_no_mistake_gets_evidence_and_no_name(grade, source):
    problems = grade(source).failed
    assert problems
    assert all(check.explanation.table and not check.explanation.mistake for check in problems)


def test_a_wrong_split_shows_the_node_its_rows_and_their_gains(grade):
    explanation, _ = grade(WRONG["ranked-once"]).explanations[0]
    column = explanation.table.position(explanation.tree.label)
    assert explanation.path
    assert explanation.reaching == tuple(
        n for n, row in enumerate(explanation.table.rows) if row[column] == explanation.path[0]
    )
    assert any(line.startswith("The gains there are") for line in explanation.working)


def test_a_first_stage_builder_is_told_to_choose_by_gain(grade):
    [(explanation, _)] = grade(
        edit(s.BEST, "attributes[len(attributes) // 2]", source=s.NO_BONUS)
    ).explanations
    assert "not the best" in explanation.headline


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        (s.MODEL + "create_tree(None, None, None)\n", "only tries your code out"),
        (edit("BONUS = True\n", "BONUS = true\n"), "spelt the same"),
        (edit('Leaf("yes")', 'leaf("yes")') + "leaf = Leaf\n", "only further down"),
    ],
    ids=["left-over-call", "undefined-name", "defined-below"],
)
def test_an_error_at_import_gets_the_advice_that_fits(grade, source, advice):
    [(explanation, _)] = grade(source).explanations
    assert advice in str(explanation)


def test_a_discarded_result_is_told_once(grade):
    source = edit(
        "attributes.remove(best)",
        "attributes",
        "\n    def branch(",
        "    attributes.remove(best)\n\n    def branch(",
    )
    report = grade(source)
    assert (report.main_mistake, report.notes) == ("lost-result", ())
    unrelated = s.before(s.PURE, "examples.append(None)", source=WRONG["lowest-gain"])
    assert "throws away what .append returns" in grade(unrelated).notes[0]


def test_a_slip_in_explaining_loses_the_hint_and_never_the_grade(grade, monkeypatch):
    source = WRONG["natural-log"]
    explained = grade(source)
    monkeypatch.setattr("grader.homeworks.id3.mistakes.fitting", lambda evidence: 1 / 0)
    report = grade(source + "# again\n")
    assert report.groups == explained.groups
    assert report.failed
    assert not any(check.explanation and check.explanation.mistake for check in report.failed)
    assert "compute_entropy returned" in text.render(report)
