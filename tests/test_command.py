import os
import subprocess
import sys

import psutil
import pytest

from grader import __main__, command
from grader.engine.rubric import load_rubric
from tests.helpers import as_json, cli, run
from tests.samples import ACCIDENTS, MODEL, RIGHT, ROOT, STARTER, WRONG, edit


@pytest.mark.parametrize(("source", "code"), [(MODEL, 0), (STARTER, 1), (WRONG["natural-log"], 1)])
def test_exit_codes(saved, source, code):
    assert cli(saved(source)).returncode == code


def test_json_has_the_documented_keys(saved):
    data = as_json(saved(WRONG["natural-log"]))
    assert (data["format"], data["score"], data["max_score"]) == (1, 11, 10)
    assert tuple(data["groups"]) == tuple(load_rubric().points)
    check = next(check for check in data["checks"] if check["id"] == "entropy/weather")
    assert (check["group"], check["status"], check["mistake"]) == (
        "entropy",
        "failed",
        "natural-log",
    )
    example = check["counterexample"]
    assert len(example["examples"]) == 2
    assert all(
        row[example["class_attr"]["name"]] in example["class_attr"]["values"]
        for row in example["examples"]
    )


def test_only_grades_one_group(saved):
    path = saved(WRONG["natural-log"])
    assert cli(path, "--only", "choice").returncode == 0
    done = cli(path, "--only", "entropy")
    assert (done.returncode, done.stdout.split("\n")[0]) == (1, "entropy  0/1")
    assert "natural-log" in done.stdout


def test_a_seed_repeats_its_report_and_another_changes_the_tables(saved):
    path = saved(edit("import log2", "import log as log2", source=RIGHT["random-ties"]))
    first, again, other = (as_json(path, "--seed", seed) for seed in (7, 7, 8))
    assert first == again
    assert first["groups"] == other["groups"]
    assert first["checks"] != other["checks"]


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"\xef\xbb\xbf" + MODEL.replace("\n", "\r\n").encode(), "notepad.py"),
        (MODEL.replace("\n", "\r").encode(), "old mac.py"),
        (f"# coding: cp1250\n{MODEL}# ď\n".encode("cp1250"), "decision_tree_create (1).py"),
        (f"{MODEL}# ď\nt = json = grader = 1\n".encode(), "a folder/решение.txt"),
    ],
    ids=["bom-crlf", "cr", "coding-line", "any-name"],
)
def test_what_python_would_run_grades_the_same(saved, data, name):
    assert as_json(saved(data, name), env={"LC_ALL": "C", "PYTHONUTF8": "0"})["score"] == 12


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\x00\x00", "not text"),
        (MODEL.encode("utf-16"), "Save it as UTF-8"),
        (b"#" * 1_000_001, "over 1 MB"),
        (b"x = '\xe9'", "UTF-8"),
    ],
    ids=["binary", "utf-16", "large", "undeclared-encoding"],
)
def test_what_is_not_source_is_refused(saved, data, cause):
    done = cli(saved(data))
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("args", "cause"), [(["no.py"], "Cannot read no.py"), (["docs"], "folder"), ([], "FILE")]
)
def test_a_wrong_call_is_refused(args, cause):
    done = cli(*args)
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_students_other_files_shadow_nothing(saved):
    for name in ("random", "json", "test_data", "toolz", "argparse"):
        saved("raise SystemExit(9)", f"{name}.py")
    assert as_json("submission.py", cwd=saved(MODEL).parent)["score"] == 12


def test_a_fault_of_the_grader_is_not_a_zero(saved, monkeypatch, capsys):
    monkeypatch.setattr("grader.sandbox.launch.BOOT", "import absent")
    assert __main__.main([str(saved(MODEL)), "--format", "json"]) == 3
    out, err = capsys.readouterr()
    assert out == ""
    assert "The grader itself failed" in err


@pytest.mark.parametrize("form", command.FORMATS)
def test_a_students_run_loads_nothing_heavy(saved, form):
    loaded = run(
        "-X", "importtime", "-m", "grader", saved(WRONG["lowest-gain"]), "--format", form
    ).stderr
    assert "grader.engine.grading" in loaded
    assert not [
        name
        for name in ("hypothesis", "numpy", "grader.staff", "grader.intake", "reference")
        if name in loaded
    ]


def test_watch_grades_again_on_each_save(saved):
    path = saved(STARTER)
    watch = [sys.executable, "-m", "grader", path, "--watch", "--format", "json"]
    with subprocess.Popen(
        watch, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=ROOT
    ) as process:
        try:
            assert b'"score": 0.0' in process.stdout.readline()
            os.replace(saved(MODEL, "draft"), path)  # as editors save
            assert b'"score": 12' in process.stdout.readline()
            path.write_text(WRONG["natural-log"], encoding="utf-8")
            assert b'"score": 11' in process.stdout.readline()
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a worker with its parent")
def test_killing_the_grader_leaves_no_worker(saved):
    grading = [sys.executable, "-m", "grader", saved(ACCIDENTS["loop-at-import"])]
    with subprocess.Popen(grading, cwd=ROOT) as process:
        parent = psutil.Process(process.pid)
        while not any(child.cpu_times().user > 0.3 for child in parent.children()):
            assert process.poll() is None
        workers = parent.children()
        process.kill()
    _, alive = psutil.wait_procs(workers, timeout=2)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and a POSIX shell")
@pytest.mark.parametrize("form", ["text", "html"])  # less than a buffer, and more
@pytest.mark.parametrize(
    ("redirection", "cause"), [(">/dev/full", "No space left"), (">&-", "it is closed")]
)
def test_a_full_or_closed_output_gives_one_line(saved, form, redirection, cause):
    grading = [sys.executable, "-m", "grader", saved(STARTER), "--format", form]
    done = run("-c", f'"$@" {redirection}', "sh", *grading, python="sh")
    [line] = done.stderr.splitlines()
    assert (done.returncode, cause in line) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and a POSIX shell")
@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_a_refusal_keeps_its_exit_code_without_an_error_stream(redirection):
    done = run(
        "-c", f'"$@" {redirection}', "sh", sys.executable, "-m", "grader", "no.py", python="sh"
    )
    assert (done.returncode, done.stdout) == (2, "")
