"""The files that the hand-out and the autograder are both made of, as paths and contents."""

from __future__ import annotations

from collections.abc import Iterable
from importlib.metadata import requires
from pathlib import Path
from typing import Any

import tomli_w

from grader.kit.tables import Table
from grader.rubric import FORMAT, Rubric
from grader.staff.tablefile import table_text

ROOT = Path(__file__).parent.parent.parent
Files = dict[str, bytes]

# An allow-list: a new module reaches students only when it is covered here.
STUDENT_CODE = (
    *(f"grader/{name}.py" for name in ("__init__", "__main__", "command", "errors")),
    *(f"grader/{name}.py" for name in ("findings", "grading", "rubric", "source")),
    *(f"grader/{name}/**/*.py" for name in ("kit", "rules", "sandbox", "checks", "report")),
)
STUDENT_PACKAGES = ("psutil", "pyrsistent", "toolz")


def code(patterns: Iterable[str]) -> Files:
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}


def requirements(packages: tuple[str, ...]) -> Files:
    lines = [line for line in requires("id3-homework-kit") or () if line.startswith(packages)]
    return {"requirements.txt": "".join(f"{line}\n" for line in lines).encode()}


def course(rubric: Rubric) -> Files:
    """The rubric, as the bundle's default one, and every table that it names."""
    late = {key: value for key, value in rubric.late._asdict().items() if value is not None}
    data: dict[str, Any] = {
        "format": FORMAT,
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
