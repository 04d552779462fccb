"""Downloads and gradebooks, made as the platforms make them."""

import csv
import html
import re

from grader.staff.classroom.grades.notes import VERY_ALIKE
from tests.intake.packing import NAME, folder, link, write, zipped

__all__ = ["NAME", "folder", "link", "write", "zipped"]

MOODLE_HEADER = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"\n'
)


def moodle(name, id, file=NAME):
    return f"{name}_{id}_assignsubmission_file_/{file}"


def worksheet(*students, maximum="10.00"):
    """Each student is an id, a name and a submission time."""
    return (
        "\ufeff"
        + MOODLE_HEADER
        + "".join(
            f'"Participant {id}","{name}",s{id}@example.org,"Submitted for grading",,{maximum},Yes,'
            f'"{time}",-,\n'
            for id, name, time in students
        )
    )


def read_csv(path, delimiter=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def grades(out):
    rows = read_csv(out / "grades.csv")
    by_name = {row["student"]: row for row in rows}
    assert len(by_name) == len(rows)
    return by_name


def column(out, *names):
    """Some cells of each student's row in grades.csv."""
    return {who: tuple(row[name] for name in names) for who, row in grades(out).items()}


def notes(out, student):
    """Without the likeness: most files of these tests are the model answer."""
    found = grades(out)[student]["notes"].split(" | ")
    return [note for note in found if not note.startswith(VERY_ALIKE)]


def page_text(out, student):
    """The words on a student's page."""
    return words_of((out / grades(out)[student]["feedback"]).read_text(encoding="utf-8"))


def words_of(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.partition("<body>")[2])).split())


def gradescope_metadata(submissions, created="2027-03-14 10:00:00.000000000 -07:00"):
    """Each submission's number has its submitters' names and ids."""
    text = "---\n"
    for number, people in submissions.items():
        text += f"submission_{number}:\n  :submitters:\n"
        for name, id in people:
            text += f"  - :name: {name}\n    :sid: '{id}'\n    :email: s{id}@example.org\n"
        text += f"  :created_at: {created}\n  :results: !ruby/hash:Results\n    score: 1.0\n"
    return text
