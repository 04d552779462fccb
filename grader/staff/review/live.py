"""The class while it is being marked. Other TAs, spreadsheets and `class` may change its folder."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from pathlib import Path

from grader.common.errors import Refusal
from grader.staff.classroom.grades.deriving import Deriver
from grader.staff.classroom.grades.grade import Grade, course_of
from grader.staff.classroom.grades.notes import by_topic
from grader.staff.classroom.grades.outcome import Outcome
from grader.staff.classroom.marks.folder import MarksFolder, stamp_of
from grader.staff.classroom.output.results import write_results
from grader.staff.classroom.pages.staff import StaffPages
from grader.staff.classroom.people.student import Roster
from grader.staff.classroom.store import layout
from grader.staff.classroom.store.database import open_store
from grader.staff.classroom.store.graded_class import load_class
from grader.staff.processes import cores
from grader.staff.review.share import Share, authors_of, deal

WAIT_SECONDS = 5  # another TA's `review` holds the folder only for a moment
MAX_COMMENTS = 200


class LiveClass:
    """It works from a copy of the store, so it locks the folder only to start and to write."""

    def __init__(self, out: Path, share: Share, wait: float = WAIT_SECONDS) -> None:
        self.out, self.share = out, share
        self._stamp = stamp_of(out / layout.STATE)
        with open_store(out, wait) as store:
            self.graded = load_class(store, out)
            self.store = store.copy_in_memory()
        rubric = self.graded.terms.as_rubric()
        self.course = course_of(rubric, self.graded.book)
        self.marks = MarksFolder(out, Roster([one.student for one in self.graded.students]), rubric)
        self.pages = StaffPages(self.course, self.store)
        self._deriver = Deriver(self.course, self.marks, self.store)

        self.grades = [self._deriver.grade(student) for student in self.graded.students]
        self._by_name = {one.student.name: place for place, one in enumerate(self.grades)}
        self.by_file_name = {Path(one.page).name: place for place, one in enumerate(self.grades)}
        self.authors = authors_of(self.grades)
        self.in_share = deal(self.grades, self.store.arrivals(), share)
        self.to_mark: set[str] = set()  # of this share
        self._comments: Counter[str] = Counter()
        for grade in self.grades:
            self._count(grade)
        self.comments = self._commonest_comments()

    def up_to_date(self) -> LiveClass:
        """Itself, with the marks as they are now, or a new one if `class` has run since."""
        live = self
        with suppress(Refusal, OSError):  # while `class` runs, marking goes on as before
            if stamp_of(self.out / layout.STATE) != self._stamp:
                live = LiveClass(self.out, self.share, wait=0)
                self.store.close()
        live.read_marks()
        return live

    def read_marks(self) -> None:
        """Work out again the grades of those whose rows have changed."""
        changed = self.marks.refresh()
        for name in changed:
            place = self._by_name[name]
            self._comments.subtract(row.comment for row in self.grades[place].marks.rows)
            self.grades[place] = self._deriver.grade(self.graded.students[place])
            self._count(self.grades[place])
        if changed:
            self.comments = self._commonest_comments()

    def _count(self, grade: Grade) -> None:
        name = grade.student.name
        self.to_mark.discard(name)
        if grade.needs_marking and name in self.in_share:
            self.to_mark.add(name)
        self._comments.update(row.comment for row in grade.marks.rows)

    def _commonest_comments(self) -> list[str]:
        return [text for text, uses in self._comments.most_common(MAX_COMMENTS) if text and uses]

    def next_to_mark(self, after: int) -> Grade | None:
        """In this share, going round. With no group to mark, simply its next student."""
        wanted, places = self.in_share, range(after + 1, len(self.grades))
        if self.course.rubric.manual:
            wanted, places = self.to_mark, range(after + 1, after + 1 + len(self.grades))
        for place in places:
            grade = self.grades[place % len(self.grades)]
            if grade.student.name in wanted:
                return grade
        return None

    def outcome(self) -> Outcome:
        """The class as it stands now, for the summary."""
        return Outcome(
            course=self.course,
            seed=self.graded.seed,
            grades=self.grades,
            topics=by_topic(self.grades),
            notices=[*self.graded.notices, *self.marks.notices],
            changes=None,
            upload_steps=(),
        )

    def write_results(self) -> Outcome:
        """Write the grades, the gradebook and the feedback, as a run of `class` would."""
        with open_store(self.out, WAIT_SECONDS) as store:
            graded = load_class(store, self.out)  # it may be newer than the copy
            roster = Roster([one.student for one in graded.students])
            marks = MarksFolder(self.out, roster, graded.terms.as_rubric())
            return write_results(self.out, store, graded, marks, cores())
