import ast
import json
import sys

import pytest

from grader.rules.tablefile import table_text
from tests.helpers import cli, run, table
from tests.samples import MODEL, ROOT, STARTER

COURSE = """
seed = 48151623
points.entropy = 2
tables = {public = ["weather", "open.toml"], staff = ["hidden.toml"]}
[late]
time_zone = "Europe/Bucharest"
due = 2027-03-14
points_per_day = 1
extensions = {"student-77" = 2027-03-20}
"""


def everything(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".venv" not in path.parts)
    return "\n".join(path.read_text(encoding="utf-8") for path in files if path.suffix != ".pyc")


@pytest.fixture
def course(saved):
    saved(table_text(table("a c", "x yes; y no")), "open.toml")
    saved(table_text(table("a c", "zebra yes; y no")), "hidden.toml")
    return saved(COURSE, "course.toml")


def test_a_student_starts_from_nothing_but_python(tmp_path):
    assert cli("handout", "--out", tmp_path).returncode == 0

    def student(*args):
        return run("run.py", *args, cwd=tmp_path, python=sys._base_executable)

    assert "python run.py grader decision_tree_create.py" in (tmp_path / "README.md").read_text()
    first = student("grader", "decision_tree_create.py")
    assert "Score 0/10" in first.stdout, first.stderr
    assert "Check again: python run.py grader" in first.stdout
    installed = json.loads(student("pip", "list", "--format", "json").stdout)
    assert {p["name"] for p in installed} - {"pip", "setuptools"} == {
        "Jinja2",
        "MarkupSafe",
        "psutil",
        "pyrsistent",
        "toolz",
    }
    assert student("pytest", "-q").returncode == 1
    assert student("grader", "class", ".").returncode == 2
    (tmp_path / "decision_tree_create.py").write_text(MODEL, encoding="utf-8")
    assert "Score 12/10" in student("grader", "decision_tree_create.py").stdout
    assert "classifies every example" in student("decision_tree_create").stdout
    assert student("pytest", "-q").returncode == 0


def test_no_line_of_the_solution_is_handed_out(tmp_path):
    cli("handout", "--out", tmp_path)
    lines = MODEL.split("\n")
    bodies = {
        line.strip()
        for definition in ast.parse(MODEL).body
        if isinstance(definition, ast.FunctionDef)
        for statement in definition.body[bool(ast.get_docstring(definition)) :]
        for line in lines[statement.lineno - 1 : statement.end_lineno]
        if line.strip()
    }
    assert len(bodies) > 20
    handed = everything(tmp_path)
    assert not [line for line in bodies if line in handed]
    assert not list(tmp_path.rglob("staff")) + list(tmp_path.rglob("reference"))


def test_the_courses_rubric_is_honoured_without_its_secrets(course, tmp_path):
    out = tmp_path / "out"
    cli("handout", "--out", out, "--rubric", course)
    assert not [
        word
        for word in ("48151623", "zebra", "hidden.toml", "student-77")
        if word in everything(out)
    ]
    assignment = (out / "ASSIGNMENT.md").read_text(encoding="utf-8")
    for said in (
        "| `entropy` | 2 |",
        "2027-03-14 at 23:59 (EET)",
        "loses 1 points",
        "`weather` and `open`",
    ):
        assert said in assignment
    data = json.loads(
        cli(ROOT / "reference/decision_tree_create.py", "--format", "json", cwd=out).stdout
    )
    assert data["score"] == 13
    assert "choice/open" in [check["id"] for check in data["checks"]]


def test_a_second_hand_out_updates_its_own_files_and_keeps_the_students(course, tmp_path):
    out = tmp_path / "out"
    cli("handout", "--out", out)
    assert (out / "decision_tree_create.py").read_text(encoding="utf-8") == STARTER
    for name in ("decision_tree_create.py", "README.md"):
        (out / name).write_text("my work")
    done = cli("handout", "--out", out, "--rubric", course)
    assert done.stdout.count("Kept") == 2
    assert (
        (out / "decision_tree_create.py").read_text()
        == (out / "README.md").read_text()
        == "my work"
    )
    assert sorted(path.stem for path in (out / "test_data").iterdir()) == ["open", "weather"]


def test_a_folder_with_secrets_is_refused(course):
    assert "holds the solution" in cli("handout", "--out", ROOT).stderr
    assert "holds the rubric" in cli("handout", "--out", course.parent, "--rubric", course).stderr


def test_secrets_are_kept_out_of_a_hand_out(course, tmp_path, saved):
    out = tmp_path / "out"
    cli("handout", "--out", out, "--rubric", course)
    saved(MODEL, "class/one.py")
    for command in (
        ("gradescope", "--out", out / "a.zip"),
        ("class", tmp_path / "class", "--unconfined", "--out", out / "r"),
    ):
        assert "inside a hand-out" in cli(*command).stderr
    saved("notes", "out/notes.txt")
    assert (
        "not the hand-out's: notes.txt" in cli("handout", "--out", out, "--rubric", course).stdout
    )
    saved("edited", "out/test_data/hidden.toml")
    done = cli("handout", "--out", out, "--rubric", course)
    assert (done.returncode, "staff-only table" in done.stderr) == (2, True)
