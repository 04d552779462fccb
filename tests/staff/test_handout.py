import ast
import compileall
import json
import os
import re
import shutil
import venv
import zipfile

import pytest

from grader.engine.homework import load_homework
from grader.engine.rubric import load_rubric
from grader.homeworks import FILES
from grader.intake.choice import expected_for
from grader.rules.tablefile import table_text
from grader.staff import bundle
from grader.staff.handout.contents import contents
from starter.generate import generated_files
from tests.helpers import cli, run, table
from tests.samples import MODEL, ROOT, STARTER

VERSION_1 = ROOT / "tests" / "fixtures" / "handout-1"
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


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def listing(folder):
    return {path.relative_to(folder) for path in folder.rglob("*")}


def test_a_hand_out_of_version_1_is_updated_with_nothing_stale_left(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    shutil.copytree(VERSION_1, old, ignore=shutil.ignore_patterns("__pycache__"))
    compileall.compile_dir(old, quiet=1)
    (old / "decision_tree_create.py").write_text(MODEL, encoding="utf-8")
    assert cli("handout", "--out", old).stdout.count("Kept") == 1
    cli("handout", "--out", new)
    (new / "decision_tree_create.py").write_text(MODEL, encoding="utf-8")
    # Bytecode may stay only for a module that is the same in both.
    for compiled in old.rglob("*.pyc"):
        module = compiled.relative_to(old).parent.with_name(compiled.name.split(".")[0] + ".py")
        assert (VERSION_1 / module).read_bytes() == (new / module).read_bytes()
        compiled.unlink()
    assert {path for path in listing(old) if path.name != "__pycache__"} == listing(new)
    assert files_in(old) == files_in(new)
    assert "Score 10/10, bonus 2/2" in cli("decision_tree_create.py", cwd=old).stdout


def test_no_readme_that_was_handed_out_counts_as_a_students_own():
    rubric = load_rubric()
    given = expected_for(rubric.homework).readme_template.splitlines()
    for readme in (contents(rubric)["README.md"], (VERSION_1 / "README.md").read_bytes()):
        assert set(readme.decode().splitlines()) <= set(given)


def test_the_zip_holds_what_the_folder_does(course, tmp_path):
    for out in ("out", "out.ZIP", "out.ZIP"):
        assert cli("handout", "--out", tmp_path / out, "--rubric", course).returncode == 0
    with zipfile.ZipFile(tmp_path / "out.ZIP") as archive:
        archive.extractall(tmp_path / "unpacked")
    assert files_in(tmp_path / "unpacked") == files_in(tmp_path / "out")


def test_a_zip_with_somebodys_work_is_not_replaced(tmp_path):
    out = tmp_path / "work.zip"
    cli("handout", "--out", out)
    with zipfile.ZipFile(out, "a") as archive:
        archive.writestr("notes.txt", "mine")
    before = out.read_bytes()
    done = cli("handout", "--out", out)
    assert (done.returncode, "another name" in done.stderr) == (2, True)
    assert out.read_bytes() == before


@pytest.mark.parametrize("name", FILES)
def test_the_generated_files_are_in_step(name):
    for path, text in generated_files(load_homework(name)).items():
        assert path.read_text(encoding="utf-8") == text, "run: python -m starter.generate"


@pytest.mark.parametrize("name", FILES)
def test_students_get_their_own_homework_and_working_links(name, saved):
    files = contents(load_rubric(saved(f'homework = "{name}"', "course.toml")))
    folders = {path.split("/")[2] for path in files if path.startswith("grader/homeworks/")}
    assert folders == {"__init__.py", name}
    assert not [path for path in files if "/staff/" in path]
    assert "grader/common/text.py" in files
    assert "grader/common/progress.py" not in files
    for page in ("README.md", "MANUAL.md", "ASSIGNMENT.md"):
        text = files[page].decode()
        assert set(re.findall(r"\]\((?!http)([^)#]+)", text)) <= set(files)
        assert "python -m grader" not in text


def test_another_homework_and_any_staff_folder_stay_out(monkeypatch, saved, tmp_path):
    monkeypatch.setattr(bundle, "ROOT", tmp_path)
    saved("from grader.common import used", "grader/homeworks/one/record.py")
    saved("def later():\n    import grader.common.deeper", "grader/common/used.py")
    for name in ("common/deeper", "common/unused", "homeworks/two/record", "homeworks/one/staff/a"):
        saved("", f"grader/{name}.py")
    assert list(bundle.code(bundle.student_code("one"))) == [
        "grader/common/deeper.py",
        "grader/common/used.py",
        "grader/homeworks/one/record.py",
    ]


def test_the_hand_outs_own_init_replaces_no_code():
    package = ast.parse((ROOT / "grader" / "__init__.py").read_bytes())
    assert len(package.body) == bool(ast.get_docstring(package))


@pytest.mark.parametrize("public", ['["bonus", "objects"]', '["bonus"]', "[]"])
def test_the_starter_names_only_tables_that_students_have(public, saved, tmp_path):
    out = tmp_path / "out"
    cli("handout", "--out", out, "--rubric", saved(f"tables.public = {public}", "course.toml"))
    for name in ("decision_tree_create.py", "ASSIGNMENT.md"):
        assert not re.findall("weather|food-small", (out / name).read_text(encoding="utf-8"))
    done = run("decision_tree_create.py", cwd=out)
    assert (done.returncode, done.stderr) == (0, "")
    assert ("not written yet" in done.stdout) == ("objects" in public)


@pytest.mark.parametrize(
    "words", ["decision_tree_create.py", "-m doctest decision_tree_create.py", "-m grader x.py"]
)
def test_a_python_without_the_packages_is_told_what_to_run(words, tmp_path):
    cli("handout", "--out", tmp_path)
    venv.create(tmp_path / "bare", symlinks=os.name != "nt")
    python = tmp_path / "bare" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    done = run(*words.split(), cwd=tmp_path, python=python)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert done.stderr.rstrip().endswith(f" {words.removeprefix('-m ')}")
    assert " run.py " in done.stderr


@pytest.mark.parametrize("criterion", ["gain-ratio", "gini"])
def test_a_hand_out_carries_its_variant(criterion, saved, tmp_path):
    out, rubric = tmp_path / "out", saved(f'task.criterion = "{criterion}"', "course.toml")
    cli("handout", "--out", out, "--rubric", rubric)
    assert "Score 0/10" in cli("decision_tree_create.py", cwd=out).stdout
    shutil.copy(load_rubric(rubric).homework.model_answer, out)
    assert "Score 10/10, bonus 2/2" in cli("decision_tree_create.py", cwd=out).stdout
    assert 'variant "gain"' in cli(saved(MODEL), cwd=out).stdout
    assert "remainder / len(examples)" not in everything(out / "grader")


def test_a_hand_out_refuses_a_file_of_another_homework(saved, tmp_path):
    out = tmp_path / "out"
    cli("handout", "--out", out)
    with (out / "grader" / "homeworks" / "__init__.py").open("a") as table_of_names:
        table_of_names.write('FILES["other"] = "other.py"\n')
    done = cli(saved("", "other.py"), cwd=out)
    assert (done.returncode, "does not have the homework other" in done.stderr) == (2, True)
