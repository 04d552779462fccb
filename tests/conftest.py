import os
import shutil
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture
def page():
    """A page in headless Chromium, found in $CHROMIUM or on PATH."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("no Chromium on PATH; install it or set CHROMIUM to its path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser.new_page()
        browser.close()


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
