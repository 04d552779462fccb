"""What the staff expect each student to hand in."""

from __future__ import annotations

from pathlib import Path

from grader.engine.homework import Homework
from grader.intake.choice import Expected, expected_for

README_TEMPLATE = Path(__file__).parent / "handout" / "files" / "README.md"


def expected_from_students(homework: Homework) -> Expected:
    """The homework's file, and a README that says more than the hand-out's."""
    return expected_for(homework, README_TEMPLATE.read_text(encoding="utf-8"))
