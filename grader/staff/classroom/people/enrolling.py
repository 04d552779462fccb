"""Making the class: each student once, from the download and the gradebook."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from grader.common.spelling import folded, same_name
from grader.intake.choice import Note
from grader.intake.entries import plain_name
from grader.staff.classroom.download.submission import Submission
from grader.staff.classroom.people.directory import Directory
from grader.staff.classroom.people.student import Roster, Student
from grader.staff.classroom.people.teams import (
    MAY_BE_A_TEAM,
    TeamList,
    join_listed_teams,
    join_worksheet_teams,
)
from grader.staff.platforms.gradebook import Gradebook, GradebookRow
from grader.staff.platforms.labels import Owner


def enrol(
    submissions: Sequence[Submission], book: Gradebook | None, teams: TeamList | None = None
) -> Roster:
    """In order of name, with those whom only the gradebook or the list of teams has."""
    rows = _match_rows(submissions, book, teams) if book else {}
    students = [_with_submission(one, rows.get(one.owner)) for one in submissions]
    if book:
        taken = {row.id for row in rows.values()}
        students += [_without_submission(row) for row in book.rows if row.id not in taken]
        students = join_worksheet_teams(students)
    students = _named_apart(students)
    if teams:
        students = join_listed_teams(students, teams, may_add=book is None)
        students.sort(key=lambda student: folded(student.name))
    return Roster(students)


def _aliases(row: GradebookRow) -> tuple[str, ...]:
    mailboxes = [alias.partition("@")[0] for alias in row.aliases if "@" in alias]
    return (row.id, row.name, *row.aliases, *mailboxes)


def _own_aliases(submission: Submission) -> list[str]:
    """The likeliest to be unique first."""
    owner = submission.owner
    emails = [label.email for label in submission.labels if label.email]
    return [*emails, owner.id, owner.name]


def _bears_name_of(owner: Owner, row: GradebookRow) -> bool:
    """Moodle may put a group's name and a hyphen first, or hide the name."""
    parts = owner.name.split("-")
    endings = ["-".join(parts[start:]) for start in range(len(parts))]
    names = [name for name in (row.name, row.stand_in_name) if name]
    return any(same_name(ending, name) for ending in endings for name in names)


def _match_rows(
    submissions: Sequence[Submission], book: Gradebook, teams: TeamList | None
) -> dict[Owner, GradebookRow]:
    """Each owner's row, where there is exactly one and nobody else has a claim on it."""
    by_id = {row.id: row for row in book.rows}
    people = Directory({row.id: _aliases(row) for row in book.rows})
    groups = {group for row in book.rows for group in row.groups}
    team_names = Directory({name: [name] for name in groups | set(teams.names if teams else ())})

    def is_somebody_else(owner: Owner) -> bool:
        """Moodle gives a team's folder the team's id, which may be an outsider's too."""
        if owner.platform != "Moodle" or _bears_name_of(owner, by_id[owner.id]):
            return False
        return book.has_teams or bool(team_names.find(owner.name) or people.find(owner.name))

    def candidates(submission: Submission) -> list[str]:
        owner = submission.owner
        if owner.platform == book.platform:
            return [owner.id] if owner.id in by_id and not is_somebody_else(owner) else []
        # Another platform's id means nothing here, but Gradescope's is the university's own.
        for alias in _own_aliases(submission):
            found = people.find(alias)
            if alias == owner.id:
                own = owner.platform == "Gradescope"
                found = [id for id in found if own and alias in by_id[id].aliases]
            if found:
                return found
        return []

    matched = {}
    for submission in submissions:
        ids = candidates(submission)
        if len(ids) == 1:
            matched[submission.owner] = by_id[ids[0]]
    claims = Counter(row.id for row in matched.values())
    return {owner: row for owner, row in matched.items() if claims[row.id] == 1}


def _with_submission(submission: Submission, row: GradebookRow | None) -> Student:
    owner = submission.owner
    # Canvas runs the words of a name together.
    name = row.name if row and owner.platform == "Canvas" else owner.name
    id = owner.id or (row.id if row else "")
    aliases = (*_own_aliases(submission), *(_aliases(row) if row else ()))
    notes = []
    if row and owner.id == row.id and not _bears_name_of(owner, row):
        if owner.platform == "Moodle":
            notes.append(
                Note("another name in the gradebook", f"{row.name}. Is it the right sheet?")
            )
        elif owner.platform == "Canvas":
            notes.append(Note(MAY_BE_A_TEAM, owner.name))
    return Student(
        key=f"{owner.name}/{owner.id}/{owner.platform or ''}",
        name=_shown(name, id),
        id=id,
        aliases=aliases,
        submission=submission,
        row=row,
        team=submission.labels[0].team if submission.labels else "",
        notes=tuple(notes),
    )


def _without_submission(row: GradebookRow) -> Student:
    key = f"{row.name}/{row.id}/gradebook"
    return Student(key, _shown(row.name, row.id), row.id, _aliases(row), None, row)


def _shown(name: str, id: str) -> str:
    return " ".join(plain_name(name).split()) or id or "(no name)"


def _named_apart(students: list[Student]) -> list[Student]:
    """Namesakes get their ids added, or else a number."""
    namesakes = Counter(student.name for student in students)
    seen: Counter[str] = Counter()
    named = []
    for student in sorted(students, key=lambda one: (folded(one.name), one.key)):
        name = student.name
        if namesakes[name] > 1 and student.id:
            name = f"{name} ({student.id})"
        seen[name] += 1
        if seen[name] > 1:
            name = f"{name} #{seen[name]}"
        named.append(student._replace(name=name, aliases=(name, *student.aliases)))
    return named
