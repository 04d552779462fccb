"""Installed in a clean environment, away from the checkout, every command works."""

import json
import shutil
import subprocess
import sys
import venv
from functools import partial
from urllib.request import urlopen

import pytest

from tests.helpers import as_json, cli, run
from tests.samples import MODEL, ROOT, WRONG

pytestmark = pytest.mark.slow

PARTS = ("grader", "grader/staff", "reference")
# These hand users' files to a library, whose old versions may read them otherwise.
TESTS_OF_READERS = (
    "tests/common",
    "tests/intake",
    "tests/reference/test_reading.py",
    "tests/reference/test_real_files.py",
    "tests/staff/classroom/test_dates.py",
)
TOYS = "shape,colour,nice\nsphere,red,yes\ncube,blue,no\ncube,red,yes\nsphere,blue,no\n"


def wheel_from_the_sdist(folder):
    done = run("-m", "build", "--outdir", folder, ROOT)  # builds the sdist, then the wheel from it
    assert done.returncode == 0, done.stderr
    return [next(folder.glob("*.whl"))]


def git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("not a git checkout")
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    return [f"git+{(folder / 'clone').as_uri()}"]


def lowest_versions(folder):
    if sys.version_info[:2] != (3, 11):
        pytest.skip("the lowest versions have wheels only for the lowest Python")
    listed = "\n".join((ROOT / part / "requirements.txt").read_text() for part in PARTS)
    (folder / "lowest.txt").write_text(listed.replace(">=", "=="))
    return [ROOT, "pandas", "--constraint", folder / "lowest.txt"]


def install(source, folder):
    """Gives the new environment's folder of programs."""
    venv.create(folder / "env", symlinks=sys.platform != "win32")
    programs = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    python = shutil.which("python", path=programs)
    done = run("-m", "pip", "--python", python, "install", "--quiet", *source(folder), cwd=folder)
    assert done.returncode == 0, done.stderr
    return programs


def try_the_students_commands(saved, there):
    assert as_json(saved(MODEL, "class/one.py"), **there)["score"] == 12
    assert as_json(saved("from reference.decision_tree_create import *"), **there)["score"] == 0
    pruning = (ROOT / "reference" / "decision_tree_prune.py").read_bytes()
    assert as_json(saved(pruning, "decision_tree_prune.py"), **there)["score"] == 12
    saved("My nodes are named tuples.", "mine/README.md")
    assert cli("pack", saved(MODEL, "mine/one.py"), "--out", "mine.zip", **there).returncode == 0
    assert as_json("mine.zip", **there)["score"] == 12


def try_the_staffs_commands(saved, there):
    grader, home = partial(cli, **there), there["cwd"]
    saved(WRONG["natural-log"], "class/two.py")
    assert grader("class", "class", "--out", "results", "--unconfined").returncode == 0
    assert "two,11," in (home / "results" / "grades.csv").read_text(encoding="utf-8")
    assert grader("properties", "class/two.py", "--examples", 5, "--unconfined").returncode == 1
    assert grader("gradescope", "--out", "a.zip").returncode == 0
    saved('[task]\ncriterion = "gini"', "gini.toml")
    assert grader("handout", "--out", "handout", "--rubric", "gini.toml").returncode == 0
    in_handout = {**there, "cwd": home / "handout"}
    assert as_json("decision_tree_create.py", **in_handout)["score"] == 0
    assert "--watch" in (home / "handout" / "MANUAL.md").read_text(encoding="utf-8")

    assert grader("sample", "--no-review").returncode == 0
    command = [there["python"], "-m", "grader", "review", "sample-class/results", "--no-browser"]
    with subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE, text=True) as review:
        try:
            with urlopen(review.stdout.readline().split()[1]) as page:
                assert b"Student B" in page.read()
        finally:
            review.kill()


def try_the_librarys_commands(saved, there):
    saved(TOYS, "toys.csv")
    fitted = run("-m", "reference", "fit", "toys.csv", "--format", "json", **there)
    assert json.loads(fitted.stdout)["root"] == "colour"
    for words in (
        "fit toys.csv --auto --save toys.json",
        "predict toys.json toys.csv",
        "rules toys.json",
        "evaluate toys.csv --leave-one-out",
        "report toys.csv --out toys.html",
        "table toys.csv --out toys.toml",
        "exercise --rows 8 --count 1 --out sheets",
    ):
        done = run("-m", "reference", *words.split(), **there)
        assert done.returncode == 0, (words, done.stderr)


def try_the_scripts(saved, there, programs):
    for name in ("random", "csv", "argparse", "test_data"):
        saved("raise SystemExit('shadowed')", f"{name}.py")
    for script, module, words, code in (
        ("tree-grader", "grader", ["class/two.py", "--format", "json"], 1),
        ("tree-grader", "grader", ["missing.py"], 2),
        ("tree-grader", "grader", ["class", "class", "--out", "again", "--unconfined"], 0),
        ("tree-learner", "reference", ["rules", "toys.csv"], 0),
    ):
        done = run(*words, python=shutil.which(script, path=programs), cwd=there["cwd"])
        assert done.returncode == code, done.stderr
        if words[0] != "class":  # whose second run reports that it graded nothing again
            assert done.stdout == run("-m", module, *words, **there).stdout


@pytest.mark.parametrize("source", [wheel_from_the_sdist, git_url, lowest_versions])
def test_an_install_runs_every_command(source, saved, tmp_path):
    programs = install(source, tmp_path)
    there = {"python": shutil.which("python", path=programs), "cwd": tmp_path}
    for package in ("grader", "reference"):
        assert list((tmp_path / "env").rglob(f"{package}/py.typed"))
    try_the_students_commands(saved, there)
    try_the_staffs_commands(saved, there)
    try_the_librarys_commands(saved, there)
    try_the_scripts(saved, there, programs)
    if source is lowest_versions:
        done = run("-m", "pytest", "-q", *TESTS_OF_READERS, python=there["python"])
        assert done.returncode == 0, done.stdout
