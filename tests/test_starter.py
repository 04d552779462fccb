import doctest
import importlib
import pkgutil
import re

import pytest

import grader
from grader.engine.rubric import load_rubric
from reference import decision_tree_create
from starter.generate import generate
from tests.helpers import run
from tests.samples import MODEL, ROOT, STARTER

ASSIGNMENT = (ROOT / "starter" / "ASSIGNMENT.md").read_text(encoding="utf-8")


def test_the_starter_is_in_step_with_the_model_answer():
    assert generate(MODEL) == STARTER, "run: python -m starter.generate"


def test_the_starter_scores_nothing_and_says_what_to_write(grade):
    report = grade(STARTER)
    assert report.score == 0
    assert {check.status for check in report.checks} == {"todo", "skipped"}
    assert all("not written yet" in check.message for check in report.failed)


def test_running_the_starter_gives_no_traceback():
    done = run(ROOT / "starter" / "decision_tree_create.py")
    assert (done.returncode, done.stderr) == (0, "")
    assert "create_tree is not written yet" in done.stdout


def test_the_examples_in_docstrings_hold():
    names = [m.name for m in pkgutil.walk_packages(grader.__path__, "grader.")]
    results = [
        doctest.testmod(m) for m in (decision_tree_create, *map(importlib.import_module, names))
    ]
    assert sum(result.failed for result in results) == 0
    assert results[0].attempted > 10


@pytest.mark.parametrize(("group", "points"), load_rubric().points.items())
def test_the_assignment_gives_the_rubrics_points(group, points):
    assert f"| `{group}` | {points:g} |" in ASSIGNMENT


def test_the_assignments_example_runs(saved):
    [example] = re.findall(r"```python\n(.*?)```", ASSIGNMENT, re.S)
    assert "Overcast: Yes" in run(saved(MODEL + example), env={"PYTHONUTF8": "1"}).stdout
