"""Reading a class list."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.common.sheets import Line, Sheet, has_columns, quoted, read_sheet, title_of
from grader.common.spelling import folded

IDS = ("id", "student id", "identifier", "email", "e mail", "email address", "username", "login")
NAMES = ("student", "name", "full name", "student name")
FIRST_NAMES, LAST_NAMES = ("first name", "given name"), ("last name", "surname", "family name")
EXPECTED = 'Put a line that says "student" above the names, or give columns such as name and id.'


class Student(NamedTuple):
    """Someone who gets an exercise."""

    name: str  # unique in the class: namesakes have their ids added
    key: str  # what their exercise is drawn by


def read_students(path: Path) -> list[Student]:
    """The students of a CSV file, such as a gradebook or a list of participants."""
    sheet = read_sheet(path, has_columns([*IDS, *NAMES, *LAST_NAMES]), EXPECTED)
    found: dict[str, tuple[str, str]] = {}  # each student's name and id, by key
    for line in sheet.lines:
        if "points possible" in map(title_of, line.cells):  # Canvas puts this among the students
            continue
        name, identity = _name(sheet, line), line.cell(sheet.column(*IDS))
        key = folded(identity or name)
        if not key:
            raise sheet.refusal(line, "it names no student. Fill it in, or remove it")
        if key in found:
            remedy = "Remove one, or add a column of ids that differ"
            raise sheet.refusal(line, f"{quoted(identity or name)} is listed twice. {remedy}")
        found[key] = (name or identity, identity)
    if not found:
        raise Refusal(f"{path} lists no students.")
    namesakes = Counter(folded(name) for name, _ in found.values())
    students = []
    for key, (name, identity) in found.items():
        is_shared = namesakes[folded(name)] > 1 and identity
        students.append(Student(f"{name} ({identity})" if is_shared else name, key))
    return students


def _name(sheet: Sheet, line: Line) -> str:
    name = line.cell(sheet.column(*NAMES))
    last_name = line.cell(sheet.column(*LAST_NAMES))
    if last_name and last_name not in name:  # beside a surname, `name` is the first name
        name = f"{line.cell(sheet.column(*FIRST_NAMES)) or name} {last_name}"
    return " ".join(name.split())
