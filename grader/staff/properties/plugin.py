"""The `submission` fixture: `pytest -p grader.staff.properties.plugin --submission FILE`."""

from __future__ import annotations

from collections.abc import Iterator

import pytest

from grader.common.errors import Refusal
from grader.staff.confinement import UNCONFINED_HELP
from grader.staff.properties.submission import Submission, open_submission


def pytest_addoption(parser: pytest.Parser) -> None:
    """The plugin's options."""
    parser.addoption("--submission", action="append", metavar="FILE", help="may be repeated")
    parser.addoption("--rubric", metavar="FILE", help="the variant, and the limits for each call")
    parser.addoption("--unconfined", action="store_true", help=UNCONFINED_HELP)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """Run a test that wants a submission once for each."""
    if "submission" in metafunc.fixturenames:
        if not (files := metafunc.config.getoption("submission")):
            pytest.fail("Name the file to test: --submission FILE", pytrace=False)
        metafunc.parametrize("submission", files, indirect=True, scope="module")


@pytest.fixture(scope="module")
def submission(request: pytest.FixtureRequest) -> Iterator[Submission]:
    """Each file that --submission names, in turn."""
    option = request.config.getoption
    try:
        with open_submission(request.param, option("rubric"), option("unconfined")) as opened:
            yield opened
    except Refusal as refusal:
        raise pytest.fail.Exception(str(refusal), pytrace=False) from None
