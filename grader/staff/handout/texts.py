"""Filling in the texts that students get: the assignment, README, manual and workflow."""

from __future__ import annotations

import re
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.engine.rubric import Rubric
from grader.homeworks import FILES
from grader.staff.bundle import ROOT, staff_folder

T = TypeVar("T")
TEMPLATES = Path(__file__).with_name("files")
LINK = re.compile(r"\[(?P<words>[^\]]*)\]\((?P<file>[^)#]*)(?P<anchor>#[^)]*)?\)")


def fill_in(template: str, rubric: Rubric) -> str:
    """A template of the homework's staff folder, or of files/, with the rubric's values."""
    return environment(rubric).get_template(template).render(values(rubric))


def source_of(template: str, rubric: Rubric) -> str:
    """The same template as it is written."""
    source, _, _ = _loader(rubric).get_source(environment(rubric), template)
    return source


def environment(rubric: Rubric, *more_folders: Path) -> Environment:
    """Where a template may include others from, and the filters that it may use."""
    made = Environment(
        loader=_loader(rubric, *more_folders),
        undefined=StrictUndefined,
        finalize=_is_set,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    made.filters.update(number=_number, moment=_moment, names=_names)
    return made


def values(rubric: Rubric) -> dict[str, object]:
    """What a template may state."""
    return {
        "homework": rubric.homework,
        "module": Path(rubric.homework.file).stem,
        "task": rubric.task,
        "points": rubric.points,
        "manual": rubric.manual,
        "full_marks": rubric.full_marks,
        "tables": [table.name for table in rubric.public],
        "late": rubric.late,
    }


def _loader(rubric: Rubric, *more_folders: Path) -> FileSystemLoader:
    folders = [*more_folders, staff_folder(rubric.homework), TEMPLATES]
    return FileSystemLoader(folders, encoding="utf-8-sig")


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


def _is_set(value: T | None) -> T:
    """Or a text would promise that the work is due on None."""
    if value is None:
        raise ValueError("the rubric does not set it. Set it there, or take the placeholder out")
    return value


def _number(value: float, point: str = ".") -> str:
    return f"{+value:g}".replace(".", point)  # the plus makes Jinja say which name is undefined


def _moment(when: datetime | None, layout: str = "%Y-%m-%d at %H:%M (%Z)") -> str:
    return _is_set(when).strftime(layout)


def _names(names: list[str], conjunction: str = "and") -> str:
    *most, last = [f"`{name}`" for name in names]
    return f"{', '.join(most)} {conjunction} {last}" if most else last
