"""The report for vmchecker, which takes the first `Total: <integer>` and keeps 300 lines."""

from __future__ import annotations

import re

from grader.findings import Report
from grader.report import text

MAX_LINES = 300


def render(report: Report) -> str:
    # The grade comes first, and nothing that a student wrote can look like another.
    feedback = re.sub(r"(?i)(total\s*):", r"\1;", text.render(report.for_student()))
    total = int(report.score * 10 + 1e-6)  # down, so that nearly full marks are not full marks
    return "\n".join([f"Total: {total}", "", *feedback.split("\n")][:MAX_LINES])
