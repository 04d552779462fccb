"""The report as JSON."""

from __future__ import annotations

import json
from typing import Any

from grader.findings import Check, Lesson, Report
from grader.kit.tables import Table

FORMAT = 1


def render(report: Report) -> str:
    return json.dumps(as_data(report))


def as_data(report: Report) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "file": report.file,
        "seed": report.seed,
        "score": report.score,
        "max_score": report.max_score,
        "groups": {name: group._asdict() for name, group in report.groups.items()},
        "checks": [_check(check) for check in report.checks],
        "notes": list(report.notes),
        "flags": list(report.flags),
    }


def table_data(table: Table) -> dict[str, Any]:
    *attributes, class_attr = ({"name": n, "values": list(values)} for n, values in table.columns)
    examples = [dict(zip(table.names, row, strict=True)) for row in table.rows]
    return {"attributes": attributes, "class_attr": class_attr, "examples": examples}


def _check(check: Check) -> dict[str, Any]:
    lesson = check.lesson or Lesson("")
    example = lesson.table and {**table_data(lesson.table), "attr": lesson.attr}
    return {
        "id": check.id,
        "group": check.group,
        "status": check.status,
        "counts": check.counts,
        "message": check.message,
        "mistake": lesson.mistake and lesson.mistake.id,
        "hint": lesson.mistake and lesson.mistake.hint,
        "because": lesson.because,
        "explanation": [lesson.headline, *lesson.working] if check.lesson else [],
        "counterexample": example,
        "replay": lesson.replay or None,
    }
