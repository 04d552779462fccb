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
from grader.common.spelling import same_name
from grader.common.text import plural, printable
from grader.engine.grading import Grader
from grader.engine.late import Late
from grader.engine.rubric import load_rubric
from grader.intake.choice import NoChoice, choose, expected_for
from grader.intake.entries import list_path
from grader.intake.unpacking import unpack
from grader.report.gradescope import outcome, results
from grader.sandbox.launch import Launcher
from grader.staff.lateness import Lateness, assess


def grade(root: Path) -> dict[str, Any]:
    """The contents of results.json. `root` is /autograder."""
    rubric = load_rubric()
    late = lateness(rubric.late, json.loads((root / "submission_metadata.json").read_bytes()))
    try:
        files = unpack(list_path(root / "submission"))
        choice = choose(files, expected_for(rubric.homework))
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
    preface = _preface(late, report.score)
    if rubric.maximum is not None and score > rubric.maximum:
        score = rubric.maximum
        preface += f"The course's maximum is {score:g}.\n\n"
    return {
        **graded,
        **outcome(score, preface + graded["output"]),
        "tests": graded["tests"],
    }


def lateness(late: Late, metadata: dict[str, Any]) -> Lateness:
    """By the rubric's dates if it has any, else by Gradescope's. Extensions in either count."""
    users = metadata.get("users") or []
    common_due = _date(metadata, "due_date")
    due, final = late.due, late.final
    if due is None:
        due, final = common_due, _date(metadata, "late_due_date")
    if due is None:
        return Lateness()
    for user in users:
        own_due = _date(user, "due_date")
        if own_due and own_due != common_due:
            due = max(due, own_due)
            final = max(filter(None, (final, _date(user, "late_due_date"))), default=None)
    extended = [who for who in late.extensions if any(_is_called(user, who) for user in users)]
    submitted = datetime.fromisoformat(metadata["created_at"])
    return assess(late._replace(due=due, final=final), extended, submitted)


def _date(holder: dict[str, Any], key: str) -> datetime | None:
    text = (holder.get("assignment") or {}).get(key)
    return datetime.fromisoformat(text) if text else None


def _is_called(user: dict[str, Any], who: str) -> bool:
    names = [str(user[key]) for key in ("name", "email", "id", "sid") if user.get(key)]
    return any(same_name(name, who) for name in names)


def _preface(late: Lateness, earned: float) -> str:
    if late.refused:
        return "This came after the final date, so it scores 0. The feedback is below.\n\n"
    if late.days:
        cost = f"-{late.penalty(earned):g}, which leaves {late.charge(earned):g}"
        return f"{plural(late.days, 'day')} late: {cost}.\n\n"
    return ""


if __name__ == "__main__":
    started, home = time.monotonic(), Path(sys.argv[1])
    answer = {**grade(home), "execution_time": round(time.monotonic() - started)}
    write_atomically(home / "results" / "results.json", json.dumps(answer, indent=1))
