"""One student, and the class in which a sheet's rows find them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from grader.common.sheets import STUDENT, Line, Sheet, quoted
from grader.intake.choice import Note
from grader.staff.classroom.download.submission import Submission
from grader.staff.classroom.people.directory import Directory
from grader.staff.platforms.gradebook import GradebookRow

STUDENT_COLUMNS = (*STUDENT, "canvas user id", "login id")


class Student(NamedTuple):
    """A person with a submission, a row in the gradebook, or both."""

    key: str  # the same in every run
    name: str  # unique in the class: two students with one name have their ids added
    id: str
    aliases: tuple[str, ...]
    submission: Submission | None
    row: GradebookRow | None
    team: str = ""
    handed_in_by: Literal["self", "teammate", "team"] = "self"  # whose name the submission bears
    notes: tuple[Note, ...] = ()  # for the staff, on how the student was matched


class Roster:
    """The class. It gives students by their unique names."""

    def __init__(self, students: Sequence[Student]) -> None:
        self.students = students
        self._people = Directory({student.name: student.aliases for student in students})
        self._members: dict[str, list[str]] = defaultdict(list)
        for student in students:
            if student.team:
                self._members[student.team].append(student.name)
        self._teams = Directory({team: [team] for team in self._members})

    def find(self, text: str) -> list[list[str]]:
        """Each thing that the text may mean: one student, or all the members of a team."""
        people = self._people.find(text)
        teams = self._teams.find(text)
        # The id 2 is a student's, even where a team is called 2.
        if teams and not (people and text.isdecimal()):
            return [self._members[team] for team in teams]
        return [[name] for name in people]

    def meant_by(self, sheet: Sheet, line: Line) -> list[str]:
        """Whom a row of the TA's means, going by all its columns that can name a student."""
        matches = []
        for cell in _naming_cells(sheet, line):
            if found := self.find(cell):
                matches.append(set(map(tuple, found)))
        if not matches:
            return []
        agreed = set.intersection(*matches)
        if len(agreed) != 1:
            choices = sorted(" with ".join(names) for names in agreed or set.union(*matches))
            cause = f"{named_in(sheet, line)} could be {' or '.join(choices[:5])}"
            raise sheet.refusal(line, f"{cause}. Write one of these")
        return list(agreed.pop())


def _naming_cells(sheet: Sheet, line: Line) -> list[str]:
    cells = [line.cell(sheet.column(title)) for title in STUDENT_COLUMNS]
    return [cell for cell in cells if cell]


def named_in(sheet: Sheet, line: Line) -> str:
    """The row's name for its student, as a message shows it."""
    return quoted(" ".join(_naming_cells(sheet, line)))


def first_name_in(sheet: Sheet, line: Line) -> str:
    """The first of the row's names for its student. Empty if it has none."""
    return "".join(_naming_cells(sheet, line)[:1])
