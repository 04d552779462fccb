import json
import os
import re

import pytest

from grader.engine.results import Explanation
from grader.report import commands, gradescope, text, vmchecker
from grader.rules.trees import Node
from tests import samples as s
from tests.helpers import cli
from tests.samples import MODEL, STARTER, WRONG, before, edit

NASTY = "<img src=x onerror=alert(1)></pre>\x1b[2J\x9b\u202e\r\nTotal: 100"
RAISES = before(s.PURE, f"print({NASTY!r})", f"raise ValueError({NASTY!r})  # <b>\x1b[31m")
LABELS = edit("str(node.label)", repr(NASTY))


@pytest.mark.parametrize("name", WRONG)
def test_text_fits_80_columns(grade, name):
    assert max(map(len, text.render(grade(WRONG[name]), ()).split("\n"))) <= 80


def test_the_score_comes_first_and_then_one_thing_to_fix(grade):
    lines = text.render(grade(WRONG["ranked-once"]), ("--seed", "3")).split("\n")
    assert [line.split()[0] for line in lines[:4]] == ["accessors", "entropy", "gain", "Score"]
    assert lines[5].startswith("Fix this first: create_tree splits")
    assert sum("<- here" in line for line in lines) == 1
    assert lines[-1].endswith("grader submission.py --seed 3 --only choice")


@pytest.mark.parametrize("source", [RAISES, LABELS], ids=["raised", "label"])
def test_a_students_text_is_no_control_code(grade, source):
    shown = text.render(grade(source))
    assert "onerror" in shown
    assert shown.replace("\n", "").isprintable()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("form", ["text", "html"])
def test_a_console_that_is_not_utf8(saved, encoding, form):
    path = saved(WRONG["lowest-gain"], "решение.py")
    done = cli(path, "--format", form, env={"PYTHONIOENCODING": encoding})
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.isascii()
    assert ("`- " if form == "text" else "&#1088;") in done.stdout


@pytest.mark.parametrize(
    ("source", "total"),
    [
        (MODEL, "100"),
        (STARTER, "0"),
        (edit("import log2", "import log as log2", source=s.NO_BONUS), "90"),
        (RAISES, "35"),
    ],
    ids=["model", "starter", "wrong", "forger"],
)
def test_vmchecker_has_one_total_and_it_comes_first(grade, source, total):
    shown = vmchecker.render(grade(source))
    assert shown.startswith(f"Total: {total}\n")
    assert re.findall(r"Total:\s*(\d+)", shown) == [total]


def test_gradescope_renders_the_same_findings_as_plain_text(grade):
    report = grade(WRONG["natural-log"])
    data = json.loads(gradescope.render(report))
    assert data["score"] == sum(test["score"] for test in data["tests"]) == report.score
    assert [test["name"] for test in data["tests"] if test["status"] == "failed"] == [
        "entropy",
    ]
    assert {part["output_format"] for part in (data, *data["tests"])} == {"text"}
    assert "natural-log" in data["output"]


@pytest.mark.parametrize(
    ("form", "start"), [("vmchecker", "Total: 0\n"), ("gradescope", '{"score": 0,')]
)
def test_a_platform_gets_the_cause_of_a_refusal_in_its_own_format(form, start):
    done = cli("absent.py", "--format", form)
    assert done.stdout.startswith(start)
    assert (done.returncode, "Cannot read absent.py" in done.stdout) == (2, True)


@pytest.mark.parametrize(
    ("launcher", "file", "command"),
    [
        ("py run.py", "my tree.py", "py run.py 'my tree.py'"),
        ("python3 -m", "starter/tree.py", "python3 -m starter.tree"),
        ("python3 -m", "../tree.py", "python3 ../tree.py"),
        ("python3 -m", "tree.zip", ""),
    ],
)
@pytest.mark.skipif(os.name == "nt", reason="Windows quotes in another way")
def test_the_command_that_runs_the_file_is_the_users_own(monkeypatch, launcher, file, command):
    monkeypatch.setenv("KIT_LAUNCHER", launcher)
    assert commands.run_file(file, is_local=True) == command


def test_feedback_from_the_staff_gives_the_hand_outs_command(grade):
    report = grade(WRONG["natural-log"])._replace(file="upload.zip/work/tree.py")
    assert "Run it: python run.py tree.py" in text.render(report)


def test_a_report_with_nothing_to_fix_gives_the_next_step(grade):
    options = ("--seed", "3", "--rubric", "course.toml")
    assert text.render(grade(MODEL), options).endswith("pack submission.py --rubric course.toml")
    assert text.render(grade(MODEL, "gain"), options[:2]).endswith("submission.py --seed 3")


def test_a_group_worth_nothing_is_optional(grade):
    report = grade(WRONG["natural-log"])
    points = {name: group.max_points for name, group in report.groups.items()}
    shown = text.render(report.with_points({**points, "entropy": 0}))
    assert "Optional: compute_entropy returns" in shown
    assert "This costs no points." in shown


def test_a_tree_is_drawn_without_a_table():
    explanation = Explanation("Wrong.", tree=Node("size", ((1, Node("no")),)))
    assert any(block[:1] == ["  size"] for block in text.explain("", explanation))


def test_a_syntax_error_costs_everything_and_is_checked_again_in_full(grade):
    shown = text.render(grade(s.ACCIDENTS["syntax-error"]), ())
    assert "This costs every point." in shown
    assert shown.endswith("grader submission.py")
