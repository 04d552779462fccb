import shutil
import tomllib

import pytest

from grader.staff import processes
from grader.staff.classroom.grades.notes import VERY_ALIKE
from grader.staff.classroom.likeness import comparing
from grader.staff.classroom.pages.staff import StaffPages
from tests.samples import MODEL, ROOT, STARTER
from tests.staff.classroom.making import NAME, folder, grades, page_text, read_csv, write

SAMPLE = tomllib.loads((ROOT / "grader/staff/sample/students.toml").read_text(encoding="utf-8"))
CODE = {one["name"][-1]: one.get("code") for one in SAMPLE["students"]}  # E is a copy of B


@pytest.fixture
def download(tmp_path):
    def download(sources, name="class"):
        return folder(tmp_path / name, {f"{who}/{NAME}": text for who, text in sources.items()})

    return download


def flagged(out):
    return {who for who, row in grades(out).items() if VERY_ALIKE in row["notes"]}


def test_copies_are_ranked_and_flagged_for_the_staff_alone(download, run, out):
    sources = {"a": CODE["A"], "b": CODE["B"], "e": CODE["E"], "c": CODE["C"], "model": MODEL}
    sources |= {"idle": STARTER, "idle too": STARTER, "last year": CODE["F"]}
    run(download(sources), "--against", download({"old": CODE["F"]}, "2026"))
    rows = read_csv(out / "similar.csv")
    closest = {row["student"]: row["closest"] for row in rows}
    assert len(rows) == len(closest) == 8
    assert [closest[who] for who in ("b", "e", "model", "last year", "idle")] == [
        *("e", "b", "the model answer", "old in 2026", "")
    ]
    similarities = [float(row["similarity"] or 0) for row in rows]
    assert similarities == sorted(similarities, reverse=True)
    assert flagged(out) == {"b", "e", "model", "last year"}
    assert (grades(out)["model"]["score"], grades(out)["model"]["status"]) == ("12", "graded")
    assert not any(
        word in page_text(out, "model")
        for word in ("% alike", "same text", VERY_ALIKE, "model answer")
    )


def test_several_processes_make_the_same_files_as_one(download, run, out, monkeypatch):
    def files_from(*options):
        run(students, "--seed", 1, *options)
        made = [out / "similar.csv", *(out / "staff").iterdir()]
        files = {path.name: path.read_bytes() for path in made}
        shutil.rmtree(out)
        return files

    students = download({name: code for name, code in CODE.items() if code})
    monkeypatch.setattr(processes, "WORTH_A_PROCESS", 1)
    monkeypatch.setattr(processes, "QUICK_BATCH", 2)
    monkeypatch.setattr(processes, "BATCHES_AHEAD", 1)
    alone = files_from("--jobs", 1)
    assert len(alone) > 5
    assert files_from("--jobs", 2) == alone


def test_an_unchanged_rerun_compares_nothing_and_makes_no_page(download, run, out, monkeypatch):
    old = download({"old": CODE["B"]}, "2026")
    new = download({"a": CODE["A"], "e": CODE["E"]})
    run(new, "--against", old)
    (old / "old" / NAME).unlink()
    with monkeypatch.context() as patch:
        patch.delattr(comparing, "fingerprint")
        patch.delattr(comparing, "rank")
        patch.delattr(StaffPages, "_values")
        assert "As before: --against" in run(new)[1]
    assert flagged(out) == {"e"}
    run(new, "--against", "none")
    assert flagged(out) == set()
    assert not any(VERY_ALIKE in one.read_text("utf-8") for one in (out / "staff").iterdir())


def test_a_team_is_not_a_copy_of_itself(download, run, out, tmp_path):
    teams = write(tmp_path / "teams.csv", "student,team\na,one\nmate,one\n")
    run(download({"a": CODE["A"], "c": CODE["C"]}), "--teams", teams)
    assert flagged(out) == set()
    closest = {row["student"]: row["closest"] for row in read_csv(out / "similar.csv")}
    assert closest["mate"] == closest["a"] != "mate"
