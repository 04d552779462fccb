"""The files that the hand-out and the autograder are both made of, as paths and contents."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import tomli_w

from grader.engine.rubric import FORMAT, Rubric
from grader.rules.tablefile import table_text
from grader.rules.tables import Table

ROOT = Path(__file__).parent.parent.parent
Files = dict[str, bytes]

# An allow-list: a new module reaches students only when it is covered here.
STUDENT_FOLDERS = (
    "checks",
    "common",
    "engine",
    "homeworks",
    "intake",
    "kit",
    "report",
    "rules",
    "sandbox",
)
STUDENT_CODE = (
    "grader/*.py",
    *(
        f"grader/{folder}/**/*.{kind}"
        for folder in STUDENT_FOLDERS
        for kind in ("py", "html", "css")
    ),
)


def code(patterns: Iterable[str]) -> Files:
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}


def requirements(*more: str) -> Files:
    """What grading needs installed, and any `more` packages."""
    lines = [
        *(ROOT / "grader" / "requirements.txt").read_text(encoding="utf-8").splitlines(),
        *more,
    ]
    return {"requirements.txt": "".join(f"{line}\n" for line in lines).encode()}


def course(rubric: Rubric) -> Files:
    """The rubric, as the bundle's default one, and every table that it names."""
    late = {key: value for key, value in rubric.late._asdict().items() if value is not None}
    data: dict[str, Any] = {
        "format": FORMAT,
        "homework": rubric.homework.name,
        **({} if rubric.maximum is None else {"maximum": rubric.maximum}),
        **({} if rubric.seed is None else {"seed": rubric.seed}),
        "points": dict(rubric.points),
        "limits": rubric.limits._asdict(),
        "tables": {"public": _names(rubric.public), "staff": _names(rubric.staff)},
        "late": {key: value for key, value in late.items() if value != {}},
    }
    tables = {f"test_data/{t.name}.toml": table_text(t) for t in rubric.public + rubric.staff}
    texts = {"grader/rubric.toml": tomli_w.dumps(data), **tables}
    return {path: text.encode() for path, text in texts.items()}


def _names(tables: Iterable[Table]) -> list[str]:
    return [table.name for table in tables]
