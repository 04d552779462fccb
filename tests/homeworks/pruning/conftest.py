from functools import cache

import pytest

from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric
from tests.homeworks.pruning.solutions import NAME


@pytest.fixture(scope="session")
def pruning_grader():
    with Grader(load_rubric(file=NAME), 0, many=True) as grader:
        yield grader


@pytest.fixture(scope="session")
def grade(pruning_grader):
    """Grades a source text as the second homework. Equal calls share their report."""
    return cache(lambda source, only=None: pruning_grader.grade(source, NAME, only))
