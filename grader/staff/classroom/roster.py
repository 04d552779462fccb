"""The class: each student once, from the download and the gradebook, and who a name means."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from grader.common.sheets import STUDENT, Line, Sheet, quoted
from grader.common.spelling import folded, spellings
from grader.intake.entries import plain_name
from grader.staff.classroom.download import Submission
from grader.staff.classroom.gradebook import Gradebook, Seat
from grader.staff.classroom.names import Owner

T = TypeVar("T")


class Student(NamedTuple):
    key: str  # the same in every run
    name: str  # unique in the class: two students with one name have their ids added
    id: str
    aliases: tuple[str, ...]
    submission: Submission | None
    seat: Seat | None


class Directory(Generic[T]):
    """Finds people by any of their names: as written if that fits anybody, else loosely."""

    def __init__(self, names: Mapping[T, Iterable[str]]) -> None:
        self._index: dict[tuple[int, str], list[T]] = defaultdict(list)
        for person, texts in names.items():
            keys = {
                (rank, key)
                for text in filter(None, texts)
                for rank, forms in enumerate(self._forms(text))
                for key in forms
            }
            for key in keys:
                self._index[key].append(person)

    @staticmethod
    def _forms(text: str) -> list[set[str]]:
        # A spreadsheet may have turned the id 0123 into 123 or 123.0.
        number = re.sub(r"^0*(\d+?)([.,]0+)?$", r"\1", folded(text).lstrip("'"))
        return [{text}, {number}, spellings(text)]

    def find(self, text: str) -> list[T]:
        for rank, forms in enumerate(self._forms(text)):
            found = [one for key in sorted(forms) for one in self._index.get((rank, key), [])]
            if found:
                return list(dict.fromkeys(found))
        return []


def _aliases(seat: Seat) -> tuple[str, ...]:
    mailboxes = (alias.partition("@")[0] for alias in seat.aliases if "@" in alias)
    return (seat.id, seat.name, *seat.aliases, *mailboxes)


def _seats(owners: Sequence[Owner], book: Gradebook) -> dict[Owner, Seat]:
    """Each student's row, where there is exactly one and nobody else has a claim on it."""
    by_id = {seat.id: seat for seat in book.seats}
    by_name = Directory({seat.id: _aliases(seat) for seat in book.seats})

    def candidates(owner: Owner) -> list[Seat]:
        namesakes = by_name.find(owner.name)
        if owner.platform != book.platform:
            return [by_id[id] for id in namesakes]
        # Moodle names a team's folder with the team's id, which may be an outsider's too.
        outsider = book.platform == "Moodle" and namesakes and owner.id not in namesakes
        return [by_id[owner.id]] if owner.id in by_id and not outsider else []

    found = {owner: seats[0] for owner in owners if len(seats := candidates(owner)) == 1}
    claims = Counter(seat.id for seat in found.values())
    return {owner: seat for owner, seat in found.items() if claims[seat.id] == 1}


def enrol(submissions: Sequence[Submission], book: Gradebook | None) -> list[Student]:
    """In order of name, with those whom only the gradebook lists."""
    seats = _seats([one.owner for one in submissions], book) if book else {}
    students = [_student(one.owner, one, seats.get(one.owner)) for one in submissions]
    if book:
        taken = {seat.id for seat in seats.values()}
        absent = (seat for seat in book.seats if seat.id not in taken)
        students += [_student(Owner(s.name, s.id, "gradebook"), None, s) for s in absent]
    students.sort(key=lambda one: (folded(one.name), one.key))
    namesakes = Counter(one.name for one in students)
    seen: Counter[str] = Counter()

    def named(one: Student) -> Student:
        name = f"{one.name} ({one.id})" if namesakes[one.name] > 1 and one.id else one.name
        seen[name] += 1
        name += f" #{seen[name]}" if seen[name] > 1 else ""
        return one._replace(name=name, aliases=(name, *one.aliases))

    return list(map(named, students))


def _student(owner: Owner, submission: Submission | None, seat: Seat | None) -> Student:
    # Canvas runs the words of a name together.
    name = seat.name if seat and owner.platform == "Canvas" else owner.name
    id = owner.id or (seat.id if seat else "")
    aliases = (owner.name, owner.id, *(_aliases(seat) if seat else ()))
    label = " ".join(plain_name(name).split()) or id or "(no name)"
    return Student("/".join(owner), label, id, aliases, submission, seat)


def directory(students: Iterable[Student]) -> Directory[str]:
    """Gives a student's unique name."""
    return Directory({student.name: student.aliases for student in students})


def who(sheet: Sheet, line: Line, people: Directory[str]) -> str | None:
    """The student whom a row of the TA's means, going by all its columns that can name one."""
    cells = [cell for title in STUDENT if (cell := line.cell(sheet.column(title)))]
    matches = [set(found) for cell in cells if (found := people.find(cell))]
    if not matches:
        return None
    agreed = set.intersection(*matches)
    if len(agreed) != 1:
        names = " or ".join(sorted(agreed or set.union(*matches))[:5])
        raise sheet.refusal(line, f"{named_in(sheet, line)} could be {names}. Write one of these")
    return agreed.pop()


def named_in(sheet: Sheet, line: Line) -> str:
    return quoted(" ".join(filter(None, (line.cell(sheet.column(title)) for title in STUDENT))))
