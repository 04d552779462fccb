"""Inside the container: from the submission and its metadata to results.json.

If this fails, the results that `run_autograder` wrote first remain, and say so.
"""

from __future__ import annotations

import json
import os
import sys
import time
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.common.spelling import spellings
from grader.common.text import plural, printable
from grader.engine.grading import Grader
from grader.engine.late import Late
from grader.engine.rubric import load_rubric
from grader.intake.choice import NoChoice, choose
from grader.intake.entries import list_path
from grader.intake.unpacking import unpack
from grader.report.gradescope import outcome, results
from grader.sandbox.launch import Launcher
from grader.staff.expected import expected_from_students
from grader.staff.lateness import Lateness, assess


def grade(root: Path) -> dict[str, Any]:
    rubric = load_rubric()
    late = lateness(rubric.late, json.loads((root / "submission_metadata.json").read_bytes()))
    try:
        files = unpack(list_path(root / "submission"))
        choice = choose(files, expected_from_students(rubric.homework))
    except Refusal as refusal:
        choice = NoChoice("archive refused", str(refusal))
    if isinstance(choice, NoChoice):
        remedy = f"Submit one {rubric.homework.file}."
        return outcome(0, printable(f"Nothing was graded. {choice.reason} {remedy}"))
    launcher = Launcher(user="nobody" if os.geteuid() == 0 else "")
    with Grader(rubric, rubric.seed or 0, launcher=launcher) as grader:
        report = grader.grade(choice.source, choice.path)
    notes = tuple(f"{note}." for note in choice.notes)
    graded = results(report._replace(notes=report.notes + notes))
    score = late.charge(report.score)
    return {
        **graded,
        **outcome(score, _preface(late, score) + graded["output"]),
        "tests": graded["tests"],
    }


def lateness(late: Late, metadata: dict[str, Any]) -> Lateness:
    """By the rubric's dates if it has any, else by Gradescope's. Extensions in either count."""

    def date(holder: dict[str, Any], key: str) -> datetime | None:
        text = (holder.get("assignment") or {}).get(key)
        return datetime.fromisoformat(text) if text else None

    users, common = metadata.get("users") or [], date(metadata, "due_date")
    if late.due is None:
        late = late._replace(due=common, final=date(metadata, "late_due_date"))
    if late.due is None:
        return Lateness()
    for user in users:
        if (own := date(user, "due_date")) and own != common:
            finals = filter(None, (late.final, date(user, "late_due_date")))
            late = late._replace(due=max(own, late.due or own), final=max(finals, default=None))
    names = [
        str(user[key]) for user in users for key in ("name", "email", "id", "sid") if user.get(key)
    ]
    spelled = set().union(*map(spellings, names))
    names += [key for key in late.extensions if spellings(key) & spelled]
    return assess(late, names, datetime.fromisoformat(metadata["created_at"]))


def _preface(late: Lateness, score: float) -> str:
    if late.refused:
        return "This came after the final date, so it scores 0. The feedback is below.\n\n"
    if late.days:
        return f"{plural(late.days, 'day')} late: -{late.penalty:g}, which leaves {score:g}.\n\n"
    return ""


if __name__ == "__main__":
    started, home = time.monotonic(), Path(sys.argv[1])
    answer = {**grade(home), "execution_time": round(time.monotonic() - started)}
    write_atomically(home / "results" / "results.json", json.dumps(answer, indent=1))
