"""A made Moodle and a made Canvas, whose importers follow the real ones' rules."""

import csv
import io
import zipfile
from dataclasses import dataclass, field

from tests.staff.classroom.making import zipped

DUE = "Sunday, 14 March 2027, 11:59 PM"
ON_TIME = "Sunday, 14 March 2027, 9:00 AM"


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def rows_of(path):
    """As the platforms read it: commas, and the header first."""
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@dataclass
class Person:
    id: int
    name: str
    files: dict = field(default_factory=dict)
    submitted: str = ON_TIME
    status: str = "Submitted for grading"
    due: str = DUE
    cut_off: str = ""
    group: str = ""
    locked: bool = False
    late: bool = False
    grade: float | None = None
    comment: str = ""
    modified: int = 0  # when Moodle's record of the grade last changed
    feedback: list = field(default_factory=list)  # each file received, with its name


class Moodle:
    def __init__(self, people, maximum=100, teams=None):
        """`teams` gives each team's id and files."""
        self.people = {person.id: person for person in people}
        self.maximum, self.teams, self.clock = maximum, teams or {}, 0

    def download(self):
        owners = [(one.name, one.id, one.files) for one in self.people.values()]
        owners += [(name, id, files) for name, (id, files) in self.teams.items()]
        return zipped(
            {
                f"{name.replace('_', ' ')}_{id}_assignsubmission_file/{file}": content
                for name, id, files in owners
                for file, content in files.items()
            }
        )

    def worksheet(self):
        rows = [
            {
                "Identifier": f"Participant {one.id}",
                "Full name": one.name,
                "Status": one.status,
                "Allow submissions from": "",
                "Due date": one.due,
                "Cut-off date": one.cut_off,
                **({"Group": one.group} if self.teams else {}),
                "Grade": "" if one.grade is None else f"{one.grade:.2f}",
                "Maximum Grade": f"{self.maximum:.2f}",
                "Grade can be changed": "No" if one.locked else "Yes",
                "Last modified (submission)": one.submitted,
                "Last modified (grade)": one.modified or "-",
                "Feedback comments": one.comment,
            }
            for one in self.people.values()
        ]
        return "\ufeff" + as_csv([rows[0].keys(), *(row.values() for row in rows)])

    def _touch(self, person):
        self.clock += 1
        person.modified = self.clock

    def upload_worksheet(self, path, allow_stale=False):
        for row in rows_of(path):
            person = self.people[int(row["Identifier"].split()[1])]
            seen = int(row["Last modified (grade)"].replace("-", "0"))
            if person.locked or (person.modified > seen and not allow_stale):
                continue
            if row["Grade"] and 0 <= float(row["Grade"]) <= self.maximum:
                person.grade = float(row["Grade"])
                self._touch(person)
            person.comment = row["Feedback comments"]

    def upload_feedback(self, path):
        for name, content in members_of(path).items():
            folder, file = name.split("/")
            _, id, kind, plugin, rest = folder.split("_", 4)
            assert (kind, plugin, rest) == ("assignsubmission", "file", "")
            if self.teams:
                (team,) = [team for team, (own, _) in self.teams.items() if own == int(id)]
                receivers = [one for one in self.people.values() if one.group == team]
            else:
                receivers = [self.people[int(id)]]
            for person in receivers:
                person.feedback = [(file, content)]
                self._touch(person)


class Canvas:
    COLUMN = "Decision trees (55)"

    def __init__(self, people, maximum=20):
        self.people = {person.id: person for person in people}
        self.maximum = maximum
        uploads = [(one, file) for one in people for file in one.files]
        self.attachments = dict(enumerate(uploads, start=900))

    def download(self):
        files = {}
        for number, (one, file) in self.attachments.items():
            name = one.group or one.name.lower().replace(", ", "")
            files[f"{name}{'_LATE' if one.late else ''}_{one.id}_{number}_{file}"] = one.files[file]
        return zipped(files)

    def export(self):
        rows = [
            ["Student", "ID", "Section", self.COLUMN],
            ["Points Possible", "", "", self.maximum],
        ]
        for one in self.people.values():
            rows.append([one.name, one.id, "One", "" if one.grade is None else f"{one.grade:.2f}"])
        return as_csv(rows)

    def import_gradebook(self, path):
        for row in rows_of(path):
            if row["ID"]:
                cell = row[self.COLUMN]
                self.people[int(row["ID"])].grade = float(cell) if cell else None

    def re_upload(self, path):
        for name, content in members_of(path).items():
            user, number = [int(piece) for piece in name.split("_") if piece.isdigit()][:2]
            person, own_name = self.attachments[number]
            assert person.id == user
            person.feedback.append((own_name, content))
