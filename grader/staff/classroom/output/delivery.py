"""Writing each student's page, and the zip that takes the pages back to the platform."""

from __future__ import annotations

import hashlib
import zipfile
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from grader.engine.results import Report
from grader.staff.classroom.grades.grade import Course, Grade
from grader.staff.classroom.output.addresses import (
    Destination,
    already_uploaded,
    by_address,
    destination_of,
)
from grader.staff.classroom.output.folder import Folder
from grader.staff.classroom.pages.feedback import (
    Feedback,
    feedback_for,
    shown_report,
    team_feedback,
)
from grader.staff.classroom.pages.rendering import PageWriter, as_plain_text
from grader.staff.classroom.store import layout
from grader.staff.classroom.store.database import Store
from grader.staff.platforms.canvas import upload as canvas


class Delivery(NamedTuple):
    """What went into the zip."""

    destination: Destination
    digests: dict[str, str]  # of each student's feedback, by their key
    sent: int  # files in the zip
    left_out: int  # files that the platform has already
    unreachable: list[Grade]  # students who handed in, but whom the zip cannot reach


class _Letter(NamedTuple):
    feedback: Feedback
    report: Report | None
    page: bytes


def write_feedback(
    course: Course, grades: Sequence[Grade], folder: Folder, store: Store
) -> Delivery:
    """One report is in memory at a time."""
    destination = destination_of(grades, course.book)
    addressed = by_address(grades, destination)
    unaddressed = addressed.pop(None, [])
    uploaded = already_uploaded(store.runs(), grades) if destination == "Canvas" else {}
    pages = _Pages(folder, store, PageWriter())
    digests = {}
    sent = 0
    with ExitStack() as stack:
        stack.enter_context(folder.replacing("pages", [grade.page for grade in grades]))
        changed = _open_zip(folder, layout.FEEDBACK_ZIP, stack)
        everything = _open_zip(folder, layout.ALL_FEEDBACK_ZIP, stack) if uploaded else None
        for grade in unaddressed:
            pages.write(grade)
        for address, members in addressed.items():
            assert address
            letter = pages.write_all(members)
            digest = hashlib.sha256(address.encode() + letter.page).hexdigest()
            digests.update({member.student.key: digest for member in members})
            data = letter.page
            if destination == "Canvas":
                text = partial(as_plain_text, letter.feedback, letter.report)
                data = canvas.feedback_file(address, canvas.Message(letter.page, text))
            if any(uploaded.get(member.student.key) != digest for member in members):
                _add(changed, address, data)
                sent += 1
            if everything:
                _add(everything, address, data)
    if not uploaded:
        folder.write(layout.ALL_FEEDBACK_ZIP, None)
    unreachable = [grade for grade in unaddressed if grade.status != "no submission"]
    return Delivery(destination, digests, sent, len(addressed) - sent, unreachable)


class _Pages(NamedTuple):
    folder: Folder
    store: Store
    writer: PageWriter

    def write(self, grade: Grade) -> _Letter:
        """The student's own page."""
        feedback, report = feedback_for(grade, self.store), shown_report(grade, self.store)
        page = self.writer.page(feedback, report)
        self.folder.write_page(grade.page, page)
        return _Letter(feedback, report, page)

    def write_all(self, members: Sequence[Grade]) -> _Letter:
        """Each member's own page. Gives the one that they all get from the platform."""
        letters = [self.write(member) for member in members]
        if len(letters) == 1:
            return letters[0]
        feedback = team_feedback([letter.feedback for letter in letters], members[0].student.team)
        return _Letter(feedback, letters[0].report, self.writer.page(feedback, letters[0].report))


def _open_zip(folder: Folder, name: str, stack: ExitStack) -> zipfile.ZipFile:
    return stack.enter_context(zipfile.ZipFile(stack.enter_context(folder.writing(name)), "w"))


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o644 << 16
    archive.writestr(info, data, zipfile.ZIP_DEFLATED, compresslevel=1)
