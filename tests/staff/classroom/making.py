"""Downloads and gradebooks, made as the platforms make them."""

import csv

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
