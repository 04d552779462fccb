"""The hand-out, set up and used with Windows Python under Wine. docs/handout.md says how to run it.

Wine gives the wrong process's CPU time, so these tests compare scores and not sentences.
"""

import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path
from typing import NamedTuple

import pytest

from grader.report.data import as_data
from tests.helpers import cli, run
from tests.samples import ACCIDENTS, IMPURE, MODEL, RIGHT, STARTER, WRONG

FILE = "decision_tree_create.py"
PYTHONS = os.environ.get("WINDOWS_PYTHONS", "").split(os.pathsep)
SAMPLES = {
    "starter": STARTER,
    **{name: RIGHT[name] for name in ("model", "random-ties", "prints-a-lot")},
    **{name: WRONG[name] for name in ("natural-log", "ranked-once", "breakpoint")},
    "impure": IMPURE["append"],
    "imports-the-debugger": MODEL + "import doctest, pdb, unittest.mock\n",
    "saved-by-notepad": "\ufeff" + (MODEL + "# Ștefan’s café\n").replace("\n", "\r\n"),
    **ACCIDENTS,
}

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("wine"), reason="Wine is not installed"),
    pytest.mark.skipif(PYTHONS == [""], reason="WINDOWS_PYTHONS names no python.exe"),
]


class Student(NamedTuple):
    """Somebody with Windows Python, in the folder of their hand-out."""

    python: Path
    folder: Path
    variables: dict

    def run(self, *words):
        return run(
            self.python,
            *words,
            python="wine",
            cwd=self.folder,
            env=self.variables,
            errors="replace",  # Windows Python writes to a pipe in its own code page
            timeout=300,
        )

    def save(self, source):
        (self.folder / FILE).write_bytes(source.encode())


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    """The variables for a Windows 10 of these tests' own."""
    prefix = tmp_path_factory.mktemp("wine")
    variables = {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "winedbg.exe="}
    environment = {**os.environ, **variables}
    # Kept running, and started with no pipe of ours that its services could hold open.
    subprocess.run(["wineserver", "--persistent"], env=environment, check=True)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment, check=True, **quiet)
    yield variables
    subprocess.run(["wineserver", "--kill"], env=environment)  # this prefix's alone
    shutil.rmtree(prefix, ignore_errors=True)


@pytest.fixture(scope="module", params=PYTHONS, ids=lambda path: Path(path).parent.name)
def student(request, wine, tmp_path_factory):
    """A student who has unpacked the zip and run the first command."""
    python, home = Path(request.param).resolve(), tmp_path_factory.mktemp("student")
    folder, wheels = home / "My Homework", home / "wheels"
    cli("handout", "--out", home / "handout.zip")
    with zipfile.ZipFile(home / "handout.zip") as archive:
        archive.extractall(folder)
    variables = {
        **wine,
        "WINEPATH": windows_path(python.parent),
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": windows_path(wheels),
    }
    student = Student(python, folder, variables)

    version = student.run("-c", "import sys; print(*sys.version_info[:2], sep='.')").stdout.strip()
    target = ["--platform", "win_amd64", "--python-version", version, "--only-binary", ":all:"]
    # pytest needs colorama on Windows, which a pip on Linux does not see.
    wanted = ["-r", folder / "requirements.txt", "pytest", "colorama"]
    done = run("-m", "pip", "download", "--quiet", "--dest", wheels, *target, *wanted)
    assert done.returncode == 0, done.stderr

    first = student.run("run.py", "grader", FILE)
    assert "Score 0/10" in first.stdout, first.stderr
    return student


def marks(report):
    return report["score"], {check["id"]: check["status"] for check in report["checks"]}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_gets_the_marks_that_it_gets_here(student, grade, name):
    student.save(SAMPLES[name])
    done = student.run("run.py", "grader", FILE, "--format", "json")
    assert done.returncode in (0, 1), done.stderr
    here = as_data(grade(SAMPLES[name].removeprefix("\ufeff")))
    assert marks(json.loads(done.stdout)) == marks(here)


def test_the_report_has_a_tree_and_a_command_to_check_again(student):
    student.save(WRONG["ranked-once"])
    done = student.run("run.py", "grader", FILE)
    assert done.stderr == ""
    assert "<- here" in done.stdout
    assert f"python run.py grader {FILE} --only" in done.stdout


def test_the_readmes_other_commands_work(student):
    student.save(MODEL)
    for words, said in (
        (["grader", FILE, "--format", "html"], "</html>"),
        (["decision_tree_create"], "classifies every example"),
        (["doctest", "-v", FILE], "Test passed."),
        (["pytest", "-q"], " passed"),
    ):
        done = student.run("run.py", *words)
        assert (done.returncode, said in done.stdout) == (0, True), (words, done)


def test_running_the_file_without_run_py_says_what_to_run(student):
    student.save(STARTER)
    assert student.run(FILE).stderr.rstrip().endswith(f"python run.py {FILE}")


def test_a_venv_whose_python_is_gone_is_rebuilt(student):
    student.save(MODEL)
    (student.folder / ".venv" / "pyvenv.cfg").write_text("home = C:\\Gone\n")
    done = student.run("run.py", "grader", FILE)
    assert "Score 10/10, bonus 2/2" in done.stdout, done.stderr


def test_watch_grades_again_on_each_save(student):
    student.save(STARTER)
    with subprocess.Popen(
        ["wine", student.python, "run.py", "grader", FILE, "--watch", "--format", "json"],
        cwd=student.folder,
        env={**os.environ, **student.variables},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            assert json.loads(process.stdout.readline())["score"] == 0
            for source in (ACCIDENTS["endless-loop"], MODEL):
                student.save(source)
                full_marks = json.loads(process.stdout.readline())["score"] == 12
                assert full_marks == (source == MODEL)
        finally:
            process.kill()  # the programs that it started end with the prefix's server
