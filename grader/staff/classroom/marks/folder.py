"""All the sheets in a class folder's marks/."""

from __future__ import annotations

from pathlib import Path

from grader.engine.rubric import Rubric
from grader.staff.classroom.marks.sheet import MarksSheet, Row, read_marks_sheet
from grader.staff.classroom.people.student import Roster
from grader.staff.classroom.store import layout

Stamp = tuple[int, ...]


def stamp_of(path: Path) -> Stamp:
    """It differs once the file is written again."""
    status = path.stat()
    return status.st_mtime_ns, status.st_size, status.st_ino


class MarksFolder:
    """People change the sheets at any time, so `refresh` reads again those that have changed."""

    def __init__(self, out: Path, roster: Roster, rubric: Rubric) -> None:
        self.path, self.roster, self.rubric = out / layout.MARKS, roster, rubric
        self.sheets: dict[Path, MarksSheet] = {}
        self._stamps: dict[Path, Stamp] = {}
        self._unread: list[Path] = []
        self.refresh()

    def refresh(self) -> set[str]:
        """Gives the students whose rows have changed. After a refusal, all is as it was."""
        # Spreadsheets keep their lock files under such names.
        paths = sorted(self.path.glob("[!.~]*"))
        stamps = {path: stamp_of(path) for path in paths if path.suffix.lower() == ".csv"}
        sheets, changed = {}, set()
        for path, stamp in stamps.items():
            if stamp == self._stamps.get(path):
                sheets[path] = self.sheets[path]
            else:
                sheets[path] = read_marks_sheet(path, self.roster, self.rubric)
        for path in {*sheets, *self.sheets}:
            if stamps.get(path) != self._stamps.get(path):
                old = self.sheets[path].rows if path in self.sheets else {}
                new = sheets[path].rows if path in sheets else {}
                changed |= {name for name in {*old, *new} if old.get(name) != new.get(name)}
        self.sheets, self._stamps = sheets, stamps
        self._unread = [path for path in paths if path not in stamps]
        return changed

    def rows_for(self, student: str) -> tuple[Row, ...]:
        """From every sheet."""
        return tuple(row for sheet in self.sheets.values() for row in sheet.rows.get(student, ()))

    @property
    def notices(self) -> list[str]:
        """Of rows and files that are not used."""
        notices = [notice for sheet in self.sheets.values() for notice in sheet.notices]
        for path in self._unread:
            notices.append(f'{path} is not read. Save its marks in {self.path} as "CSV UTF-8".')
        return notices
