"""The TA's lists of adjustments and of times."""

from datetime import UTC, datetime

import pytest

from grader.common.errors import Refusal
from grader.engine.late import Late
from grader.staff.classroom.download.submission import Submission
from grader.staff.classroom.people.enrolling import enrol
from grader.staff.classroom.sheets.adjustments import read_adjustments
from grader.staff.classroom.sheets.dates import TimeReader
from grader.staff.classroom.sheets.times import time_class
from grader.staff.classroom.store.options import InputFile
from grader.staff.platforms.labels import Owner
from grader.staff.platforms.reading import read_gradebook
from tests.staff.classroom.making import write
from tests.staff.classroom.platforms import Moodle, Person

OWNERS = [("Student A", "1"), ("Student A", "2"), ("Stüdent B", "3"), ("学生", "4")]
ROSTER = enrol([Submission(Owner(*one, "Moodle"), ()) for one in OWNERS], None)
LATE = Late(0.5, "UTC", datetime(2027, 3, 14, 23, 59, tzinfo=UTC), None, {})


def adjust(tmp_path, text):
    path = write(tmp_path / "a.csv", text)
    found = read_adjustments([InputFile("adjustments", path, path, None)], ROSTER, 12)
    return {name: [(one.points, one.reason) for one in own] for name, own in found.items()}


def days(tmp_path, text, late=LATE):
    timings, notices = time_class(
        ROSTER, TimeReader(late, {}), None, write(tmp_path / "t.csv", text)
    )
    return {name: timing.lateness.days for name, timing in timings.items()}, " ".join(notices)


@pytest.mark.parametrize("who", ["3", "3.0", "STÜDENT  B", "student b", '"B, Student"', "bstudent"])
def test_a_student_has_many_spellings(tmp_path, who):
    found = adjust(tmp_path, f"student,points,reason\n{who},-1,Flat list\n4,,\n")
    assert found == {"Stüdent B": [(-1, "Flat list")]}


def test_namesakes_are_told_apart_by_any_column(tmp_path):
    text = "ID;Student;Reason;Adjustment\n2;Student A;Style;-0,5\n;Student A (2);Tests;+1\n"
    assert adjust(tmp_path, text) == {"Student A (2)": [(-0.5, "Style"), (1, "Tests")]}


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("Student A,-1,Style", r"could be Student A \(1\) or Student A \(2\)"),
        ("Student Z,-1,Style", 'no student is called "Student Z"'),
        ("3,-15,Style", "from -12 to 12"),
        ("3,10%,Style", 'the points are "10%"'),
        ("3,-1,", "Say why"),
        ("3,-0,5,Style", "Say why"),
        ("3,-1,Style\n3,-1,Style", "line 3: .* twice"),
        ("3,,Either,a.py\n3,,Or,b.py", "second file"),
    ],
)
def test_a_doubtful_adjustment_is_refused(tmp_path, rows, words):
    with pytest.raises(Refusal, match=words):
        adjust(tmp_path, f"student,points,reason,file\n{rows}\n")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("student,pionts,reason\n3,-1,Style", 'the column "pionts" is unknown'),
        ("student,points,reason,\n3,-1,Style,2", "column 4, with no title"),
        ("student,points,delta,reason\n3,-1,1,Style", "both hold points"),
        ("student,points,score,reason\n3,-1,5,Style", "both points and a score"),
        ("student,score,reason\n3,95,Oral exam", "from 0 to 12"),
        ("student,score,reason\n3,5,Oral exam\n3,6,Again", "a second score"),
    ],
)
def test_no_column_of_adjustments_is_dropped(tmp_path, text, words):
    with pytest.raises(Refusal, match=words):
        adjust(tmp_path, text)


def test_times_and_extensions_find_their_students(tmp_path):
    extensions = dict.fromkeys(("B, Student", "Student Y"), datetime(2027, 3, 16, tzinfo=UTC))
    text = "student,submitted\n1,2027-03-16 10:00\n3,2027-03-16 10:00\n4,\nZ,2027-03-16 10:00\n"
    found, notices = days(tmp_path, text, LATE._replace(extensions=extensions))
    assert found == {"Student A (1)": 2, "Stüdent B": 1}
    assert '"Student Y" fits nobody' in notices
    assert 'nobody in the class: "Z"' in notices


@pytest.mark.parametrize(
    ("dues", "days_late", "is_noted"),
    [
        (("14", "16"), [2, 0], False),
        (("14", "12"), [2, 4], False),
        (("12", "12"), [2, 2], True),
        (("16", "16"), [0, 0], True),
    ],
    ids=["later override", "earlier override", "the rubric is later", "Moodle is later"],
)
def test_the_worksheets_due_dates_beside_the_rubrics(tmp_path, dues, days_late, is_noted):
    people = [
        Person(id, f"S{id}", submitted="2027-03-16 10:00", due=f"2027-03-{day} 23:59")
        for id, day in enumerate(dues, 1)
    ]
    book = read_gradebook(write(tmp_path / "w.csv", Moodle(people).worksheet()))
    timings, notices = time_class(enrol([], book), TimeReader(LATE, {}), book, None)
    assert [timing.lateness.days for timing in timings.values()] == days_late
    assert bool(notices) == is_noted


def test_a_date_and_an_hour_in_two_columns(tmp_path):
    late = LATE._replace(due=datetime(2027, 3, 14, 12, tzinfo=UTC))
    text = "name,date,time\n1,2027-03-14,11:00\n2,2027-03-14,13:00\n"
    assert days(tmp_path, text, late)[0] == {"Student A (1)": 0, "Student A (2)": 1}


@pytest.mark.parametrize(
    ("rows", "late", "words"),
    [
        ("1,2027-03-14 10:00\n1,2027-03-16 10:00", LATE, "two times"),
        ("", LATE._replace(due=None), "no late.due"),
        ("", LATE._replace(extensions={"Student A": LATE.due}), "could be for Student A"),
    ],
)
def test_doubtful_timing_is_refused(tmp_path, rows, late, words):
    with pytest.raises(Refusal, match=words):
        days(tmp_path, f"student,submitted\n{rows}\n", late)
