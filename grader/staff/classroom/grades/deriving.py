"""From the stored class and the sheets of marks to each student's grade."""

from __future__ import annotations

from collections.abc import Mapping

from grader.intake.choice import NoChoice
from grader.staff.classroom.grades.grade import Course, Grade, result_of
from grader.staff.classroom.marks.folder import MarksFolder
from grader.staff.classroom.marks.merging import Seen, first_seen, merge
from grader.staff.classroom.store.database import Store
from grader.staff.classroom.store.graded_class import GradedStudent
from grader.staff.classroom.store.records import Work

SeenByStudent = dict[str, dict[str, Seen]]


class Deriver:
    """It runs no student code."""

    def __init__(self, course: Course, marks: MarksFolder, store: Store) -> None:
        self.course, self.marks, self.store = course, marks, store
        self._seen = store.fact("marks seen", SeenByStudent, {})

    def grade(self, graded: GradedStudent) -> Grade:
        """From the stored report, the rubric's present weights and the marks as they are now."""
        student, work, result = graded.student, graded.work, None
        if not isinstance(work, NoChoice) and self.store.has_report(work.report_key):
            report = self.store.report(work.report_key)
            result = result_of(report.with_points(self.course.rubric.points))
        code = "" if isinstance(work, NoChoice) else work.version
        marks = merge(self.marks.rows_for(student.name), code, self._seen.get(student.key, {}))
        return Grade(
            course=self.course,
            student=student,
            work=work,
            result=result,
            fault=graded.fault,
            adjustments=(*graded.adjustments, *marks.adjustments),
            timing=graded.timing,
            marks=marks,
            matches=graded.matches,
        )


def note_new_marks(marks: MarksFolder, works: Mapping[str, Work], store: Store) -> None:
    """Remember on which work each mark was typed, so that a later change of the work shows."""
    seen = store.fact("marks seen", SeenByStudent, {})
    for student in marks.roster.students:
        rows = marks.rows_for(student.name)
        if rows and student.key in works:
            code = works[student.key].version
            seen[student.key] = first_seen(rows, code, seen.get(student.key, {}))
    store.save_fact("marks seen", seen)
