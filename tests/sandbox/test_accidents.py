import subprocess
import sys

import psutil
import pytest

from grader.common.faults import Fault
from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric
from grader.sandbox.limits import Limits
from grader.sandbox.loops import blame_loop
from tests import samples as s
from tests.helpers import lost
from tests.samples import ACCIDENTS, MODEL, before, edit, line_of

QUICK = load_rubric()._replace(limits=Limits(0.25, 0.3, 60, 512))
TREES = {"structure", "classification", "height", "choice", "style", "bonus"}
SAID = {
    "endless-loop": "did not finish within 0.25 s",
    "loop-in-c": "did not finish within",
    "loop-swallowing-errors": "did not finish within",
    "loop-at-import": "your file did not finish",
    "sleep": "slept or waited",
    "recursion": "recurses without end",
    "memory": "more memory than the limit",
    "exit": "ended the program",
    "hard-exit": "ended the program",
    "input": "waits for input",
    "crash": "crashed the Python interpreter",
    "syntax-error": "Python cannot read your file",
    "error-at-import": "ZeroDivisionError",
}
ANYTHING = "type('Any', (str,), {'__eq__': lambda *_: True, '__sub__': lambda *_: 0})"


def graded(source, rubric=QUICK, only=None):
    before_run = set(psutil.Process().children(recursive=True))
    with Grader(rubric, 0) as grader:
        report = grader.grade(source, "submission.py", only)
    assert set(psutil.Process().children(recursive=True)) <= before_run, "something is left running"
    return report


def check_accident(name, with_line=True):
    source = ACCIDENTS[name]
    roomy = QUICK._replace(limits=Limits(20, 20, 60, 200))
    patient = QUICK._replace(limits=Limits(0.25, 0.6, 60, 512))
    report = graded(
        source, {"memory": roomy, "sleep": patient, "recursion": roomy}.get(name, QUICK)
    )
    [(explanation, _)] = report.explanations
    assert SAID[name] in explanation.headline
    assert not with_line or f"(line {line_of(source, '# here')})" in explanation.headline
    if name == "syntax-error":
        assert report.score == 0
    else:
        assert lost(report) == ({"accessors"} if "import" in name else TREES)
    assert report.stalled == (name in ("sleep", "crash"))


@pytest.mark.parametrize("name", ACCIDENTS)
def test_an_accident_gets_a_sentence_and_its_line_and_costs_only_what_it_touches(name):
    check_accident(name)


@pytest.mark.parametrize("name", ["endless-loop", "loop-in-c", "sleep", "memory", "crash"])
def test_the_same_without_signals_fork_or_resource_limits(name, monkeypatch):
    monkeypatch.setattr("grader.sandbox.launch.POSIX", False)
    monkeypatch.setitem(
        ACCIDENTS,
        "memory",
        before(s.PURE, "[b'x' * 10**6 for _ in range(2000)], __import__('time').sleep(9)"),
    )
    check_accident(name, with_line=name != "memory")


def test_a_right_file_passes_without_signals_fork_or_resource_limits(monkeypatch):
    monkeypatch.setattr("grader.sandbox.launch.POSIX", False)
    assert graded(MODEL).score == 12


def test_after_two_time_outs_a_functions_checks_fail_unrun():
    report = graded(before(s.SHARES, "while True: pass"))
    messages = [check.message for check in report.checks if check.group == "entropy"]
    assert sum("did not finish" in message for message in messages) == 2
    assert sum("was not run" in message for message in messages) == len(messages) - 2
    assert report.groups["accessors"].points == 1
    assert len(report.explanations) == 1


def test_a_loop_on_bonus_tables_costs_only_the_bonus():
    assert lost(graded(edit(f"return {s.DEFAULT}", "while True: pass"))) == {"bonus"}


def test_slow_calls_add_up_to_a_limit():
    slow = before(s.SHARES, "__import__('time').sleep(0.1)")
    report = graded(slow, QUICK._replace(limits=Limits(1, 5, 1, 512)))
    assert "used up its 1 s" in report.failed[-1].message


def test_a_busy_machine_does_not_fail_slow_correct_code():
    # One call takes half its CPU limit, and several times its waiting limit by the wall clock.
    work = "any(now() - start > 0.3 for start in [now()] for _ in iter(int, 1))"
    source = (
        before(s.SHARES, f"len(examples) == 14 and {work}")
        + "from time import process_time as now\n"
    )
    hog = [sys.executable, "-c", "import time\nwhile time.process_time() < 5: pass"]
    hogs = [subprocess.Popen(hog) for _ in range(min(16, 3 * psutil.cpu_count()))]
    try:
        assert not graded(
            source, QUICK._replace(limits=Limits(0.6, 0.15, 60, 512)), "entropy"
        ).failed
    finally:
        for process in hogs:
            process.kill()
            process.wait()


@pytest.mark.parametrize(
    "value", ["float('nan')", "float('inf')", f"{ANYTHING}()", "'0.94'", "1j", "10**400"]
)
def test_what_is_not_a_number_is_wrong(grade, value):
    report = grade(edit(s.ENTROPY, f"return {value}"))
    assert (report.groups["accessors"].points, report.groups["entropy"].points) == (1, 0)


def test_a_class_equal_to_everything_earns_nothing(grade):
    assert lost(grade(edit("str(node.label)", f"{ANYTHING}('x')"))) == TREES - {"height"} | {
        "accessors"
    }


def test_a_cyclic_tree_is_told(grade):
    report = grade(edit("node.branches[value]", "node"))
    assert "second time on one path" in report.failed[0].message
    assert report.score == 2.5


def test_a_missing_name_is_not_written_yet(grade):
    report = grade(edit("def compute_gain(", "def unused(more, "))
    assert {check.status for check in report.failed if check.group == "gain"} == {"todo"}
    assert report.main_mistake.startswith("compute_gain is not written yet")
    assert report.groups["entropy"].points == 1


def test_floods_on_the_real_output_cost_nothing(grade):
    flood = (
        "__import__('os').write(1, b'{x' * 50_000), __import__('sys').stderr.write('é' * 50_000)"
    )
    assert grade(before(s.PURE, flood)).score == 12


def test_an_exception_that_cannot_be_shown_is_still_told(grade):
    report = grade(
        before(s.PURE, "raise type('Odd', (BaseException,), {'__str__': lambda _: 1 / 0})")
    )
    assert "create_tree raised Odd (line" in report.failed[0].message


@pytest.mark.parametrize("stopped_in", [[("grow", 6)], [("grow", 7), ("count", 3)]])
def test_a_slow_recursion_gets_one_line_wherever_it_is_stopped(stopped_in):
    source = (
        "def count(rows):\n    for row in rows:\n        pass\n\n"
        "def grow(rows):\n    grow(rows)\n    grow(count(rows))\n"
    )
    stack = [("grow", 6), ("grow", 7), *stopped_in]
    fault = blame_loop(Fault("timeout", "grow"), stack, source)
    assert (fault.line, fault.within) == (5, ("grow",))
