"""Reading a class folder of format 1.

It kept each file's points and finished page, and neither the source nor the checks. So its files
are graded once more, with its seed. Its table of results stays in the file, untouched.
"""

from __future__ import annotations

import csv
import json
import sqlite3
from pathlib import Path
from typing import Any

from grader.common.sheets import read_number
from grader.staff.classroom.store import layout
from grader.staff.classroom.store.records import Options, PastGrade, PastRun
from grader.staff.lateness import Lateness


def read_format_1(database: sqlite3.Connection, folder: Path) -> tuple[Options, PastRun | None]:
    """Its options, and the grades of its last run if that one ended."""
    facts = {name: json.loads(value) for name, value in database.execute("SELECT * FROM facts")}
    given = facts.get("options", {})
    sheets = (given.pop("adjustments"),) if "adjustments" in given else ()
    options = Options(**given, adjustments=sheets)

    rows = _grades_by_page(folder / layout.GRADES)
    grades = {}
    for key, result_key in facts.get("shown", {}).items():
        query = "SELECT result FROM results WHERE key = ?"
        for (result,) in database.execute(query, (result_key,)):
            if row := rows.get(layout.page_suffix(key)):
                grades[key] = _past_grade(row, code_score=json.loads(result)[0])
    return options, PastRun(facts["seed"], grades) if grades else None


def _grades_by_page(path: Path) -> dict[str, dict[str, Any]]:
    """Only grades.csv has the final scores. A page's name ends in a digest of the student's key."""
    if not path.exists():
        return {}
    with open(path, encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = list(csv.DictReader(file, restval=""))
    return {row.get("feedback", "").rpartition("-")[2]: row for row in rows}


def _past_grade(row: dict[str, Any], code_score: float) -> PastGrade:
    def number(column: str) -> float | None:
        return read_number(row.get(column, ""))

    refused = row.get("status") == "refused, too late"
    return PastGrade(
        name=row.get("student", ""),
        score=number("score"),
        status=row.get("status", ""),
        code_score=code_score,
        adjusted=number("adjustment") or 0,
        lateness=Lateness(int(number("days_late") or 0), number("penalty") or 0, refused),
    )
