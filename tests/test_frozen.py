"""The JSON reports of the sample submissions are those that version 0.1.0 gave."""

import json
from hashlib import sha256

import pytest

from grader.report.data import as_data
from tests.samples import IMPURE, NO_BONUS, RIGHT, ROOT, STARTER, WRONG

FROZEN = json.loads((ROOT / "tests/fixtures/version-1/reports.json").read_bytes())
SAMPLES = {**RIGHT, **WRONG, **IMPURE, "starter": STARTER, "no-bonus": NO_BONUS}


@pytest.mark.parametrize("name", FROZEN)
def test_the_report_is_unchanged(grade, name):
    data = as_data(grade(SAMPLES[name]))
    assert data["score"] == FROZEN[name]["score"]
    assert sha256(json.dumps(data).encode()).hexdigest() == FROZEN[name]["sha256"]
