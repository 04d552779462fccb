"""Giving each member of a team the team's submission."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from grader.common.sheets import Line, Sheet, has_columns, read_sheet
from grader.common.spelling import folded
from grader.intake.choice import Note
from grader.intake.entries import plain_name
from grader.staff.classroom.people.directory import Directory
from grader.staff.classroom.people.student import (
    STUDENT_COLUMNS,
    Roster,
    Student,
    first_name_in,
    named_in,
)

TEAM = ("team", "group", "team name", "group name")
MAY_BE_A_TEAM = "handed in under another name; if it is a team's, give --teams"


class TeamList(NamedTuple):
    """The TA's sheet of students and their teams."""

    sheet: Sheet
    teams: dict[Line, str]  # for each row that names a team, in one spelling

    @property
    def names(self) -> set[str]:
        """Every team."""
        return set(self.teams.values())


def read_teams(path: Path) -> TeamList:
    """A row with no team is passed over."""
    expected = "It needs the columns student and team."
    sheet = read_sheet(path, has_columns(STUDENT_COLUMNS, TEAM), expected)
    column = sheet.column(*TEAM)
    first_spelling: dict[str, str] = {}
    teams = {}
    for line in sheet.lines:
        if team := plain_name(line.cell(column)):
            teams[line] = first_spelling.setdefault(folded(team), team)
    return TeamList(sheet, teams)


def join_worksheet_teams(students: list[Student]) -> list[Student]:
    """Moodle's download has a team's work once, under the name in the worksheet's Group column."""
    absent = {one.key: one.row.groups for one in students if one.row and not one.submission}
    members = Directory(absent)
    by_key = {student.key: student for student in students}
    for holder in students:
        submission = holder.submission
        if holder.row or not submission or submission.owner.platform != "Moodle":
            continue
        keys = members.find(submission.owner.name)
        for key in keys:
            member = by_key[key]
            by_key[key] = member._replace(
                submission=submission, team=holder.name, handed_in_by="team"
            )
        if keys:
            del by_key[holder.key]
    return list(by_key.values())


def join_listed_teams(students: list[Student], teams: TeamList, may_add: bool) -> list[Student]:
    """The team's work is that which bears its name, or else that of its one member with any.

    `may_add` lets the list bring in students, as it must where there is no gradebook.
    """
    members = _members(students, teams, may_add)
    listed = {member.key for team in members.values() for member in team}
    holders = Directory(
        {one.key: [one.submission.owner.name] for one in students if one.submission}
    )
    by_key = {student.key: student for student in students}
    everyone = dict(by_key)
    for team, own in members.items():
        named = [by_key[key] for key in holders.find(team)]
        for holder in named:
            if holder.key not in listed and holder.row:
                own.append(holder)  # Canvas gives a team's work one member's id
            elif holder.key not in listed:
                everyone.pop(holder.key, None)  # it was never a person
        for member in own:
            everyone[member.key] = _joined(member, team, named or own, bool(named))
    return list(everyone.values())


def _members(students: list[Student], teams: TeamList, may_add: bool) -> dict[str, list[Student]]:
    # Without teams, so that a row can mean only one student.
    roster = Roster([student._replace(team="") for student in students])
    by_name = {student.name: student for student in students}
    team_of: dict[str, str] = {}
    for line, team in teams.teams.items():
        names = roster.meant_by(teams.sheet, line)
        name = names[0] if names else plain_name(first_name_in(teams.sheet, line))
        if not names and not (may_add and name):
            cause = f"no student is called {named_in(teams.sheet, line)}"
            raise teams.sheet.refusal(line, f"{cause}. Use a name or an id from the gradebook")
        by_name.setdefault(name, Student(f"{name}//teams", name, "", (name,), None, None))
        if team_of.setdefault(name, team) != team:
            raise teams.sheet.refusal(line, f"{name} is in {team_of[name]} too. Keep one team")
    members = defaultdict(list)
    for name, team in team_of.items():
        members[team].append(by_name[name])
    return members


def _joined(member: Student, team: str, holders: list[Student], is_named: bool) -> Student:
    holders = [holder for holder in holders if holder.submission]
    notes = [note for note in member.notes if note.topic != MAY_BE_A_TEAM]
    rivals = [holder.name for holder in holders if holder.submission is not member.submission]
    if len(holders) == 1 and not (member.submission and rivals):
        member = member._replace(submission=holders[0].submission)
        if is_named:
            member = member._replace(handed_in_by="team")
        elif rivals:
            member = member._replace(handed_in_by="teammate")
    elif rivals:
        detail = f"See {', '.join(rivals)}. Each is graded alone, unless an adjustment says more."
        notes.append(Note("the team handed in more than once", detail))
    return member._replace(team=team, notes=tuple(notes))
