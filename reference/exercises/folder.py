"""A set of exercises, all different, written into one folder."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.common.progress import progress
from grader.common.spelling import folded
from grader.rules.tablefile import table_text
from reference.exercises.pages import pages, solved
from reference.exercises.search import Exercise, Shape, find_exercise
from reference.exercises.students import Student, read_students
from reference.options import path_text, whole_number

MAX_EXERCISES = 2000
REDRAWS = 50  # of an exercise that somebody has already


def class_of(count: int | None, class_list: object) -> list[Student]:
    """The students on the list, or else `count` numbered stand-ins."""
    too_many = Refusal(f"At most {MAX_EXERCISES:,} exercises are made at a time. Ask for fewer.")
    if class_list is None:
        count = 1 if count is None else whole_number("count", count, least=1)
        if count > MAX_EXERCISES:
            raise too_many
        return [Student(f"Exercise {number}", str(number)) for number in range(1, count + 1)]
    if count is not None:
        raise Refusal("Choose one of --count and --students.")
    students = read_students(Path(path_text(class_list)))
    if len(students) > MAX_EXERCISES:
        raise too_many
    return students


def write_exercises(out: Path, students: Sequence[Student], shape: Shape, seed: int) -> list[Path]:
    """Write each student's table, question sheet and key. The result is the tables' paths."""
    exercises = _draw(students, shape, seed)
    files: dict[Path, str] = {}
    everyone, tables = [], []
    for student, stem in zip(students, _file_stems(students), strict=True):
        exercise = exercises[student]
        everyone.append(solved(student.name, exercise, shape.criterion))
        tables.append(out / "tables" / f"{stem}.csv")
        files[tables[-1]] = _as_csv([exercise.table.names, *exercise.table.rows])
        files[out / "tables" / f"{stem}.toml"] = table_text(exercise.table)
        files[out / "questions" / f"{stem}.html"] = pages(everyone[-1:], shape.criterion, False)
        files[out / "keys" / f"{stem}.html"] = pages(everyone[-1:], shape.criterion, True)
    _refuse_to_replace({table: files[table] for table in tables})
    files[out / "questions.html"] = pages(everyone, shape.criterion, with_key=False)
    files[out / "keys.html"] = pages(everyone, shape.criterion, with_key=True)
    for path, text in files.items():
        write_atomically(path, text, sync=False)  # the same call makes them again
    return tables


def _draw(students: Sequence[Student], shape: Shape, seed: int) -> dict[Student, Exercise]:
    """A student's exercise depends on the seed and their key, so the list's order has no say."""
    exercises: dict[Student, Exercise] = {}
    taken: set[frozenset[object]] = set()
    with progress("exercises") as tick:
        for student in sorted(students, key=lambda each: (len(each.key), each.key)):
            random = Random(f"{seed} {student.key}")
            for _ in range(REDRAWS):
                exercise = find_exercise(shape, random)
                if _content(exercise) not in taken:
                    break
            else:
                raise Refusal(
                    f"Only {len(taken)} different tables of this size were found. Use more --rows "
                    "or --attributes."
                )
            taken.add(_content(exercise))
            exercises[student] = exercise
            tick(len(exercises) / len(students))
    return exercises


def _content(exercise: Exercise) -> frozenset[object]:
    """The same for two tables that differ only in the order of their rows or columns."""
    names = exercise.table.names
    return frozenset(frozenset(zip(names, row, strict=True)) for row in exercise.table.rows)


def _file_stems(students: Sequence[Student]) -> list[str]:
    """Names that every file system takes, and keeps apart."""
    stems: dict[str, None] = {}
    for student in students:
        words = re.findall(r"\w+", folded(student.name))
        base = "-".join(words)[:60] or "student"
        if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", base):  # devices, on Windows
            base = f"student-{base}"
        stem, copies = base, 1
        while stem in stems:
            copies += 1
            stem = f"{base}-{copies}"
        stems[stem] = None
    return list(stems)


def _as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _refuse_to_replace(tables: dict[Path, str]) -> None:
    """Exercises that were handed out must not lose their keys."""
    for path, text in tables.items():
        if path.is_file() and path.read_bytes() != text.encode():
            raise Refusal(
                f"{path} holds another exercise, whose key would be lost. Name another folder "
                "with --out, or remove this one."
            )
