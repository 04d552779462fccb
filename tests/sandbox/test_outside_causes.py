"""What the machine does to a worker, and what a platform lacks, costs the student nothing."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric
from grader.sandbox import launch
from grader.sandbox.confine import obstacle
from grader.sandbox.connection import Connection
from grader.sandbox.limits import Limits
from tests import samples as s
from tests.helpers import lost
from tests.samples import ACCIDENTS, MODEL, ROOT, before

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux stands in for the others")

QUICK = load_rubric()._replace(limits=Limits(0.25, 0.3, 60, 512))


def graded(source, rubric=QUICK, only=None):
    with Grader(rubric, 0) as grader:
        return grader.grade(source, "submission.py", only)


def working(seconds, when):
    """A right solution whose builder takes this much CPU time when the condition holds."""
    work = f"any(now() - start > {seconds} for start in [now()] for _ in iter(int, 1))"
    return before(s.PURE, f"{when} and {work}") + "from time import process_time as now\n"


@pytest.mark.parametrize("moment", [0, 1, 2, 3, 30, 150])
def test_a_worker_that_is_killed_from_outside_costs_nothing(monkeypatch, moment):
    read, reads = Connection._read_line, iter(range(10**6))

    def killing(connection):
        if next(reads) == moment:
            connection.worker.kill()
        return read(connection)

    monkeypatch.setattr(Connection, "_read_line", killing)
    assert graded(MODEL).score == 12
    assert next(reads) > moment


@pytest.mark.parametrize("paused", ["grader", "worker", "both"])
def test_a_pause_is_not_the_students_time(saved, paused):
    rubric = saved("limits.cpu_seconds = 0.4\nlimits.wait_seconds = 0.4", "course.toml")
    command = [sys.executable, "-m", "grader", saved(working(0.005, "True")), "--rubric", rubric]
    with subprocess.Popen([*command, "--format", "json"], cwd=ROOT, stdout=subprocess.PIPE) as run:
        grader = psutil.Process(run.pid)
        while not any(child.cpu_times().user > 0.9 for child in grader.children()):
            assert run.poll() is None
            time.sleep(0.01)
        stopped = {
            "grader": [grader],
            "worker": grader.children(),
            "both": [grader, *grader.children()],
        }
        for process in stopped[paused]:
            process.send_signal(signal.SIGSTOP)
        time.sleep(1.2)
        for process in stopped[paused]:
            process.send_signal(signal.SIGCONT)
        assert json.loads(run.stdout.read())["score"] == 12


def test_code_that_passed_every_shorter_table_gets_the_remaining_time_on_a_long_one():
    slow = working(1.2, "len(examples) > 262")
    assert graded(slow).score == 12
    wrong = graded(slow.replace(s.BEST, "attributes[0]"))
    assert any("did not finish" in check.message for check in wrong.failed)


def test_a_loop_on_the_long_table_leaves_time_for_the_later_tasks():
    endless = before(s.SHARES, "while len(examples) > 262: pass")
    assert lost(graded(endless, QUICK._replace(limits=Limits(0.25, 0.3, 5, 512)))) == {"entropy"}


@pytest.mark.skipif(obstacle() is not None, reason=str(obstacle()))
def test_a_python_without_o_path_is_confined_all_the_same(monkeypatch):
    monkeypatch.setattr(launch, "BOOT", f"import os; del os.O_PATH; {launch.BOOT}")
    assert graded(MODEL).score == 12
    assert "PermissionError" in graded(f"open({str(ROOT / 'README.md')!r})").failed[0].message


@pytest.fixture
def like_macos(monkeypatch):
    """There psutil calls every worker running, and some builds report far too little CPU time."""
    true_times = psutil.Process.cpu_times

    def low_times(process):
        return [seconds * 3 / 125 for seconds in true_times(process)]

    low_times.__dict__.update(true_times.__dict__)
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr(psutil.Process, "status", lambda _: "running")
    monkeypatch.setattr(psutil.Process, "cpu_times", low_times)


@pytest.mark.parametrize(
    ("name", "said"), [("sleep", "slept or waited"), ("endless-loop", "within 0.25 s of CPU")]
)
def test_sleeping_and_looping_code_is_stopped_as_on_macos(like_macos, name, said):
    patient = QUICK._replace(limits=Limits(0.25, 1, 60, 512))
    report = graded(ACCIDENTS[name], patient, only="structure")
    assert said in report.failed[0].message


def test_the_worker_keeps_systemroot_which_doctest_needs_on_windows(monkeypatch):
    monkeypatch.setattr(launch, "POSIX", False)
    monkeypatch.setitem(os.environ, "SYSTEMROOT", r"C:\Windows")
    check = "import doctest, os\nassert list(os.environ) == ['SYSTEMROOT']\n"
    assert graded(MODEL + check).score == 12
