"""Downloads and gradebooks, made as the platforms make them."""

import csv
import io
import zipfile

NAME = "decision_tree_create.py"
MOODLE_HEADER = (
    'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"\n'
)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """A name may be a ZipInfo."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o120777 << 16
    return info


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def folder(path, files):
    for name, content in files.items():
        write(path / name, content)
    return path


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
