"""The grader's checks as tests, for your editor's test panel. The score is the grader's."""

from pathlib import Path

import pytest

from grader.engine.grading import Grader
from grader.engine.results import Check
from grader.engine.rubric import load_rubric
from grader.engine.source import read_source
from grader.report import commands, text

RUBRIC = load_rubric()
FILE = Path(__file__).with_name(RUBRIC.homework.file)
RUN = commands.run_file(FILE.name, is_local=False)

with Grader(RUBRIC, seed=0) as grader:
    REPORT = grader.grade(read_source(FILE), FILE.name)


@pytest.mark.parametrize("check", REPORT.checks, ids=lambda check: check.id)
def test_homework(check: Check) -> None:
    """One of the grader's checks, which fails with its explanation."""
    if check.status == "skipped":
        pytest.skip(check.message)
    if check.status != "passed":
        blocks = text.explain("", check.explanation, RUN) if check.explanation else []
        pytest.fail("\n\n".join([check.message, *map("\n".join, filter(None, blocks))]), False)
