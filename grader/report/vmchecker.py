"""The report for vmchecker, which takes the first `Total: <integer>` and keeps 300 lines."""

from __future__ import annotations

import re

from grader.engine.results import Report
from grader.report import text

MAX_LINES = 300


def render(report: Report, maximum: float | None = None) -> str:
    """Moodle drops a total above `maximum`, which by default is the points without the bonus."""
    most = maximum or report.max_score
    feedback = text.render(report.for_student())
    if report.score > most:
        feedback = (
            f"You earned {report.score:g}, and the course takes at most {most:g}.\n\n{feedback}"
        )
    return _output(min(report.score, most), feedback)


def ungraded(reason: str) -> str:
    """The output for a file that could not be graded."""
    return _output(0, reason)


def _output(score: float, feedback: str) -> str:
    # The grade comes first, and nothing that a student wrote can look like another.
    lines = re.sub(r"(?i)(total\s*):", r"\1;", feedback).split("\n")
    total = int(score * 10 + 1e-6)  # down, so that nearly full marks are not full marks
    return "\n".join([f"Total: {total}", "", *lines][:MAX_LINES])
