"""Installed in a clean environment, away from the checkout, every command works."""

import shutil
import subprocess
import sys
import venv

import pytest

from tests.helpers import as_json, cli, run
from tests.samples import MODEL, ROOT, WRONG

pytestmark = pytest.mark.slow


def wheel_from_the_sdist(folder):
    done = run("-m", "build", "--outdir", folder, ROOT)  # builds the sdist, then the wheel from it
    assert done.returncode == 0, done.stderr
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("not a git checkout")
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    return f"git+{(folder / 'clone').as_uri()}"


@pytest.mark.parametrize("source", [wheel_from_the_sdist, git_url])
def test_an_install_grades_hands_out_and_fits(source, saved, tmp_path):
    venv.create(tmp_path / "env", symlinks=sys.platform != "win32")
    programs = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    python = shutil.which("python", path=programs)
    done = run(
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--quiet",
        "--no-compile",
        source(tmp_path),
        cwd=tmp_path,
    )
    assert done.returncode == 0, done.stderr
    there = {"python": python, "cwd": tmp_path}
    assert as_json(saved(MODEL, "class/one.py"), **there)["score"] == 12
    assert as_json(saved("from reference.decision_tree_create import *"), **there)["score"] == 0
    saved(WRONG["natural-log"], "class/two.py")
    assert cli("class", "class", "--out", "results", "--unconfined", **there).returncode == 0
    assert "two,11," in (tmp_path / "results" / "grades.csv").read_text(encoding="utf-8")
    assert cli("gradescope", "--out", "a.zip", **there).returncode == 0
    assert cli("handout", "--out", "handout", **there).returncode == 0
    assert as_json("decision_tree_create.py", python=python, cwd=tmp_path / "handout")["score"] == 0
    assert "--watch" in (tmp_path / "handout" / "MANUAL.md").read_text(encoding="utf-8")
    assert list((tmp_path / "env").rglob("reference/py.typed"))
    data = saved("shape,colour,nice\nsphere,red,yes\ncube,blue,no\ncube,red,yes\n", "toys.csv")
    assert (
        '"root": "colour"'
        in run("-m", "reference", "fit", data, "--format", "json", **there).stdout
    )

    for name in ("random", "csv", "argparse", "test_data"):
        saved("raise SystemExit('shadowed')", f"{name}.py")
    for script, module, words, code in (
        ("tree-grader", "grader", ["class/two.py", "--format", "json"], 1),
        ("tree-grader", "grader", ["missing.py"], 2),
        ("tree-grader", "grader", ["class", "class", "--out", "again", "--unconfined"], 0),
        ("tree-learner", "reference", ["rules", data], 0),
    ):
        done = run(*words, python=shutil.which(script, path=programs), cwd=tmp_path)
        assert done.returncode == code, done.stderr
        if words[0] != "class":  # whose second run reports that it graded nothing again
            assert done.stdout == run("-m", module, *words, **there).stdout
