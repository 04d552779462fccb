import json
import os
import shutil
import sys
import tempfile
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest

from grader.engine.rubric import load_rubric
from grader.sandbox.confine import obstacle
from grader.staff.gradescope.autograde import lateness
from tests.helpers import cli, run
from tests.intake.packing import notebook
from tests.samples import ACCIDENTS, MODEL, WRONG

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")

NAME = "decision_tree_create.py"
FIELDS = {
    "score",
    "execution_time",
    "output",
    "output_format",
    "visibility",
    "stdout_visibility",
    "tests",
    "extra_data",
}
TEST_FIELDS = {
    "score",
    "max_score",
    "status",
    "name",
    "number",
    "output",
    "output_format",
    "visibility",
}
# Runs a command on what looks like a kernel without Landlock.
WITHOUT_LANDLOCK = """
import ctypes, os, struct, sys
from grader.sandbox import confine, syscalls as s
rules = s._op(s.LOAD, 0) + s._op(s.IF_EQUAL, 444, 0, 1) + s.ABSENT + s.ALLOW
code = ctypes.create_string_buffer(rules)
confine._prctl(confine.SET_SECCOMP, 2, struct.pack("HP", 4, ctypes.addressof(code)))
os.execv(sys.argv[1], sys.argv[1:])
"""


def metadata(created="2027-03-14T10:00:00.000000-07:00", **user):
    return {
        "created_at": created,
        "users": [{"email": "student@example.com", "id": 7, "name": "Student", **user}],
        "assignment": {
            "due_date": "2027-03-14T23:00:00.000000-07:00",
            "late_due_date": "2027-03-20T23:00:00.000000-07:00",
            "total_points": "10.0",
        },
    }


@pytest.fixture(scope="module")
def root():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        home.chmod(0o755)
        assert cli("gradescope", "--out", home / "a.zip", "--seed", 424242).returncode == 0
        with zipfile.ZipFile(home / "a.zip") as archive:
            assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
            assert not [n for n in archive.namelist() if b"log2(share)" in archive.read(n)]
            archive.extractall(home / "source")
        (home / "a.zip").unlink()
        shutil.copy(home / "source" / "run_autograder", home)
        (home / "run_autograder").chmod(0o755)
        done = run(home / "source" / "setup.sh", python="bash", cwd="/")
        assert done.returncode == 0, done.stderr
        yield home


def submit(root, files, meta=None, through=()):
    for folder in ("submission", "results"):
        shutil.rmtree(root / folder, ignore_errors=True)
        (root / folder).mkdir()
    for name, source in files.items():
        (root / "submission" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "submission" / name).write_text(source, encoding="utf-8")
    (root / "submission_metadata.json").write_text(json.dumps(meta or metadata()))
    python, *args = (*through, root / "run_autograder")
    assert run(*args, python=python, cwd=root).returncode == 0
    text = (root / "results" / "results.json").read_text(encoding="utf-8")
    data = json.loads(text)
    assert len(text) < 30_000
    assert "424242" not in text
    assert {"score", "output"} <= set(data) <= FIELDS
    assert (data["output_format"], data["visibility"]) == ("text", "visible")
    assert all(set(t) <= TEST_FIELDS and t["status"] in ("passed", "failed") for t in data["tests"])
    return data


@pytest.mark.parametrize(
    ("files", "score", "said"),
    [
        ({NAME: MODEL}, 12, "passed"),
        ({"hw/src/Tema1.py": MODEL, "hw/README": "x"}, 12, "another name"),
        ({NAME: WRONG["natural-log"]}, 11, "natural-log"),
        ({NAME: ACCIDENTS["endless-loop"]}, 3.5, "did not finish"),
        ({NAME: ACCIDENTS["memory"]}, 3.5, "create_tree"),
        ({NAME: ACCIDENTS["crash"]}, 3.5, "crashed"),
        ({NAME: ACCIDENTS["error-at-import"]}, 11.5, "ZeroDivisionError"),
        ({NAME: "\0"}, 0, "null bytes"),
        ({"a.py": MODEL, "b.py": WRONG["natural-log"]}, 0, "any could be it"),
        ({}, 0, "No file"),
    ],
    ids=["right", "nested", "wrong", "loop", "memory", "crash", "import", "binary", "two", "none"],
)
def test_every_submission_leaves_valid_results(root, files, score, said):
    data = submit(root, files)
    assert data["score"] == score
    assert said in data["output"]


def test_a_fault_of_the_grader_is_shown_as_such(root):
    data = submit(root, {NAME: MODEL}, {**metadata(), "created_at": "broken"})
    assert data["extra_data"] == {"grader_fault": True}
    assert "This is not your score" in data["output"]


def test_lateness_comes_from_the_metadata(root):
    data = submit(root, {NAME: MODEL}, metadata("2027-03-15T23:00:01.000000-07:00"))
    assert (data["score"], data["output"][:11]) == (11, "2 days late")
    assert submit(root, {NAME: MODEL}, metadata("2027-03-21T00:00:00-07:00"))["score"] == 0


def test_a_notebook_is_graded_up_to_the_courses_maximum(root):
    rubric = root / "source" / "grader" / "rubric.toml"
    before = rubric.read_bytes()
    rubric.write_bytes(b"maximum = 11\n" + before)
    try:
        data = submit(root, {"hw.ipynb": notebook(MODEL).decode()})
    finally:
        rubric.write_bytes(before)
    assert data["score"] == 11
    assert "maximum is 11" in data["output"]


def test_the_rubrics_dates_and_both_kinds_of_extension_count():
    late, when = load_rubric().late, "2027-03-16T12:00:00-07:00"
    extended = datetime(2027, 3, 17, tzinfo=UTC)
    assert lateness(late, metadata(when)).days == 2
    renamed = late._replace(extensions={"One, Student": extended})
    assert lateness(renamed, metadata(when, name="Ștudent One")).days == 0
    assert lateness(late._replace(due=extended), metadata(when)).days == 0
    assert (
        lateness(late._replace(extensions={"Student@example.com": extended}), metadata(when)).days
        == 0
    )
    assert lateness(late, metadata(when, assignment={"due_date": extended.isoformat()})).days == 0


@pytest.mark.skipif(obstacle() or os.geteuid(), reason="needs root and seccomp")
@pytest.mark.parametrize(
    "attempt", ["open('{}/source/grader/rubric.toml')", "open('{}/results/results.json', 'a')"]
)
def test_without_landlock_the_worker_is_an_unprivileged_user(root, attempt):
    through = (sys.executable, "-c", WITHOUT_LANDLOCK)
    unconfined = (
        f"import os, pyrsistent.typing\nassert os.getuid()\nopen('{root}/run_autograder')\n"
    )
    assert submit(root, {NAME: MODEL + unconfined}, through=through)["score"] == 12
    data = submit(root, {NAME: MODEL + attempt.format(root)}, through=through)
    assert "PermissionError" in data["output"]
