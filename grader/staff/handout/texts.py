"""The texts that students get: the assignment, the README, the manual and the workflow."""

from __future__ import annotations

import re
from datetime import datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.engine.rubric import Rubric
from grader.homeworks import FILES
from grader.staff.bundle import ROOT, staff_folder

TEMPLATES = Path(__file__).with_name("files")
LINK = re.compile(r"\[(?P<words>[^\]]*)\]\((?P<file>[^)#]*)(?P<anchor>#[^)]*)?\)")


def assignment(rubric: Rubric) -> str:
    """The assignment with this course's points, tables and dates."""
    return fill_in("assignment.md", rubric)


def fill_in(template: str, rubric: Rubric) -> str:
    """A template of the homework's staff folder, or of files/, with the rubric's values."""
    environment = Environment(
        loader=FileSystemLoader([staff_folder(rubric.homework), TEMPLATES]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(number=_number, moment=_moment, names=_names)
    return environment.get_template(template).render(
        homework=rubric.homework,
        module=Path(rubric.homework.file).stem,
        points=rubric.points,
        manual=rubric.manual,
        full_marks=rubric.full_marks,
        tables=[table.name for table in rubric.public],
        late=rubric.late,
    )


def manual(rubric: Rubric) -> str:
    """The students' page of the manual, with the commands and links that work in a hand-out."""
    page = TEMPLATES / "student.md"  # where a wheel has it
    if not page.exists():
        page = ROOT / "docs" / "student.md"
    text = page.read_text(encoding="utf-8")
    text = text.replace("python -m ", "python run.py ").replace("python -i ", "python run.py -i ")
    for file in FILES.values():
        text = text.replace(file, rubric.homework.file)
    return LINK.sub(_link_in_a_handout, text)


def _link_in_a_handout(link: re.Match[str]) -> str:
    words, file, anchor = link["words"], link["file"], link["anchor"] or ""
    if not file or "://" in file:
        return link[0]
    if file.startswith("../starter/") and file.endswith(".md"):
        return f"[{words}](ASSIGNMENT.md{anchor})"
    return words  # students do not get that page


def _number(value: float) -> str:
    return f"{value:g}"


def _moment(when: datetime) -> str:
    return f"{when:%Y-%m-%d at %H:%M (%Z)}"


def _names(names: list[str]) -> str:
    *most, last = [f"`{name}`" for name in names]
    return f"{', '.join(most)} and {last}" if most else last
