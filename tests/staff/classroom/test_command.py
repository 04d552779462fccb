import json
import os
import subprocess
import sys
import time

import psutil
import pytest

from grader.common.errors import Refusal
from grader.engine.rubric import load_rubric
from grader.sandbox import confine
from grader.staff.classroom import command
from grader.staff.classroom.grading import jobs
from grader.staff.classroom.grading.pool import Crash, Pool
from grader.staff.classroom.store.database import open_store
from grader.staff.classroom.store.layout import STATE
from tests.intake.packing import notebook, tarred
from tests.samples import ACCIDENTS, IMPURE, MODEL, RIGHT, STARTER, WRONG
from tests.staff.classroom.making import (
    NAME,
    column,
    folder,
    grades,
    moodle,
    notes,
    worksheet,
    write,
    zipped,
)

GROUPS = list(load_rubric().points)
GRADER = [sys.executable, "-m", "grader"]
DATES = """[late]
time_zone = "Europe/Bucharest"
due = 2027-03-14T23:59:00
final = 2027-03-21
[late.extensions]
"S3@example.org" = 2027-03-17
"""


@pytest.fixture
def download(tmp_path):
    return folder(tmp_path / "class", {"a.py": MODEL, "b.py": WRONG["natural-log"]})


def test_a_mixed_class_gets_the_scores_of_the_one_file_command(tmp_path, run, out):
    sources = {
        "right": RIGHT["last-of-tied"],
        "wrong": WRONG["stops-at-zero-gain"],
        "impure": IMPURE["append"],
        "loops": ACCIDENTS["endless-loop"],
        "copies": "from reference.decision_tree_create import *",
    }
    files = {moodle(name, id): text for id, (name, text) in enumerate(sources.items(), 1)}
    files |= {
        moodle("right", 6, "hw.zip"): zipped({"hw/solution.py": MODEL, "hw/README.md": "Nodes"}),
        moodle("=1+1", 7, "report.pdf"): "",
        moodle("学生", 8, "hw.zip"): zipped({"../x.py": MODEL}),
        moodle("two", 9, "hw.zip"): zipped({"a.py": MODEL, "b.py": sources["wrong"]}),
    }
    rubric = write(tmp_path / "r.toml", "[limits]\ncpu_seconds = 0.2")
    options = ["--seed", "7", "--rubric", str(rubric)]
    code, _ = run(write(tmp_path / "class.zip", zipped(files)), *options)
    rows = grades(out)
    assert (code, len(rows)) == (1, 9)
    for name in ("wrong", "impure", "loops"):
        path = write(tmp_path / NAME, sources[name])
        alone = subprocess.run([*GRADER, path, *options, "--format", "json"], capture_output=True)
        report = json.loads(alone.stdout)
        assert 0 < float(rows[name]["score"]) == report["score"] < 12
        assert [float(rows[name][g]) for g in load_rubric().points] == [
            report["groups"][g]["points"] for g in load_rubric().points
        ]
    found = column(out, "score", "status")
    assert found["right (1)"] == found["right (6)"] == ("12", "graded")
    assert found["copies"] == ("0", "graded")
    assert found["'=1+1"] == ("", "no usable file")
    assert found["学生"] == ("", "archive refused")
    assert found["two"] == ("", "several files")
    assert notes(out, "right (1)") == ["no README"]
    assert notes(out, "right (6)") == ["file has another name: hw.zip/hw/solution.py"]
    assert "earned nothing" in rows["copies"]["notes"]
    assert len({(out / row["feedback"]).read_bytes() for row in rows.values()}) == 9


def test_work_is_never_passed_over_in_silence(tmp_path, run, out):
    old, flag_only = WRONG["natural-log"], STARTER.replace("BONUS = False", "BONUS = True")
    final = tarred({NAME: MODEL})
    handed_in = {
        "tar": {"old.py": old, "final.tar.gz": final},
        "twins": {NAME: old, "final.tar.gz": final},
        "notebook": {NAME: STARTER, "hw.ipynb": notebook("!pip install toolz", MODEL)},
        "flag": {NAME: flag_only, "tema1.py": MODEL},
        "rar": {NAME: MODEL, "final.rar": "x"},
        "only rar": {NAME: STARTER, "final.rar": "x"},
    }
    for name, files in handed_in.items():
        folder(tmp_path / "class" / name, files)
    run(tmp_path / "class")
    assert flag_only != STARTER
    assert column(out, "score", "file") == {
        "tar": ("12", f"final.tar.gz/{NAME}"),
        "twins": ("", ""),
        "notebook": ("12", "hw.ipynb"),
        "flag": ("12", "tema1.py"),
        "rar": ("12", NAME),
        "only rar": ("", ""),
    }
    for name, passed_over in (("tar", "old.py"), ("twins", "final.tar.gz"), ("rar", "final.rar")):
        assert passed_over in grades(out)[name]["notes"]


def test_a_run_killed_half_way_resumes_to_the_same_csv(tmp_path, run, out):
    kinds = [MODEL, WRONG["natural-log"], WRONG["given-order"], ACCIDENTS["syntax-error"]]
    files = {moodle("Student", n): f"{kinds[n % 4]}\n# {n}\n" for n in range(1, 17)}
    download = write(tmp_path / "class.zip", zipped(files))
    call = [*GRADER, "class", download, "--unconfined", "--seed", "5", "--jobs", "1", "--out"]
    with psutil.Popen([*call, out], stdout=subprocess.DEVNULL) as killed:
        log = out / f"{STATE}-wal"
        while not (log.exists() and log.stat().st_size > 200_000):
            assert killed.poll() is None
            time.sleep(0.005)
        helpers = killed.children(recursive=True)
        killed.kill()
    assert not (out / "grades.csv").exists()
    _, printed = run(download)
    assert "with seed 5" in printed
    assert 0 < int(printed.split("Graded ")[1].split()[0]) < 16
    subprocess.run([*call, tmp_path / "whole"], check=True, capture_output=True)
    assert (out / "grades.csv").read_bytes() == (tmp_path / "whole" / "grades.csv").read_bytes()
    assert not [one for one in helpers if one.is_running() and one.status() != "zombie"]


def test_a_second_run_grades_only_what_changed(tmp_path, download, run, out, monkeypatch):
    def graded(*options):
        return int(run(download, "--jobs", 1, *options)[1].split("Graded ")[1].split()[0])

    assert graded() == 2
    first = (out / "grades.csv").read_bytes()
    (out / grades(out)["a"]["feedback"]).unlink()
    assert graded() == 0
    assert (out / "grades.csv").read_bytes() == first
    assert (out / grades(out)["a"]["feedback"]).exists()
    assert graded("--rubric", write(tmp_path / "r.toml", DATES)) == 0
    write(download / "b.py", MODEL)
    assert graded() == 1
    write(tmp_path / "r.toml", "[points]\nentropy = 0.1\ngain = 0.2")
    assert graded() == 0
    assert column(out, "score") == {"a": ("9.8",), "b": ("9.8",)}
    program = [*jobs._program_files(), write(tmp_path / "new_check.py", "")]
    monkeypatch.setattr(jobs, "_program_files", lambda: program)
    assert graded() == 2


def test_the_fingerprint_follows_the_tables_and_the_seed():
    rubric = load_rubric()
    setups = [(rubric, 1), (rubric, 2), (rubric._replace(staff=rubric.public[:1]), 1)]
    assert len({jobs.fingerprint(*setup, True) for setup in setups * 2}) == 3


def test_the_seed_is_secret_and_recorded(tmp_path, run):
    download = folder(tmp_path / "class", {"a.pdf": ""})
    rubric = write(tmp_path / "r.toml", "seed = 42")

    def seed(*options):
        return int(run(download, *options)[1].split("seed ")[1].split(".")[0])

    first = seed()
    assert seed("--rubric", rubric) == first != seed("--out", tmp_path / "other")
    assert seed("--out", tmp_path / "third", "--rubric", rubric) == 42
    assert seed("--seed", 0) == seed() == 0


def test_lateness_and_adjustments_outlive_their_options(tmp_path, run, out):
    times = ["14 March 2027, 11:59 PM", "16 March 2027, 12:01 AM", "16 March 2027, 9:00 AM"]
    times += ["22 March 2027, 9:00 AM", "-", "-"]
    sheet = worksheet(*((n, f"S{n}", when) for n, when in enumerate(times, 1)), maximum="12.00")
    download = folder(tmp_path / "class", {moodle(f"S{n}", n): MODEL for n in range(1, 6)})
    changes = write(tmp_path / "a.csv", "student,points,reason\nS2,-0.25,A <flat> list\n")
    run(
        *(download, "--rubric", write(tmp_path / "r.toml", DATES), "--adjustments", changes),
        *("--gradebook", write(download / "sheet.csv", sheet)),
    )
    expected = {
        "S1": ("12", "0", "0", "graded"),
        "S2": ("10.75", "2", "1", "graded"),
        "S3": ("12", "0", "0", "graded"),
        "S4": ("0", "8", "4", "refused, too late"),
        "S5": ("12", "", "", "time unknown"),
        "S6": ("", "", "", "no submission"),
    }
    for _ in range(2):
        assert column(out, "score", "days_late", "penalty", "status") == expected
        uploaded = (out / "gradebook.csv").read_text(encoding="utf-8").splitlines()[1:]
        assert [line.split(",")[4] for line in uploaded] == ["12", "10.75", "12", "0", "", ""]
        page = (out / grades(out)["S2"]["feedback"]).read_text(encoding="utf-8")
        assert all(words in page for words in ("A &lt;flat&gt; list", "2 days late", "10.75/12"))
        changes.unlink(missing_ok=True)
        code, printed = run(download)
        assert code == 1
        assert "not final, so left out of the gradebook (1): S5" in printed
    run(download, "--adjustments", "none", "--gradebook", "none")
    assert column(out, "score")["S2"] == ("12",)
    assert not (out / "gradebook.csv").exists()
    (tmp_path / "r.toml").unlink()
    with pytest.raises(Refusal, match="which is gone"):
        run(download)


def test_canvas_lateness_is_flagged_and_not_invented(tmp_path, run, out):
    download = folder(tmp_path / "c", {f"a_LATE_1_8_{NAME}": MODEL, f"b_2_9_{NAME}": MODEL})
    rubric = write(tmp_path / "r.toml", DATES)
    run(download, "--rubric", rubric)
    assert column(out, "score", "days_late", "status") == {
        "a": ("12", "", "late, time unknown"),
        "b": ("12", "", "graded"),
    }
    run(download, "--times", write(tmp_path / "t.csv", "id,submitted\n1,2027-03-15 10:00"))
    assert column(out, "score", "days_late", "status") == {
        "a": ("11.5", "1", "graded"),
        "b": ("12", "", "graded"),
    }


def test_a_fault_is_nobodys_zero_and_keeps_the_last_result(download, run, out, monkeypatch):
    run(download)
    before = column(out, "score")
    write(download / "c.py", MODEL)
    with monkeypatch.context() as patch:
        patch.setattr(Pool, "grade", lambda _, todo, n: ((job, Crash("No.")) for job in todo))
        assert run(download, "--seed", 1)[0] == 3
    assert column(out, "score") == {**before, "c": ("",)}
    assert set(column(out, "status").values()) == {("grader fault",)}
    assert run(download)[0] == 0
    assert column(out, "score", "status")["c"] == ("12", "graded")


def test_a_stalled_file_is_graded_again_alone(download, run, out, monkeypatch):
    calls, real = [], Pool.grade

    def grade(pool, jobs, at_once):
        for job, answer in real(pool, jobs, at_once):
            calls.append((job.name, at_once))
            if job.name == "a.py" and at_once > 1:
                answer = answer._replace(stalled=True)
            yield job, answer

    monkeypatch.setattr(Pool, "grade", grade)
    run(download, "--jobs", 2)
    assert (sorted(calls[:2]), calls[2:]) == ([("a.py", 2), ("b.py", 2)], [("a.py", 1)])
    assert (grades(out)["a"]["score"], notes(out, "a")) == ("12", ["no README"])


def test_a_grading_process_that_dies_is_replaced():
    job = jobs.job_for(MODEL, NAME, "")
    with Pool(load_rubric(), 1) as pool:
        assert next(pool.grade([job], 1))[1].score == 12
        for process in pool._processes.values():
            process.kill()
        (_, lost), (_, next_one) = pool.grade([job, job], 1)
    assert isinstance(lost, Crash)
    assert next_one.score == 12


def test_a_download_in_the_current_folder_is_never_imported(tmp_path):
    planted = f"open({str(tmp_path / 'ran')!r}, 'w')"
    download = folder(tmp_path / "class", {"pickle.py": MODEL, "signal.py": MODEL})
    write(download / "threading.py", f"if __name__ == 'threading': {planted}")
    call = [*GRADER, "class", ".", "--out", "results", "--unconfined", "--jobs", "1"]
    for _ in range(2):
        subprocess.run(call, cwd=download, check=True, capture_output=True)
    assert column(download / "results", "score") == {
        "pickle": ("12",),
        "signal": ("12",),
        "threading": ("0",),
    }
    assert not (tmp_path / "ran").exists()


def test_names_in_any_script_survive_an_ascii_locale(tmp_path, out):
    download = folder(tmp_path / "class", {"Stüdent.pdf": "", "学生.pdf": ""})
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    call = [*GRADER, "class", download, "--out", out, "--unconfined"]
    assert subprocess.run(call, env=os.environ | locale, capture_output=True).returncode == 1
    assert list(grades(out)) == ["Stüdent", "学生"]
    assert all((out / row["feedback"]).exists() for row in grades(out).values())


def test_edits_and_lost_rows_are_kept_aside(download, run, out):
    run(download)
    edited = (out / "grades.csv").read_bytes() + b",late addition,5\r\n"
    write(out / "grades.csv", edited)
    assert "it was edited" in run(download)[1]
    assert (out / "grades.old-1.csv").read_bytes() == edited
    whole, page = (out / "grades.csv").read_bytes(), out / grades(out)["b"]["feedback"]
    (download / "b.py").unlink()
    assert "1 score moved" in run(download)[1]
    assert (out / "grades.old-2.csv").read_bytes() == whole
    assert not page.exists()


def test_nothing_of_the_tas_is_written_over(download, run, out):
    with pytest.raises(Refusal, match="the download itself"):
        run(download, "--out", download)
    mine = write(out / "gradebook.csv", "mine")
    with pytest.raises(Refusal, match="where this run writes"):
        run(download, "--gradebook", mine)
    with pytest.raises(Refusal, match="not from this command"):
        run(download)
    assert os.listdir(out) == ["gradebook.csv"]


def test_a_store_that_cannot_be_used_is_refused(download, run, out):
    with open_store(out) as store:
        with pytest.raises(Refusal, match="Another run"):
            run(download)
        store._database.execute("PRAGMA user_version = 99")
    with pytest.raises(Refusal, match="format 99"):
        run(download)
    write(out / STATE, "damaged " * 100)
    with pytest.raises(Refusal, match="damaged"):
        run(download)


def test_without_confinement_it_refuses_unless_told(download, run, out, monkeypatch):
    monkeypatch.setattr(confine, "obstacle", lambda: "no Landlock here")
    with pytest.raises(Refusal, match=r"no Landlock here.*Linux container.*--unconfined"):
        command.main([str(download), "--out", str(out)])
    assert not out.exists()
    code, printed = run(download)
    assert code == 0
    assert "ran unconfined" in printed


def test_a_worksheet_with_other_names_for_the_same_ids_is_pointed_out(tmp_path, run, out):
    sheet = write(tmp_path / "w.csv", worksheet((1, "Student Z", "-"), (2, "B, Student", "-")))
    files = {moodle("Student A", 1): MODEL, moodle("Student B", 2): MODEL}
    run(folder(tmp_path / "moodle", files), "--gradebook", sheet)
    flagged = [who for who, (notes,) in column(out, "notes").items() if "another name in" in notes]
    assert flagged == ["Student A"]
