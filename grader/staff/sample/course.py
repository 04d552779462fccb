"""The sample course's files, as a TA gets them from Moodle."""

from __future__ import annotations

import csv
import io
import tomllib
import zipfile
from pathlib import Path
from typing import NamedTuple

from grader.engine.rubric import load_rubric

HERE = Path(__file__).parent
DOWNLOAD, RUBRIC, WORKSHEET = "submissions.zip", "course.toml", "worksheet.csv"
FIRST_ID = 101
WORKSHEET_HEADER = (
    *("Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"),
    *("Grade can be changed", "Last modified (submission)", "Last modified (grade)"),
    "Feedback comments",
)


class SampleStudent(NamedTuple):
    """One entry of students.toml."""

    name: str
    submitted: str = "-"
    code: str = ""
    readme: str = ""


def course_files() -> dict[str, bytes]:
    """By name. The same on every call."""
    entries = tomllib.loads((HERE / "students.toml").read_text(encoding="utf-8"))["students"]
    students = {id: SampleStudent(**entry) for id, entry in enumerate(entries, start=FIRST_ID)}
    return {
        RUBRIC: (HERE / RUBRIC).read_bytes(),
        DOWNLOAD: _download(students, load_rubric(HERE / RUBRIC).homework.file),
        WORKSHEET: _worksheet(students),
    }


def _download(students: dict[int, SampleStudent], file_name: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for id, student in students.items():
            for name, text in ((file_name, student.code), ("README.md", student.readme)):
                if text:
                    path = f"{student.name}_{id}_assignsubmission_file/{name}"
                    archive.writestr(zipfile.ZipInfo(path), text)
    return buffer.getvalue()


def _worksheet(students: dict[int, SampleStudent]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(WORKSHEET_HEADER)
    for id, student in students.items():
        status = "Submitted for grading" if student.code else "No submission"
        who = [f"Participant {id}", student.name, f"s{id}@example.org"]
        writer.writerow([*who, status, "", "100.00", "Yes", student.submitted, "-", ""])
    return text.getvalue().encode("utf-8-sig")
