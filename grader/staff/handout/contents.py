"""The hand-out's files, for one rubric."""

from __future__ import annotations

from grader.engine.rubric import Rubric
from grader.staff import bundle
from grader.staff.bundle import ROOT, Files
from grader.staff.handout.assignment import assignment
from grader.staff.handout.starter import starter
from grader.staff.handout.texts import TEMPLATES, fill_in, manual

COPIES = {
    "run.py": ROOT / "starter" / "run.py",
    "test_homework.py": TEMPLATES / "homework_checks.py",
    ".gitignore": TEMPLATES / "gitignore.txt",
    "grader/__init__.py": TEMPLATES / "grader_init.py",
}


def contents(rubric: Rubric) -> Files:
    """Each file that a student gets, by its path."""
    # The dates carry their offsets, so that students need no time zone database.
    late = rubric.late._replace(extensions={}, time_zone="UTC")
    public = rubric._replace(seed=None, staff=(), late=late)
    texts = {
        rubric.homework.file: starter(public),
        "ASSIGNMENT.md": assignment(public),
        "MANUAL.md": manual(public),
        ".github/workflows/grade.yml": fill_in("grade.yml", public),
    }
    return {
        **bundle.code(bundle.student_code(rubric.homework.name)),
        **bundle.course(public),
        **bundle.requirements(),
        **{name: path.read_bytes() for name, path in COPIES.items()},
        "README.md": bundle.front_page(rubric.homework).read_bytes(),
        **{name: text.encode() for name, text in texts.items()},
    }
