import re
import shlex

from grader.staff.classroom.command import main
from tests.samples import MODEL, ROOT, WRONG
from tests.staff.classroom.making import NAME, grades, moodle, read_csv, worksheet, write, zipped

PAGES = ("class.md", "upload.md", "regrades.md")
MANUAL = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in PAGES)


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.S)


def test_the_manuals_commands_do_what_it_says(tmp_path, monkeypatch):
    versions = zipped({f"v1/{NAME}": WRONG["natural-log"], f"v2/{NAME}": MODEL})
    people = [(100 + number, f"Student {letter}") for number, letter in enumerate("ABCDEF", 1)]
    files = {moodle(name, id): MODEL for id, name in people[:2]}
    given = {
        "submissions.zip": zipped({**files, moodle("Student C", 103, "hw.zip"): versions}),
        "worksheet.csv": worksheet(*((*one, "Friday, 12 March 2027, 9:00 AM") for one in people)),
        "canvas.zip": zipped({f"team_2_1_9_{NAME}": MODEL}),
        "export.csv": "Student,ID,Section,Quiz (1),Decision trees (2)\n"
        "Student A,1,,3,\nStudent B,2,,,",
        "course.toml": blocks("toml")[0],
        "mail/student-e.py": MODEL,
        **dict(zip(("times.csv", "teams.csv", "adjustments.csv"), blocks("csv"), strict=True)),
    }
    for name, content in given.items():
        write(tmp_path / name, content)
    monkeypatch.chdir(tmp_path)
    outcomes = []
    for line in "".join(blocks("sh")).splitlines():
        assert line.startswith("python -m grader class ")
        code = main([*shlex.split(line)[4:], "--unconfined"])
        outcomes.append((code, *(row["score"] for row in grades(tmp_path / "results").values())))
    with_gradebook = ("11.5", "12", "", "", "", "")
    assert outcomes == [
        (1, "12", "12", ""),
        (1, "11.5", "12", ""),
        (1, *with_gradebook),
        (0, *with_gradebook),
        (0, *with_gradebook),
        (0, "10.5", "12", "12", "7", "12", ""),
        (0, "11", "12", "12", "7", "12", ""),
    ]
    uploaded = [row["Grade"] for row in read_csv("results/gradebook.csv")]
    assert uploaded == ["10", "10", "10", "7", "10", ""]
    assert [row["Decision trees (2)"] for row in read_csv("canvas-results/gradebook.csv")] == [
        "12"
    ] * 2
