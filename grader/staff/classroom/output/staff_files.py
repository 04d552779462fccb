"""Writing the staff's page about each student, and the graded files as plain files."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

from grader.common.pages import ROOT
from grader.common.progress import progress
from grader.intake.choice import NoChoice
from grader.staff.classroom.grades.grade import Course, Grade
from grader.staff.classroom.output.folder import Folder
from grader.staff.classroom.pages.staff import StaffPages, neighbours_of
from grader.staff.classroom.store import layout
from grader.staff.classroom.store.database import Store, digest

PAGE_MAKERS = ("common", "report", "staff/classroom", "staff/copies")


def write_staff_files(
    course: Course, grades: Sequence[Grade], folder: Folder, store: Store, jobs: int
) -> None:
    """A page is slow to make, so it is made only when something on it can have changed."""
    rubric, book = course.rubric, course.book
    common = (_program_digest(), rubric.points, rubric.manual, rubric.maximum, rubric.late)
    for_all = digest(repr((common, course.scale, book and book.platform)))
    before = store.fact("staff pages made from", dict[str, str], {})
    now, names, wanted = {}, [], []
    for position, grade in enumerate(grades):
        page, neighbours = grade.staff_page, neighbours_of(position, grades)
        now[page] = digest(repr(({**grade._asdict(), "course": for_all}, neighbours)))
        own = [page, *_plain_files(grade)]
        names += own
        if before.get(page) != now[page] or not all((folder.path / one).exists() for one in own):
            wanted.append((grade, neighbours))

    # If this run is killed, no page counts as made: it may hold what the next run does not give.
    store.save_fact("staff pages made from", {})
    with folder.replacing("staff files", names), progress("Writing pages") as tick:
        pages = StaffPages(course, store).pages(wanted, jobs)
        for done, ((grade, _), page) in enumerate(zip(wanted, pages, strict=True)):
            tick(done / len(wanted))
            folder.write_page(grade.staff_page, _encoded(page))
            for name, key in _plain_files(grade).items():
                folder.write(name, _encoded(store.text(key)), sync=False)
    store.save_fact("staff pages made from", now)


def _plain_files(grade: Grade) -> dict[str, str]:
    """The key of each text, by its path. No path holds a file name that a student chose."""
    work, student = grade.work, grade.student
    if isinstance(work, NoChoice):
        return {}
    home = f"{layout.FILES}/{layout.file_name(student.name, student.key)}"
    files = {f"{home}/{grade.course.rubric.homework.file}": work.source_key}
    if work.readme_key:
        suffix = "md" if work.readme_path.lower().endswith(".md") else "txt"
        files[f"{home}/README.{suffix}"] = work.readme_key
    return files


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


def _program_digest() -> str:
    hashed = hashlib.sha256()
    for part in PAGE_MAKERS:
        for path in sorted((ROOT / "grader" / part).rglob("*.*")):
            if path.suffix in (".py", ".html", ".css", ".js"):
                hashed.update(path.read_bytes())
    return hashed.hexdigest()
