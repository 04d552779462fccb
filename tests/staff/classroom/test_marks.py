import pytest

from grader.common.errors import Refusal
from grader.staff.classroom.grades.notes import OUTDATED
from tests.samples import MODEL, WRONG
from tests.staff.classroom.making import (
    column,
    grades,
    moodle,
    notes,
    page_text,
    read_csv,
    worksheet,
    write,
    zipped,
)

RUBRIC = "seed = 1\n[manual]\nreadme = 1\nclear_names = 1.5\n"
HEADER = "student,readme,clear_names,comment\n"
PEOPLE = [(1, "Student A", "-"), (2, "Student B", "-")]


@pytest.fixture
def grade(tmp_path, run):
    """Grades two students, of whom B has 9 of the 10 automatic points and the bonus."""

    def grade(*options, a=MODEL, rubric=RUBRIC):
        files = {moodle("Student A", 1): a, moodle("Student B", 2): WRONG["natural-log"]}
        download = write(tmp_path / "class.zip", zipped(files))
        return run(download, "--rubric", write(tmp_path / "r.toml", rubric), *options)

    return grade


def test_a_course_of_80_automatic_and_20_manual_points_gets_the_right_gradebook(
    grade, out, tmp_path
):
    automatic = "[points]\nbonus = 0\nentropy = 35\ngain = 37.5\n"  # the other groups have 7.5
    rubric = f"{automatic}[manual]\nreadme = 20"
    book = write(tmp_path / "w.csv", worksheet(*PEOPLE, maximum="100.00"))
    code, printed = grade("--gradebook", book, rubric=rubric)
    assert code == 1 and "2 students to mark by hand" in printed
    assert [row["Grade"] for row in read_csv(out / "gradebook.csv")] == ["", ""]
    assert "Not final: 45/100" in page_text(out, "Student B")

    write(out / "marks/ta.csv", "student,readme,comment\nStudent A,17.5,Clear\nStudent B,0,")
    code, printed = grade(rubric=rubric)
    assert code == 0 and "Graded 0 new files" in printed
    assert [row["Grade"] for row in read_csv(out / "gradebook.csv")] == ["97.5", "45"]
    assert column(out, "readme", "status")["Student A"] == ("17.5", "graded")
    assert read_csv(out / "changes.csv")[0]["cause"] == "marks by hand went from 0 to 17.5"
    page = page_text(out, "Student A")
    assert "readme, by hand, of 20 +17.5" in page and "From the staff: Clear" in page


def test_new_manual_points_run_no_student_code(grade):
    grade(rubric="seed = 1")
    assert "Graded 0 new files" in grade()[1]


def test_sheets_merge_and_two_marks_for_one_cell_are_never_guessed(grade, out):
    write(out / "marks/one.csv", HEADER + "Student A,1,,Good\nStudent B,1,1,")
    write(out / "marks/two.csv", HEADER + "Student A,1.0,0.5,Short\nStudent B,0.5,1,")
    assert grade()[0] == 1
    assert column(out, "score", "readme", "status") == {
        "Student A": ("13.5", "1", "graded"),
        "Student B": ("12", "", "marks differ"),
    }
    assert notes(out, "Student B")[0] == "marks differ: readme is 1 in one.csv and 0.5 in two.csv"
    assert all(word in page_text(out, "Student A") for word in ("Good", "Short"))
    assert "one.csv" not in page_text(out, "Student B")


def test_an_adjustment_that_two_sheets_give_counts_once_and_lateness_comes_last(grade, out):
    for name in ("one", "two"):
        text = "student,readme,clear names,adjustment,reason\n1,1,1,-2,A flat list"
        write(out / f"marks/{name}.csv", text)
    times = write(out.parent / "t.csv", "student,submitted\n1,2027-03-15 09:00\n2,2027-03-25 09:00")
    late = "[late]\ndue = 2027-03-14\nfinal = 2027-03-20\npercent_per_day = 50"
    grade("--times", times, rubric=RUBRIC + late)
    assert column(out, "score", "status") == {
        "Student A": ("6", "graded"),
        "Student B": ("0", "refused, too late"),  # so it waits for no mark
    }


@pytest.mark.parametrize("is_read_in_between", [True, False])
def test_a_typed_mark_is_flagged_once_the_code_changes(grade, out, is_read_in_between):
    grade()
    write(out / "marks/ta.csv", HEADER + "Student A,1,1,\nStudent B,1,1,")
    if is_read_in_between:
        grade()
        assert OUTDATED not in grades(out)["Student A"]["notes"]
    for _ in range(2):
        grade(a=MODEL + "\n# later\n")
        assert f"{OUTDATED}: readme, clear_names" in notes(out, "Student A")
        assert OUTDATED not in grades(out)["Student B"]["notes"]
    write(out / "marks/ta.csv", HEADER + "Student A,0.5,1,\nStudent B,1,1,")
    grade(a=MODEL + "\n# later\n")
    assert f"{OUTDATED}: clear_names" in notes(out, "Student A")


def test_a_sheet_as_a_spreadsheet_saves_it_gives_the_same_marks(grade, out):
    text = "\ufeffMarks;;\r\n\r\nSTUDENT;Clear names;ReadMe;\r\n student a ;1,5;1;\r\n;;;\r\n"
    write(out / "marks/TA.CSV", text + "Student Z;1;1;\r\n")
    write(out / "marks/other.xlsx", "")
    write(out / "marks/~$other.xlsx", "")
    _, printed = grade()
    assert column(out, "score", "status")["Student A"] == ("14.5", "graded")
    assert 'line 6 is not used: no student is called "Student Z"' in printed
    assert printed.count("other.xlsx is not read") == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "Student A,2,1,", 'line 2: readme is "2". Give a number from 0 to 1'),
        (HEADER + "Student A,1,good,", 'line 2: clear_names is "good"'),
        (HEADER + "Student A,-1,1,", "from 0 to 1"),
        ("student,raedme,comment\nStudent A,1,", 'line 1: the column "raedme"'),
        ("Student A,1,1", "cannot find the header"),
    ],
)
def test_a_slip_is_refused_before_anything_is_graded(grade, out, text, cause):
    write(out / "marks/ta.csv", text)
    with pytest.raises(Refusal, match=cause):
        grade()
    assert not (out / "grades.csv").exists()
