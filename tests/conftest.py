from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric
from tests import browser

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def page():
    """A page in headless Chromium, found in $CHROMIUM or on PATH."""
    if not browser.find_chromium():
        pytest.skip(browser.MISSING)
    with browser.new_page() as page:
        yield page


@pytest.fixture(scope="session")
def grade():
    """Grades a source text by the default rubric and seed. Equal calls share their report."""
    with Grader(load_rubric(), 0, many=True) as grader:
        yield cache(lambda source, only=None: grader.grade(source, "submission.py", only))


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file of that name, and gives its path."""

    def save(content, name="submission.py"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
