"""The report as Gradescope's results.json."""

from __future__ import annotations

import json
from typing import Any

from grader.common.text import clip
from grader.engine.results import Check, Report
from grader.report import text

MAX_OUTPUT = 8000
MAX_FAILURES = 5


def render(report: Report) -> str:
    """The content of results.json."""
    return json.dumps(results(report))


def ungraded(reason: str) -> str:
    """The same for a file that could not be graded."""
    return json.dumps(outcome(0, reason))


def results(report: Report) -> dict[str, Any]:
    """One test for each group, and the text report above them."""
    shown = report.for_student()
    tests = [
        {
            "name": name,
            "number": str(number),
            "score": group.points,
            "max_score": group.max_points,
            **_status([check for check in shown.checks if check.group == name]),
            **plain(group.remark or _failures([c for c in shown.failed if c.group == name])),
        }
        for number, (name, group) in enumerate(shown.groups.items(), 1)
        if not group.left_out
    ]
    return {**outcome(report.score, text.render(shown)), "tests": tests}


def outcome(score: float, message: str) -> dict[str, Any]:
    """Results with a score and a message, and no tests."""
    return {"score": round(score, 2), **plain(message), "stdout_visibility": "hidden", "tests": []}


def plain(output: str) -> dict[str, str]:
    """Text to show as it is. Without a format Gradescope would render it as HTML."""
    return {"output": clip(output, MAX_OUTPUT), "output_format": "text", "visibility": "visible"}


def _status(checks: list[Check]) -> dict[str, str]:
    return {"status": "passed" if all(check.status == "passed" for check in checks) else "failed"}


def _failures(checks: list[Check]) -> str:
    lines = [clip(f"{check.id}: {check.message}", 300) for check in checks[:MAX_FAILURES]]
    more = [f"... and {len(checks) - MAX_FAILURES} more"] * (len(checks) > MAX_FAILURES)
    return "\n".join(lines + more)
