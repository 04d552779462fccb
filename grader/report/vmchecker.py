"""The report for vmchecker, which takes the first `Total: <integer>` and keeps 300 lines."""

from __future__ import annotations

import re

from grader.engine.results import Report
from grader.report import text

MAX_LINES = 300


def render(report: Report) -> str:
    return _output(report.score, text.render(report.for_student()))


def ungraded(reason: str) -> str:
    return _output(0, reason)


def _output(score: float, feedback: str) -> str:
    # The grade comes first, and nothing that a student wrote can look like another.
    lines = re.sub(r"(?i)(total\s*):", r"\1;", feedback).split("\n")
    total = int(score * 10 + 1e-6)  # down, so that nearly full marks are not full marks
    return "\n".join([f"Total: {total}", "", *lines][:MAX_LINES])
