"""Teams, and the downloads that name people in their own ways."""

import pytest

from grader.common.errors import Refusal
from tests.samples import MODEL, STARTER
from tests.staff.classroom.making import (
    NAME,
    column,
    folder,
    grades,
    gradescope_metadata,
    moodle,
    notes,
    read_csv,
    worksheet,
    write,
)
from tests.staff.classroom.platforms import members_of

DUE = "[late]\ndue = 2027-03-14T12:00:00"


def test_a_list_of_teams_needs_no_gradebook(tmp_path, run, out):
    download = folder(tmp_path / "c", {f"team-1/{NAME}": MODEL, "c.py": STARTER, "e.py": MODEL})
    teams = "Student;Team\na;Team 1\nb;Team 1\nc;2\nd;2\ne;\n"
    run(download, "--teams", write(tmp_path / "t.csv", teams))
    assert column(out, "score") == dict(
        zip("abcde", zip(["12", "12", "0", "0", "12"]), strict=True)
    )


def test_a_team_that_handed_in_twice_is_listed_and_never_guessed(tmp_path, run, out):
    download = folder(tmp_path / "c", {"a.py": MODEL, "b.py": STARTER})
    _, printed = run(download, "--teams", write(tmp_path / "t.csv", "name,team\na,X\nb,X\nc,X\n"))
    assert column(out, "score") == {"a": ("12",), "b": ("0",), "c": ("",)}
    assert "handed in more than once (3)" in printed


def test_teammates_of_one_who_handed_in_get_their_own_pages_in_moodle(tmp_path, run, out):
    download = folder(tmp_path / "c", {moodle("Student A", 1): MODEL})
    sheet = write(tmp_path / "w.csv", worksheet((1, "Student A", "-"), (2, "Student B", "-")))
    teams = write(tmp_path / "t.csv", "email,team\ns1@example.org,X\ns2@example.org,X\n")
    run(download, "--gradebook", sheet, "--teams", teams)
    assert [row["Grade"] for row in read_csv(out / "gradebook.csv")] == ["10", "10"]
    assert [name.split("_")[1] for name in members_of(out / "feedback.zip")] == ["1", "2"]
    for rows, words in [("9,X", "no student is called"), ("1,X\n1,Y", "in X too")]:
        write(teams, f"id,team\n{rows}")
        with pytest.raises(Refusal, match=words):
            run(download)


def test_an_older_moodle_names_the_team_before_each_member(tmp_path, run, out):
    download = folder(tmp_path / "c", {moodle("Team A-Student A", 1): MODEL})
    sheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
    sheet += "Participant 1,Student A,x,Team A,,12"
    run(download, "--gradebook", write(tmp_path / "w.csv", sheet))
    assert read_csv(out / "gradebook.csv")[0]["Grade"] == "12"
    assert notes(out, "Team A-Student A") == ["no README"]


def test_gradescopes_export_gives_names_teams_and_times(tmp_path, run, out):
    people = {71: [("Student A", "0071"), ("Student B", 2)], 72: [("Student C", 3)]}
    files = {f"submission_71/{NAME}": MODEL, f"submission_72/{NAME}": STARTER}
    files["submission_metadata.yml"] = gradescope_metadata(people)
    export = "Student,ID,SIS User ID,T (1)\nOther,2,0071,\nStudent B,3,x,\nStudent C,4,y,\n"
    run(
        folder(tmp_path / "c" / "assignment_9_export", files).parent,
        *("--rubric", write(tmp_path / "r.toml", DUE)),
        *("--gradebook", write(tmp_path / "e.csv", export)),
    )
    assert list(column(out, "id", "days_late").values()) == [("0071", "1"), ("2", "1"), ("3", "1")]
    assert [row["T (1)"] for row in read_csv(out / "gradebook.csv")] == ["11.5", "11.5", "0"]


def test_blackboards_last_attempt_counts_unless_the_ta_chooses(tmp_path, run, out):
    start = "Trees_a_attempt_2027-03-{}-10-00-00".format
    files = {f"{start(14)}.txt": "", f"{start(14)}_{NAME}": STARTER, f"{start(15)}_{NAME}": MODEL}
    download = folder(tmp_path / "c", files)
    run(download, "--rubric", write(tmp_path / "r.toml", DUE))
    assert column(out, "score", "days_late") == {"a": ("11.5", "1")}
    assert "earlier attempts not graded: attempt 2027-03-14-10-00-00" in grades(out)["a"]["notes"]
    sheet = f"student,reason,file\na,Asked,attempt 2027-03-14-10-00-00/{NAME}"
    run(download, "--adjustments", write(tmp_path / "a.csv", sheet))
    assert column(out, "score") == {"a": ("0",)}


def test_canvass_own_late_policy_leaves_nothing_to_wait_for(tmp_path, run, out):
    download = folder(tmp_path / "c", {f"a_LATE_1_8_{NAME}": MODEL})
    run(download, "--rubric", write(tmp_path / "r.toml", "[late]\npoints_per_day = 0"))
    assert column(out, "score", "status") == {"a": ("12", "graded")}


def test_an_anonymous_canvas_download_says_why_nobody_is_matched(tmp_path, run, out):
    download = folder(tmp_path / "c", {f"anon_aB3_8_{NAME}": MODEL})
    export = write(tmp_path / "e.csv", "Student,ID,Section,T (1)\nStudent A,8,One,\n")
    assert "anonymous download" in run(download, "--gradebook", export)[1]
    assert read_csv(out / "gradebook.csv")[0]["T (1)"] == ""
    assert list(members_of(out / "feedback.zip")) == ["anon_aB3_8_feedback.py"]
