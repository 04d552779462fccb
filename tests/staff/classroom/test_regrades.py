"""Running again: what moves, what is said about it, and what is kept."""

import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from grader.common.errors import Refusal
from grader.engine.results import Report
from grader.staff.classroom.command import main
from grader.staff.classroom.grading.pool import Pool
from grader.staff.classroom.store.database import open_store
from grader.staff.classroom.store.encoding import decode, encode
from tests.samples import ACCIDENTS, MODEL, STARTER, WRONG
from tests.staff.classroom.making import (
    NAME,
    column,
    folder,
    grades,
    moodle,
    notes,
    page_text,
    read_csv,
    write,
)

FORMAT_1 = Path(__file__).with_name("format_1")


@pytest.fixture
def download(tmp_path):
    return folder(tmp_path / "class", {f"a/{NAME}": MODEL, "a/README": "Nodes", f"b/{NAME}": MODEL})


def changes(out):
    return [tuple(row.values()) for row in read_csv(out / "changes.csv")]


def test_new_weights_and_dates_run_no_student_code(tmp_path, download, run, out, monkeypatch):
    write(download / "b" / NAME, MODEL.replace("BONUS = True", "BONUS = False"))
    run(download)
    assert not (out / "changes.csv").exists()
    monkeypatch.delattr(Pool, "_start")
    rubric = write(tmp_path / "r.toml", "[points]\nbonus = 1\nstyle = 2")
    assert "1 score moved" in run(download, "--rubric", rubric)[1]
    assert changes(out) == [("b", "10", "11", "new weights")]
    assert "Final score: 11/11" in page_text(out, "b")

    write(rubric, "maximum = 11\n[late]\ndue = 2027-03-14\npercent_per_day = 10")
    run(download, "--times", write(tmp_path / "t.csv", "id,submitted\na,2027-03-14\nb,2027-03-16"))
    assert column(out, "score", "penalty") == {"a": ("11", "0"), "b": ("8", "2")}
    assert changes(out)[0] == ("a", "12", "11", "a new maximum")
    assert "new weights; days late went from 0 to 2" in changes(out)[1][3]
    assert "Capped at the course's maximum 11" in page_text(out, "a")
    assert "2 days late, 20% off" in page_text(out, "b")
    kept = [read_csv(out / f"grades.old-{number}.csv")[1]["score"] for number in (1, 2)]
    assert kept == ["10", "11"]


def test_a_new_file_and_a_student_who_left_are_causes(download, run, out):
    run(download)
    write(download / "a" / NAME, STARTER)
    (download / "b").rename(download / "c")
    run(download)
    assert changes(out) == [
        ("a", "12", "0", "another file was graded"),
        ("c", "", "12", "new in the class"),
        ("b", "12", "", "no longer in the download"),
    ]


def test_sheets_of_adjustments_add_up(tmp_path, download, run, out):
    one, two, three = (
        write(tmp_path / f"{name}.csv", f"student,points,reason\na,-{points},{name}")
        for name, points in (("one", 1), ("two", 2), ("three", 4))
    )

    def score(*sheets):
        run(download, *(word for sheet in sheets for word in ("--adjustments", sheet)))
        return grades(out)["a"]["score"]

    assert score(one, two) == "9"
    assert score(three) == score(three, one) == "5"
    two.unlink()
    assert score() == "5"
    assert score(one.rename(write(tmp_path / "moved" / "one.csv", ""))) == "5"
    with pytest.raises(Refusal, match=r"twice: see .*three.csv, line 2.*--adjustments none"):
        score(shutil.copy(three, tmp_path / "again.csv"))
    assert score("none", three) == score() == "8"


@pytest.mark.parametrize("copy", ["fixed/a.py", "fixed", "./decision_tree_create.py"])
def test_the_tas_own_copy_is_graded_with_the_difference_shown(tmp_path, download, run, out, copy):
    write(download / "a" / NAME, MODEL + "oops(\n")
    folder(tmp_path, {"fixed/a.py": MODEL, NAME: MODEL})
    sheet = write(
        tmp_path / "a.csv", f"student,points,reason,file\na,-1,We closed a bracket,{copy}"
    )
    run(download, "--adjustments", sheet)
    assert (grades(out)["a"]["score"], notes(out, "a")) == ("11", ["the staff's copy was graded"])
    assert "-oops(" in page_text(out, "a")
    assert str(tmp_path) not in page_text(out, "a")


def test_an_adjustment_with_no_effect_is_listed(tmp_path, download, run, out):
    folder(download, {"c/x.pdf": "", f"d/{NAME}": STARTER, f"e/{NAME}": MODEL, "f/x.pdf": ""})
    rows = [f"a,,,{NAME},Same file", "b,,9,,Oral", "b,1,,,Overridden", "c,1,,,No score"]
    rows += ["d,-1,,,Below zero", "e,,,,A comment", "e,1,,,Counts", "f,,,gone.py,No file"]
    sheet = "\n".join(["student,points,score,file,reason", *rows])
    _, printed = run(download, "--adjustments", write(tmp_path / "a.csv", sheet))
    assert "adjustment has no effect (5): a; b; c; d; f" in printed
    assert '"Overridden"' in grades(out)["b"]["notes"]
    assert column(out, "score", "adjustment")["b"] == ("9", "-3")


def forget(table):
    def damage(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute(f"DELETE FROM {table}")

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        Path.unlink,
        forget("facts"),
    ],
    ids=["emptied", "cut", "deleted", "forgotten"],
)
def test_a_damaged_store_is_refused_with_a_way_out_that_works(tmp_path, download, run, out, damage):
    run(download, "--adjustments", write(tmp_path / "a b.csv", "student,points,reason\na,-1,Flat"))
    before = (out / "grades.csv").read_bytes()
    seed = (out / "summary.html").read_text(encoding="utf-8").split("the seed, ")[1].split(".")[0]
    damage(out / "state.sqlite")
    for _ in range(2):
        with pytest.raises(Refusal, match=f"(?s)damaged.*--seed {seed}") as refusal:
            run(download)
    assert (out / "grades.csv").read_bytes() == before
    assert main(shlex.split(str(refusal.value).splitlines()[-1])[4:]) == 0
    assert (tmp_path / "out-new" / "grades.csv").read_bytes() == before


def test_the_folder_keeps_each_students_source_and_readme(download, run, out):
    run(download)
    with open_store(out) as store:
        work = store.works()["a//"]
        assert (store.text(work.source_key), store.text(work.readme_key)) == (MODEL, "Nodes")
        assert store.report(work.report_key).score == 12


@pytest.mark.parametrize(
    "source",
    [MODEL, STARTER, ACCIDENTS["syntax-error"], *list(WRONG.values())[::6]],
    ids=lambda source: str(len(source)),
)
def test_a_stored_report_comes_back_whole(grade, source):
    report = grade(source)
    stored = decode(encode(report), Report)
    assert (stored.score, stored.checks) == (report.score, report.checks)


def test_a_folder_of_format_1_opens_whole(tmp_path, run, out):
    shutil.copytree(FORMAT_1 / "results", out)
    files = {moodle("Student A", 1): MODEL, moodle("Student B", 2): MODEL}
    files |= {moodle("Student C", 3): MODEL, moodle("Student D", 4, "notes.pdf"): "x"}
    download = folder(tmp_path / "class", files)
    _, printed = run(download, "--rubric", FORMAT_1 / "course.toml")
    assert "with seed 4242" in printed
    assert column(out, "score", "adjustment", "days_late") == {
        "Student A": ("11", "-1", "0"),
        "Student B": ("11", "0", "2"),
        "Student C": ("12", "0", "0"),
        "Student D": ("", "", ""),
    }
    assert [row["Grade"] for row in read_csv(out / "gradebook.csv")] == ["11", "11", "12", ""]
    assert [change[:3] for change in changes(out)] == [("Student C", "0", "12")]
    earlier = (FORMAT_1 / "results" / "grades.csv").read_bytes()
    assert (out / "grades.old-1.csv").read_bytes() == earlier
    assert "edited" not in printed
    assert "Graded 0 new files" in run(download)[1]
