import shutil

import pytest

from grader.staff.sample.command import main


@pytest.fixture(scope="session")
def graded_sample(tmp_path_factory):
    course = tmp_path_factory.mktemp("sample")
    assert main(["--out", str(course), "--no-review"]) == 0
    return course


@pytest.fixture
def results(graded_sample, tmp_path):
    """The sample's class folder alone, as another TA gets it."""
    return shutil.copytree(graded_sample / "results", tmp_path / "results")
