"""The files that the hand-out and the autograder are both made of, as paths and contents."""

from __future__ import annotations

import io
import re
import time
import zipfile
from collections.abc import Collection, Iterable
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import tomli_w

from grader.engine.homework import Homework
from grader.engine.rubric import FORMAT, Rubric
from grader.rules.tablefile import table_text
from grader.rules.tables import Table
from grader.staff.handout.starter import starter

ROOT = Path(__file__).parent.parent.parent
Files = dict[str, bytes]

# An allow-list: a new module reaches students only when it is covered here.
STUDENT_FOLDERS = ("engine", "intake", "kit", "report", "rules", "sandbox")
PAGE_KINDS = ("html", "css", "js")
COMMON_IMPORT = re.compile(rb"(?:from|import) grader\.common(\.\w+| import [\w, ]+)")


def staff_folder(homework: Homework) -> Path:
    """The part of a homework's folder that is never handed out."""
    return ROOT / "grader" / "homeworks" / homework.name / "staff"


def front_page(homework: Homework) -> Path:
    """The README as students get it. The grader has a copy, to tell what a student added."""
    return ROOT / "grader" / "homeworks" / homework.name / "front_page.md"


def student_code(homework: str) -> list[str]:
    """The patterns of the files that grade the homework of this name."""
    patterns = ["grader/*.py", "grader/homeworks/*.py", "grader/common/__init__.py"]
    patterns += [f"grader/common/*.{kind}" for kind in PAGE_KINDS]
    for folder in (*STUDENT_FOLDERS, f"homeworks/{homework}"):
        patterns += [f"grader/{folder}/**/*.{kind}" for kind in ("py", "toml", "md", *PAGE_KINDS)]
    return patterns


def code(patterns: Iterable[str]) -> Files:
    """The files that match, and what they import of grader.common. No homework's staff/ is in."""
    waiting = [path for pattern in patterns for path in ROOT.glob(pattern)]
    files = {}
    while waiting:
        path = waiting.pop()
        name = path.relative_to(ROOT).as_posix()
        if name in files or fnmatch(name, "grader/homeworks/*/staff/*"):
            continue
        files[name] = path.read_bytes()
        if path.suffix == ".py":
            waiting += _common_imports(files[name])
    return dict(sorted(files.items()))


def _common_imports(source: bytes) -> list[Path]:
    """The files of grader.common that a module imports, at its top or in a function."""
    names = []
    for statement in COMMON_IMPORT.findall(source):  # parsing every file takes ten times as long
        names += re.findall(r"\w+", statement.decode())
    paths = [ROOT / "grader" / "common" / f"{name}.py" for name in names]
    return [path for path in paths if path.is_file()]


def zipped(files: Files, programs: Collection[str] = ()) -> bytes:
    """The files as a zip, in which the `programs` may be run."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            # With a fixed date, Python could take an older copy's bytecode for this one's.
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.create_system = 3  # Unix, or the permissions would be ignored
            entry.external_attr = (0o100755 if name in programs else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def requirements(*more: str) -> Files:
    """What grading needs installed, and any `more` packages."""
    lines = [
        *(ROOT / "grader" / "requirements.txt").read_text(encoding="utf-8").splitlines(),
        *more,
    ]
    return {"requirements.txt": "".join(f"{line}\n" for line in lines).encode()}


def course(rubric: Rubric) -> Files:
    """The rubric, as the bundle's default one, and every table that it names, and the starter."""
    late = {key: value for key, value in rubric.late._asdict().items() if value is not None}
    data: dict[str, Any] = {
        "format": FORMAT,
        "homework": rubric.homework.name,
        **({} if rubric.maximum is None else {"maximum": rubric.maximum}),
        **({} if rubric.seed is None else {"seed": rubric.seed}),
        "task": dict(rubric.task),
        "points": dict(rubric.points),
        "manual": dict(rubric.manual),
        "limits": rubric.limits._asdict(),
        "tables": {"public": _names(rubric.public), "staff": _names(rubric.staff)},
        "late": {key: value for key, value in late.items() if value != {}},
    }
    tables = {f"test_data/{t.name}.toml": table_text(t) for t in rubric.public + rubric.staff}
    # An untouched starter tells `pack` and the autograder which file holds the student's work.
    texts = {
        "grader/rubric.toml": tomli_w.dumps(data),
        "grader/starter.txt": starter(rubric),
        **tables,
    }
    return {path: text.encode() for path, text in texts.items()}


def _names(tables: Iterable[Table]) -> list[str]:
    return [table.name for table in tables]
