"""Packing a solution, and grading what is handed in."""

import zipfile
from pathlib import Path

import pytest

from grader.engine.rubric import load_rubric
from grader.homeworks import FILES
from grader.intake.choice import expected_for
from grader.staff.handout.contents import contents
from tests.helpers import as_json, cli, run
from tests.intake.packing import NAME, notebook, tarred, zipped
from tests.samples import MODEL, ROOT, STARTER, WRONG

TEMPLATE = expected_for(load_rubric().homework).readme_template
FILLED = f"{TEMPLATE}\nA node is a named tuple.\n"
ZIP = "decision_tree_create.zip"


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    ("name", "data", "packed_as"),
    [
        (NAME, MODEL.replace("\n", "\r\n").encode(), NAME),
        ("my tree (2).py", MODEL.encode(), NAME),
        ("Untitled.ipynb", notebook("%pip install toolz", MODEL), "decision_tree_create.ipynb"),
    ],
    ids=["crlf", "another name", "notebook"],
)
def test_the_zip_holds_the_work_under_the_expected_name(saved, tmp_path, name, data, packed_as):
    saved(FILLED, "README.md"), saved("notes", "other.py"), saved(FILLED, "README.md~")
    done = cli("pack", saved(data, name))
    assert (done.returncode, "Score 10/10, bonus 2/2" in done.stdout) == (0, True)
    assert members(tmp_path / ZIP) == {packed_as: data, "README.md": FILLED.encode()}


def test_unfinished_work_is_packed_with_the_score_that_it_gets(saved, tmp_path):
    saved(TEMPLATE, "README.md"), saved("Tuples.", "readme.txt")
    done = cli("pack", saved(WRONG["natural-log"]), "--out", tmp_path / "new" / "a.zip")
    assert (done.returncode, "Score 9/10" in done.stdout) == (0, True)
    assert "Fix this first: compute_entropy" in done.stdout
    assert list(members(tmp_path / "new" / "a.zip")) == [NAME, "readme.txt"]
    assert as_json(tmp_path / "new" / "a.zip")["score_without_bonus"] == 9


@pytest.mark.parametrize(
    ("name", "readme", "cause"),
    [
        ("README.md", TEMPLATE, "no words of your own"),
        ("README.md", TEMPLATE.replace("|---", "| ----").replace(". ", ".\r\n"), "no words of"),
        ("README.md", "", "no words of your own"),
        ("lecture.pdf", "%PDF", "there is no README"),
    ],
    ids=["untouched", "tidied by an editor", "empty", "another document"],
)
def test_nothing_is_packed_without_a_readme(saved, tmp_path, name, readme, cause):
    saved(readme, name)
    done = cli("pack", saved(MODEL))
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert not (tmp_path / ZIP).exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["README.md"], "neither a Python file nor a notebook"),
        (["other.py"], "nor Python that defines its functions"),
        (["."], "is a folder"),
        ([ZIP], "packed already"),
        (["decision_tree_create"], f"Did you mean {NAME}?"),
        ([NAME, "--out", NAME], "ends in .zip"),
    ],
)
def test_a_slip_overwrites_nothing(saved, tmp_path, arguments, cause):
    saved(FILLED, "README.md"), saved("x = 1", "other.py")
    solution, earlier = saved(MODEL, NAME), saved("earlier", ZIP)
    done = cli("pack", *arguments, cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert (solution.read_bytes(), earlier.read_bytes()) == (MODEL.encode(), b"earlier")


@pytest.mark.parametrize(
    ("name", "data", "note"),
    [
        ("a.ZIP", zipped({f"work/{NAME}": MODEL, "README.md": TEMPLATE}), "has no README"),
        ("a.tar.gz", tarred({NAME: STARTER, "mine.py": MODEL}), "another name: a.tar.gz/mine.py"),
        ("a.ipynb", notebook("!pip install toolz", MODEL), "code cells"),
    ],
    ids=["zip", "tar", "notebook"],
)
def test_the_grader_takes_what_a_class_takes(saved, name, data, note):
    report = as_json(saved(data, name))
    assert report["score"] == 12
    assert note in " ".join(report["notes"])


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.zip", zipped({"a.py": MODEL, "b.py": WRONG["natural-log"]}), "any could be it"),
        ("a.zip", zipped({NAME: MODEL})[:200], "cannot be read"),
        ("a.rar", b"Rar!", "Only zip, tar and 7z"),
        ("a.ipynb", b"{", "not a whole notebook"),
    ],
    ids=["two solutions", "cut short", "rar", "broken notebook"],
)
def test_and_refuses_the_rest_with_the_cause(saved, name, data, cause):
    done = cli(saved(data, name), "--format", "vmchecker")
    assert (done.returncode, done.stdout.split("\n")[0]) == (2, "Total: 0")
    assert cause in done.stderr


def test_a_wrong_rubric_is_no_zero(saved):
    done = cli(
        saved(zipped({NAME: MODEL}), "a.zip"), "--rubric", "no.toml", "--format", "vmchecker"
    )
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("pack a.py", "pack a.py"), ("grade a.py", "a.py"), ("a.zip", "a.zip")],
)
def test_run_py_names_the_command_that_was_meant(saved, tmp_path, typed, meant):
    saved((ROOT / "starter" / "run.py").read_bytes(), "run.py"), saved("toolz", "requirements.txt")
    done = run("run.py", *typed.split(), cwd=tmp_path)
    assert (done.returncode, done.stderr.endswith(f" run.py grader {meant}\n")) == (2, True)


@pytest.mark.parametrize("file", FILES.values())
def test_a_hand_out_can_pack(saved, tmp_path, file):
    rubric = load_rubric(file=file)
    for name, data in contents(rubric).items():
        saved(data, name)
    saved(Path(rubric.homework.model_answer).read_bytes(), file)
    assert "no words of your own" in cli("pack", file, cwd=tmp_path).stderr
    with open(tmp_path / "README.md", "a", encoding="utf-8") as readme:
        readme.write("A node is a named tuple.")
    assert "Score 10/10" in cli("pack", file, cwd=tmp_path).stdout
    assert as_json(Path(file).with_suffix(".zip"), cwd=tmp_path)["score"] == 12
