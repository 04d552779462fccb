"""The grader's checks as tests, for your editor's test panel. The score is the grader's."""

from pathlib import Path

import pytest

from grader.findings import Check
from grader.grading import Grader
from grader.report import text
from grader.rubric import load_rubric
from grader.source import read_source

FILE = Path(__file__).with_name("decision_tree_create.py")

with Grader(load_rubric(), seed=0) as grader:
    REPORT = grader.grade(read_source(FILE), FILE.name)


@pytest.mark.parametrize("check", REPORT.checks, ids=lambda check: check.id)
def test_homework(check: Check) -> None:
    if check.status == "skipped":
        pytest.skip(check.message)
    if check.status != "passed":
        blocks = text.explain("", check.lesson) if check.lesson else []
        pytest.fail("\n\n".join([check.message, *map("\n".join, filter(None, blocks))]), False)
