"""Writing all that is derived from the grades. It runs no student code."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from grader.common.files import write_atomically
from grader.common.sheets import quoted
from grader.common.text import plural
from grader.staff.classroom.grades.changes import Change, changes_between, record_run
from grader.staff.classroom.grades.deriving import Deriver, note_new_marks
from grader.staff.classroom.grades.grade import Course, Grade, course_of
from grader.staff.classroom.grades.notes import by_topic
from grader.staff.classroom.grades.outcome import Outcome
from grader.staff.classroom.marks.folder import MarksFolder
from grader.staff.classroom.output.delivery import Delivery, write_feedback
from grader.staff.classroom.output.folder import Folder
from grader.staff.classroom.output.staff_files import write_staff_files
from grader.staff.classroom.output.tables import changes_csv, gradebook_csv, grades_csv, similar_csv
from grader.staff.classroom.pages.summary import summary_page
from grader.staff.classroom.store import layout
from grader.staff.classroom.store.database import Store
from grader.staff.classroom.store.graded_class import GradedClass
from grader.staff.platforms.canvas import upload as canvas
from grader.staff.platforms.moodle import upload as moodle


def write_results(
    out: Path, store: Store, graded: GradedClass, marks: MarksFolder, jobs: int
) -> Outcome:
    """Every file of the class folder, with the marks as they are now."""
    marks.refresh()
    note_new_marks(marks, store.works(), store)
    course, seed = course_of(marks.rubric, graded.book), graded.seed
    deriver = Deriver(course, marks, store)
    grades = [deriver.grade(student) for student in graded.students]
    notices = [*graded.notices, *marks.notices]

    folder = Folder(out, store)
    delivery = write_feedback(course, grades, folder, store)
    write_staff_files(course, grades, folder, store, jobs)

    before, now = store.last_run(), record_run(course, seed, grades, delivery.digests)
    changes = changes_between(before, now) if before else None
    _write_tables(folder, course, grades, changes)

    outcome = Outcome(
        course=course,
        seed=seed,
        grades=grades,
        topics=by_topic(grades),
        notices=[*notices, *_on_the_scale(course), *_on_the_zip(delivery), *folder.notices],
        changes=changes,
        upload_steps=_upload_steps(out, course, grades, delivery),
    )
    write_atomically(out / layout.SUMMARY, summary_page(outcome, store))
    # Last, so that a run that is killed leaves its changes for the next one to report.
    if now != before:
        store.save_run(now)
    return outcome


def _write_tables(
    folder: Folder, course: Course, grades: Sequence[Grade], changes: Sequence[Change] | None
) -> None:
    if changes is not None:
        path = folder.path / layout.CHANGES
        had_rows = path.exists() and path.read_bytes() != changes_csv([])
        folder.write(layout.CHANGES, changes_csv(changes), keep_earlier=had_rows)
    folder.write(layout.GRADES, grades_csv(course, grades), keep_earlier=True)
    folder.write(layout.SIMILAR, similar_csv(grades))
    filled = gradebook_csv(course.book, grades) if course.book else None
    folder.write(layout.GRADEBOOK, filled, keep_earlier=bool(changes))


def _on_the_scale(course: Course) -> list[str]:
    book, scale = course.book, course.scale
    if book is None:
        return []
    if book.maximum is None:
        return [f"The gradebook gives no points possible, so scores are out of {scale.out_of:g}."]
    if scale.factor == 1:
        return []
    title = quoted(book.sheet.header.cells[book.grade_column])
    scaled = f"scores out of {scale.full_marks:g} are scaled to it"
    return [f"{title} is out of {scale.out_of:g}, so {scaled}."]


def _on_the_zip(delivery: Delivery) -> list[str]:
    notices = []
    if delivery.unreachable:
        names = "; ".join(grade.student.name for grade in delivery.unreachable)
        notices.append(
            f"{delivery.destination} cannot give these students a file from the zip, so send them "
            f"their pages from {layout.FEEDBACK}/ yourself: {names}."
        )
    if delivery.left_out:
        notices.append(
            f"The gradebook shows an earlier upload, so {layout.FEEDBACK_ZIP} has only the "
            f"{plural(delivery.sent, 'file')} that changed since. If you never uploaded the "
            f"feedback, upload {layout.ALL_FEEDBACK_ZIP} in its place."
        )
    return notices


def _upload_steps(
    out: Path, course: Course, grades: Sequence[Grade], delivery: Delivery
) -> list[str]:
    book = course.book
    gradebook, feedback = out / layout.GRADEBOOK, out / layout.FEEDBACK_ZIP
    steps = []
    if delivery.destination == "Moodle" and not (book and book.platform == "Canvas"):
        steps = moodle.steps(book, gradebook, feedback)
    elif delivery.destination == "Canvas" or book:
        has_files = delivery.destination == "Canvas" and delivery.sent
        steps = canvas.steps(gradebook if book else None, feedback if has_files else None)
    locked = [
        one.student.name for one in grades if one.student.row and one.student.row.closed == "locked"
    ]
    if locked:
        steps.append(
            "Moodle skips these locked rows. To change one, remove its lock or override in the "
            "course's gradebook, download the worksheet again and run this again: "
            f"{'; '.join(locked)}."
        )
    return steps
