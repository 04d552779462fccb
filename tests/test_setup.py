"""run.py sets up what a command needs, from nothing but Python, and never strands its user."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import run as clone_script
from grader.__main__ import STAFF
from starter import run as script
from tests.helpers import cli, run
from tests.samples import MODEL, ROOT, WRONG

FILE = "decision_tree_create.py"
GRADING = {"jinja2", "markupsafe", "psutil", "pyrsistent", "toolz"}
SETTING_UP = "Setting up .venv"
posix_only = pytest.mark.skipif(os.name == "nt", reason="tests/test_windows.py covers Windows")


def run_py(folder, *words, cwd=None, **options):
    path = folder / "run.py" if cwd else "run.py"
    return run(path, *words, cwd=cwd or folder, python=sys._base_executable, **options)


def installed(folder):
    packages = json.loads(run_py(folder, "pip", "list", "--format", "json").stdout)
    return {package["name"].lower() for package in packages} - {"pip", "setuptools"}


@pytest.fixture
def handout(tmp_path):
    folder = tmp_path / "my homework é"
    assert cli("handout", "--out", folder).returncode == 0
    return folder


@pytest.mark.parametrize(
    ("command", "has", "lacks"),
    [
        ("grader class.py", "pyrsistent", "hypothesis numpy mypy"),
        ("grader", "pyrsistent", "hypothesis numpy mypy"),
        *((f"grader {name}", "hypothesis", "numpy mypy") for name in STAFF),
        ("reference fit", "numpy", "hypothesis mypy"),
        ("my_script.py", "numpy hypothesis", "mypy"),
        ("pytest", "numpy hypothesis pytest-xdist", "scikit-learn"),
        ("tests.benchmarks", "scikit-learn", ""),
    ],
)
def test_each_command_gets_its_own_packages(command, has, lacks):
    names = {line.partition(">")[0] for line in clone_script.requirements(*command.split())}
    assert names >= set(has.split())
    assert not names & set(lacks.split())


@posix_only
def test_the_python_command_is_one_that_the_user_has(monkeypatch, saved, tmp_path):
    python = saved("", "new python/python3")
    saved("", "old/python3")
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setattr(sys, "orig_argv", [str(python)])
    monkeypatch.setenv("PATH", f"{python.parent}:{tmp_path / 'old'}")
    assert script.python_command() == "python3"
    monkeypatch.setenv("PATH", f"{tmp_path / 'old'}:{python.parent}")
    assert script.python_command() == f"'{python}'"


def test_run_py_alone_says_to_unpack_the_rest(tmp_path):
    shutil.copy(ROOT / "starter" / "run.py", tmp_path)
    assert "Unpack the whole download" in run_py(tmp_path, "grader", FILE).stderr


@pytest.mark.slow
def test_a_student_starts_from_nothing_but_python(handout, tmp_path):
    (handout / "logging.py").write_text("raise SystemExit('shadowed')")
    first = run_py(handout, "grader", FILE)
    assert "Score 0/10" in first.stdout, first.stderr
    assert installed(handout) == GRADING
    assert list(handout.glob("grader/report/__pycache__/html.*.pyc"))
    assert run_py(handout, "grader", "class", ".").returncode == 2
    (handout / "logging.py").unlink()
    assert run_py(handout, "pytest", "-q").returncode == 1
    assert run_py(handout, "doctest", FILE).returncode == 1

    (handout / FILE).write_text(MODEL, encoding="utf-8")
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    for words, said in (
        (["grader", handout / FILE], "Score 10/10, bonus 2/2"),
        (["decision_tree_create"], "classifies every example"),
        ([handout / FILE], "classifies every example"),
        (["pytest", "-q"], " passed"),
        (["doctest", "-v", handout / FILE], "Test passed."),
    ):
        done = run_py(handout, *words, cwd=elsewhere)
        assert (done.returncode, done.stderr, said in done.stdout) == (0, "", True), words


@pytest.mark.slow
def test_the_command_to_check_again_works_as_printed(handout):
    (handout / FILE).write_text(WRONG["natural-log"], encoding="utf-8")
    report = run_py(handout, "grader", handout / FILE, cwd=handout.parent).stdout
    command = report.partition("Check again:")[2].strip().splitlines()[0]
    again = subprocess.run(command, shell=True, cwd=handout.parent, capture_output=True)
    assert (again.returncode, b"entropy" in again.stdout) == (1, True), again.stderr


def lose_its_python(venv):
    (venv / "bin" / "python").unlink()
    (venv / "bin" / "python").symlink_to(venv / "gone")


def pass_through_a_zip(venv):
    archive = shutil.make_archive(venv.parent / "trial", "zip", venv)
    shutil.rmtree(venv)
    shutil.unpack_archive(archive, venv)


def upgrade_its_python(venv):
    [packages] = (venv / "lib").iterdir()
    packages.rename(packages.with_name("python3.10"))


def lose_a_package(venv):
    run("-m", "pip", "uninstall", "--yes", "pyrsistent", python=venv / "bin" / "python")


@posix_only
@pytest.mark.slow
def test_a_venv_that_no_longer_runs_is_repaired(handout):
    (handout / FILE).write_text(MODEL, encoding="utf-8")
    run_py(handout, "grader", FILE)
    for damage in (lose_its_python, pass_through_a_zip, upgrade_its_python, lose_a_package):
        damage(handout / ".venv")
        done = run_py(handout, "grader", FILE)
        assert SETTING_UP in done.stderr, damage
        assert "Score 10/10, bonus 2/2" in done.stdout, (damage, done.stderr)
    assert run_py(handout, "grader", FILE).stderr == ""


@posix_only
@pytest.mark.slow
def test_what_is_the_users_own_is_not_cleared(handout, saved):
    shared = saved("mine", "shared/notes.txt")
    (handout / ".venv").symlink_to(shared.parent)
    assert "Score 0/10" in run_py(handout, "grader", FILE).stdout
    assert shared.exists()

    shutil.rmtree(handout / ".venv")
    run("-m", "venv", "--without-pip", handout / ".venv")  # as uv makes it
    (handout / ".venv" / "notes.txt").write_text("mine")
    assert "Score 0/10" in run_py(handout, "grader", FILE).stdout
    assert (handout / ".venv" / "notes.txt").exists()


@pytest.mark.slow
def test_a_clone_starts_light_and_works_after_a_move(saved, tmp_path):
    clone = tmp_path / "clone"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    saved(MODEL, "class/one.py")
    assert "Score 10/10, bonus 2/2" in run_py(clone, "grader", Path("reference", FILE)).stdout
    assert installed(clone) == GRADING
    files = [path for path in (clone / ".venv").rglob("*") if not path.is_symlink()]
    assert sum(path.stat().st_size for path in files if path.is_file()) < 35_000_000

    words = ["grader", "class", "class", "--unconfined", "--out"]
    assert run_py(clone, *words, "before", cwd=tmp_path).returncode == 0
    assert "numpy" not in installed(clone)
    (tmp_path / "deeper").mkdir()
    moved = clone.rename(tmp_path / "deeper" / "renamed")
    saved("raise SystemExit('shadowed')", "grader.py")
    done = run_py(moved, *words, "after", cwd=tmp_path, env={"PIP_NO_INDEX": "1"})
    assert done.returncode == 0, done.stderr
    assert "one,12," in (tmp_path / "after" / "grades.csv").read_text(encoding="utf-8")
