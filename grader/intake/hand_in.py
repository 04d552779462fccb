"""The one archive, notebook or Python file that a student names, opened as in a class."""

from __future__ import annotations

import os
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.engine.rubric import Rubric, load_rubric
from grader.engine.source import NothingToGrade, cannot_read
from grader.homeworks import FILES
from grader.intake.choice import NO_README, Choice, NoChoice, choose, expected_for
from grader.intake.entries import list_path
from grader.intake.kinds import is_archive, is_notebook
from grader.intake.unpacking import File, unpack


class HandIn(NamedTuple):
    """The file to grade, and the rubric of its homework."""

    rubric: Rubric
    choice: Choice
    notes: tuple[str, ...]  # for the student


def open_hand_in(path: str, rubric_path: str | None) -> HandIn:
    """Refuses what a class would not grade, for the same reason."""
    files = _files_in(path)
    rubric = load_rubric(rubric_path, file=_homework_file(files))
    choice = choose(files, expected_for(rubric.homework))
    if isinstance(choice, NoChoice):
        remedy = f"Hand in one {rubric.homework.file}, in a zip."
        raise NothingToGrade(f"{path} cannot be graded. {choice.reason} {remedy}")
    return HandIn(rubric, choice, tuple(_notes(path, choice)))


def _files_in(path: str) -> list[File]:
    try:
        os.stat(path)
    except OSError as error:
        raise cannot_read(path, error) from None
    try:
        return unpack(list_path(path))
    except Refusal as refusal:
        raise NothingToGrade(f"{path} cannot be graded. {refusal}") from None


def _homework_file(files: list[File]) -> str | None:
    """The homework's file that these are named after, unless that could be several."""
    names = [file.name.lower() for file in files]
    found = [
        edited
        for edited in FILES.values()
        if any(name.startswith(edited.removesuffix(".py")) for name in names)
    ]
    return found[0] if len(found) == 1 else None


def _notes(path: str, choice: Choice) -> list[str]:
    notes = []
    if is_archive(path):
        notes.append(f"This grades {choice.path}. After a change, make the archive again.")
        for note in choice.notes:
            if note == NO_README:
                notes.append("The archive has no README with words of your own. Add one.")
            else:
                notes.append(f"The staff will see the remark: {note}.")
    if is_notebook(choice.path):
        notes.append("Line numbers count the code cells as one file. --format html lists it.")
    return notes
