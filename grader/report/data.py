"""The report as JSON."""

from __future__ import annotations

import json
from typing import Any

from grader.engine.results import BONUS, Check, Explanation, Group, Report
from grader.rules.tables import Table

FORMAT = 1


def render(report: Report) -> str:
    """One JSON object, on one line."""
    return json.dumps(as_data(report))


def as_data(report: Report) -> dict[str, Any]:
    """The report under the keys that the manual lists."""
    return {
        "format": FORMAT,
        "file": report.file,
        "seed": report.seed,
        "score": report.score,
        "max_score": report.max_score,
        "score_without_bonus": report.score_without_bonus,
        "bonus": report.groups[BONUS].points,
        "groups": {name: _group(group) for name, group in report.groups.items()},
        "checks": [_check(check) for check in report.checks],
        "notes": list(report.notes),
        "flags": list(report.flags),
        "flag_details": [flag._asdict() for flag in report.flagged],
        "costs": [_cost(report, *cause) for cause in report.explanations],
    }


def table_data(table: Table) -> dict[str, Any]:
    """A table with each row as an object."""
    *attributes, class_attr = ({"name": n, "values": list(values)} for n, values in table.columns)
    examples = [dict(zip(table.names, row, strict=True)) for row in table.rows]
    return {"attributes": attributes, "class_attr": class_attr, "examples": examples}


def _group(group: Group) -> dict[str, Any]:
    return {
        "points": group.points,
        "max_points": group.max_points,
        "remark": group.remark,
        "limit": group.limit,
        "stand_ins": list(group.stand_ins),
    }


def _cost(report: Report, explanation: Explanation, checks: list[Check]) -> dict[str, Any]:
    return {
        "headline": explanation.headline,
        "mistake": explanation.mistake.id if explanation.mistake else None,
        "line": explanation.line,
        "points": report.cost(checks),
    }


def _check(check: Check) -> dict[str, Any]:
    explanation = check.explanation or Explanation("")
    example = explanation.table and {**table_data(explanation.table), "attr": explanation.attr}
    return {
        "id": check.id,
        "group": check.group,
        "status": check.status,
        "counts": check.counts,
        "message": check.message,
        "mistake": explanation.mistake and explanation.mistake.id,
        "hint": explanation.mistake and explanation.mistake.hint,
        "line": explanation.line,
        "because": explanation.because,
        "explanation": [explanation.headline, *explanation.working] if check.explanation else [],
        "counterexample": example,
        "replay": explanation.replay or None,
    }
