"""Reading a Moodle grading worksheet or a Canvas gradebook export, in any language."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.common.sheets import (
    NO_LINE,
    Line,
    Sheet,
    quoted,
    read_number,
    read_sheet,
    title_of,
)
from grader.common.spelling import folded

EXPECTED = (
    "Give Moodle's grading worksheet, whose first column holds \"Participant 123\", or Canvas's "
    'gradebook export, with the columns "ID" and "Title (123)".'
)
PARTICIPANT = re.compile(r"[^\W\d_][^\d,;\t|]*(\d+)")
ASSIGNMENT = re.compile(r"(.*)[(\uff08](\d+)[)\uff09]", re.S)


class Seat(NamedTuple):
    """One student's row."""

    line: Line
    id: str
    name: str
    aliases: tuple[str, ...]  # e-mail address, login and other ids


class Gradebook(NamedTuple):
    platform: str
    sheet: Sheet
    seats: tuple[Seat, ...]
    column: int  # of the grade
    maximum: str  # as written, since it also shows the decimal mark; may be empty in Canvas
    submitted: int | None = None  # the column of submission times


def read_gradebook(path: Path, column: str = "") -> Gradebook:
    """`column` is the title of the column to fill, where the file does not make it plain."""
    sheet = read_sheet(path, lambda a, b: _is_canvas(a) or _is_moodle(a, b), EXPECTED)
    book = (_canvas if _is_canvas(sheet.header) else _moodle)(sheet, column)
    counts = Counter(seat.id for seat in book.seats)
    if twice := [seat for seat in book.seats if counts[seat.id] > 1]:
        raise sheet.refusal(twice[-1].line, f"the id {twice[-1].id} is on two rows. Remove one")
    return book


def _is_canvas(line: Line) -> bool:
    return "id" in map(title_of, line.cells[1:]) and any(map(ASSIGNMENT.fullmatch, line.cells))


def _is_moodle(line: Line, below: Line) -> bool:
    if {"identifier", "grade"} <= set(map(title_of, line.cells)):
        return True
    first, under = (next(filter(None, one.cells), "") for one in (line, below))
    wide = sum(map(bool, line.cells)) >= 4
    return wide and not PARTICIPANT.fullmatch(first) and bool(PARTICIPANT.fullmatch(under))


def _require(sheet: Sheet, ids: dict[Line, str]) -> None:
    if not ids:
        raise Refusal(f"{sheet.name} lists no students. {EXPECTED}")


def _aliases(line: Line, columns: range) -> tuple[str, ...]:
    return tuple(filter(None, map(line.cell, columns)))


def _named(sheet: Sheet, wanted: str, columns: list[int]) -> int:
    """The column with this header, or in Canvas this title or this number."""

    def names(at: int) -> list[str]:
        match = ASSIGNMENT.fullmatch(sheet.header.cells[at])
        return [folded(one) for one in (sheet.header.cells[at], *(match.groups() if match else ()))]

    found = [at for at in columns if not wanted or folded(wanted) in names(at)]
    if len(found) == 1:
        return found[0]
    cause = f"{len(found)} columns match {quoted(wanted)}" if wanted else "it has several grades"
    choices = ", ".join(quoted(sheet.header.cells[at]) for at in found or columns)
    raise Refusal(f"{sheet.name}: {cause}. Give --column with one of: {choices}.")


def _canvas(sheet: Sheet, wanted: str) -> Gradebook:
    titles = sheet.header.cells
    id_column = sheet.column("id") or 0
    assignments = [at for at, title in enumerate(titles) if ASSIGNMENT.fullmatch(title)]
    grade = _named(sheet, wanted, assignments)
    numbers = {line: read_number(line.cell(id_column)) for line in sheet.lines}
    ids = {line: f"{number:.0f}" for line, number in numbers.items() if number}
    _require(sheet, ids)
    # "Points Possible" is translated, and is then the labelled row just above the students.
    others = [line for line in sheet.lines if not line.cell(id_column)]
    named = [line for line in others if "points possible" in map(title_of, line.cells)]
    first = min(ids)
    above = [line for line in others if line < first and any(line.cells[:id_column])]
    points = next(iter(named or above[::-1]), NO_LINE)
    maximum = points.cell(grade)
    if maximum and read_number(maximum) is None:
        raise sheet.refusal(points, f"the points possible are {quoted(maximum)}. Give a number")
    logins = range(id_column + 1, assignments[0])
    seats = (
        Seat(line, id, ", ".join(_aliases(line, range(id_column))), _aliases(line, logins))
        for line, id in ids.items()
    )
    return Gradebook("Canvas", sheet, tuple(seats), grade, maximum)


def _moodle(sheet: Sheet, wanted: str) -> Gradebook:
    """English titles are found by name; others by the order in which Moodle writes them."""
    used = [at for at, title in enumerate(sheet.header.cells) if title]
    identifier = sheet.column("identifier") or used[0]
    matches = {line: PARTICIPANT.fullmatch(line.cell(identifier)) for line in sheet.lines}
    ids = {line: str(int(match[1][:20])) for line, match in matches.items() if match}
    _require(sheet, ids)
    # "Last modified (submission)", then "Last modified (grade)".
    dated = [at for at in used if re.search(r"\(.+\)$", folded(sheet.header.cells[at]))][-2:]
    maximum = sheet.column("maximum grade")
    if maximum is None:
        maximum = _constant_column(list(ids), [at for at in used if not dated or at < dated[0]])
    if maximum is None or maximum <= used[1]:
        raise Refusal(
            f"{sheet.name} has no column with the maximum grade. Download the worksheet again; if "
            "the assignment is graded on a scale, first set it to points."
        )
    grade = _named(sheet, wanted, used) if wanted else sheet.column("grade")
    if grade is None:
        grade = used[used.index(maximum) - 1]
    top = next(iter(ids)).cell(maximum)
    for line in ids:
        if not read_number(top) or read_number(line.cell(maximum)) != read_number(top):
            cause = f"the maximum grade is {quoted(line.cell(maximum))}"
            raise sheet.refusal(line, f"{cause}. Every row needs the same number")
        if line.cell(grade) not in ("", "-") and read_number(line.cell(grade)) is None:
            cause = f"{quoted(line.cell(grade))} under {quoted(sheet.header.cells[grade])}"
            raise sheet.refusal(line, f"{cause} is no grade. Clear it, or give --column")
    name = sheet.column("full name")
    if name is None and sheet.column("identifier") is None and used.index(grade) > 2:
        name = used[1]
    submitted = sheet.column("last modified submission")
    if submitted is None and len(dated) == 2:
        submitted = dated[0]
    seats = (
        Seat(line, id, line.cell(name) or line.cell(identifier), _aliases(line, range(grade)))
        for line, id in ids.items()
    )
    return Gradebook("Moodle", sheet, tuple(seats), grade, top, submitted)


def _constant_column(lines: list[Line], columns: list[int]) -> int | None:
    """The last column that has one positive number in every row."""
    for at in reversed(columns):
        numbers = {read_number(line.cell(at)) or 0 for line in lines}
        if len(numbers) == 1 and min(numbers) > 0:
            return at
    return None
