"""The hand-out's files, for one rubric."""

from __future__ import annotations

import re
from pathlib import Path

from grader.engine.late import Late
from grader.engine.rubric import Rubric
from grader.staff import bundle
from grader.staff.bundle import ROOT, Files

TEMPLATES = {
    "README.md": "README.md",
    "test_homework.py": "homework_checks.py",
    ".github/workflows/grade.yml": "grade.yml",
    ".gitignore": "gitignore.txt",
}


def contents(rubric: Rubric) -> Files:
    # The dates carry their offsets, so that students need no time zone database.
    late = rubric.late._replace(extensions={}, time_zone="UTC")
    starter, templates = ROOT / "starter", Path(__file__).with_name("files")
    text = (starter / "ASSIGNMENT.md").read_text(encoding="utf-8")
    return {
        **bundle.code(bundle.STUDENT_CODE),
        **bundle.course(rubric._replace(seed=None, staff=(), late=late)),
        **bundle.requirements(),
        **{name: (starter / name).read_bytes() for name in ("decision_tree_create.py", "run.py")},
        **{path: (templates / name).read_bytes() for path, name in TEMPLATES.items()},
        "ASSIGNMENT.md": assignment(text, rubric).encode(),
    }


def assignment(text: str, rubric: Rubric) -> str:
    """The assignment text with this course's points, tables and dates."""
    *most, last = [f"`{table.name}`" for table in rubric.public] or ["(none)"]
    tables = f"{', '.join(most)} and {last}" if most else last
    for group, points in rubric.points.items():
        text = re.sub(rf"(?m)^(\| `{group}` \| )[\d.]+", rf"\g<1>{points:g}", text)
    text = re.sub(r"(?<=the named tables ).*(?=, and\n)", lambda _: tables, text)
    return re.sub(r"(?m)^Late work loses .*", lambda _: _dates(rubric.late), text)


def _dates(late: Late) -> str:
    form = "%Y-%m-%d at %H:%M (%Z)"
    due = f"It is due on {late.due:{form}}.\n" if late.due else ""
    final = f"{late.final:{form}}" if late.final else "the final date"
    return (
        f"{due}Late work loses {late.points_per_day:g} points for each day begun, down to 0, "
        f"and is refused after {final}."
    )
