import pytest

from grader.common.errors import Refusal
from grader.engine.rubric import load_rubric
from grader.intake.entries import plain_name
from grader.staff.classroom.download.submission import Submission
from grader.staff.classroom.grades.grade import Course, Grade, Result
from grader.staff.classroom.grades.notes import notes_on
from grader.staff.classroom.grades.scale import scale_for
from grader.staff.classroom.output.tables import gradebook_csv
from grader.staff.classroom.people.enrolling import enrol
from grader.staff.classroom.store.records import Work
from grader.staff.platforms.labels import Owner
from grader.staff.platforms.moodle.upload import with_comment
from grader.staff.platforms.reading import read_gradebook
from tests.staff.classroom.making import worksheet, write

RUBRIC = load_rubric()
# <a> and <b> mark the cells to fill.
MOODLE = {
    "english": (
        '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade",'
        '"Grade can be changed","Last modified (submission)","Online text",'
        '"Last modified (grade)","Feedback comments"\n'
        '"Participant 1","Student A",a@example.org,Submitted,<a>,10.00,Yes,x,"1,\n""2""",-,=1\n'
        '"Participant 2","Student B",b@example.org,Submitted,<b>,10.00,Yes,x,,-,\n'
        '"Participant 3","Student C",c@example.org,"No submission",,10.00,Yes,-,,-,\n',
        ("9.5", "10"),
    ),
    "german": (
        "\ufeffID;Vollständiger Name;Matrikelnummer;Status;Bewertung;Bestwertung;Bewertung kann "
        "geändert werden;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Kommentar\r\n"
        "Teilnehmer/in1;Student A;2;Abgegeben;<a>;10,00;Ja;x;-;\r\n;;;;;;;;;\r\n"
        "Teilnehmer/in2;Student B;1;Abgegeben;<b>;10,00;Ja;x;-;",
        ("9,5", "10"),
    ),
    "french, out of 100": (
        'Identifiant,"Nom complet",Statut,Groupe,Note,"Note maximale","Flux","Modifiable",'
        '"Dernière modification (travail remis)","Dernière modification (note)"\n'
        'Participant1,"Student A",Remis,1,<a>,"100,00",,Oui,x,-\n'
        'Participant2,"Student B",Remis,1,<b>,"100,00",,Oui,x,-\n',
        ("95", "100"),
    ),
    "japanese, with room for the bonus": (
        "ID,フルネーム,ステータス,評点,最大評点,変更可,最終更新日時（提出）,最終更新日時（評定）\n"
        "参加者1,Student A,提出済み,<a>,12.00,Yes,x,-\n"
        "参加者2,Student B,提出済み,<b>,12.00,Yes,x,-\n",
        ("9.5", "12"),
    ),
}
CANVAS = {
    "plain": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Trees (55),Current Score\n"
        ",,,,,Manual Posting,\n    Points Possible,,,,,10.00,(read only)\n"
        '"A, Student",1,2,a,One,<a>,50.00\n"B, Student",2,1,b,One,<b>,\n',
        ("9.5", "12"),
    ),
    "translated, out of 20": (
        "\ufeffNom;Prénom;ID;Section;Arbres (55)\r\nPoints possibles;;;;20,00\r\n"
        "A;Student;1;Un;<a>\r\nB;Student;2;Un;<b>\r\n",
        ("19", "24"),
    ),
}


def filled(tmp_path, text, scores, column=""):
    book = read_gradebook(write(tmp_path / "book.csv", text), column)
    book = book._replace(comment_column=None)
    course = Course(RUBRIC, book, scale_for(RUBRIC, book))
    grades = []
    for student in enrol([Submission(owner, ()) for owner in scores], book).students:
        score = scores[student.submission.owner] if student.submission else None
        result = None if score is None else Result(score, {}, "", "", {}, (), False)
        grades.append(Grade(course, student, Work("", "", ""), result))
    notes = [f"{grade.student.name}: {note}" for grade in grades for note in notes_on(grade)]
    return gradebook_csv(book, grades).decode(), "\n".join(notes)


def put(template, a="", b=""):
    return template.replace("<a>", a).replace("<b>", b)


@pytest.mark.parametrize(
    ("platform", "template", "cells"),
    [("Moodle", *one) for one in MOODLE.values()] + [("Canvas", *one) for one in CANVAS.values()],
    ids=[*MOODLE, *CANVAS],
)
def test_only_the_grades_change(tmp_path, platform, template, cells):
    scores = {Owner("Student A", "1", platform): 9.5, Owner("Student B", "2", platform): 12}
    assert filled(tmp_path, put(template), scores)[0] == put(template, *cells)
    by_name = {Owner("student_a"): 9.5, Owner("B Student"): 12}
    assert filled(tmp_path, put(template), by_name)[0] == put(template, *cells)


@pytest.mark.parametrize("name", ["Nume complet,E-mail,", ""], ids=["named", "anonymous"])
def test_a_translated_worksheet_is_read_by_the_order_of_its_columns(tmp_path, name):
    header = (
        f"Identificator,{name}Stare,De la,Termen,Limită,Grup,Notă,Notă maximă,Se poate schimba,"
        "Modificat (temă),Modificat (notă),Comentarii\n"
    )
    day = "{} martie 2027, 23:59".format
    row = 'Participant{},{}"{}",,"{}",{},Echipa 1,,"10,00",{},"{}",-,\n'.format
    extended = f"Trimis - Prelungire până la: {day(19)}"
    rows = row(1, name and "Student A,a@x.org,", "Trimis", day(14), "", "Da", day(13))
    rows += row(2, name and "Student B,,", extended, day(16), f'"{day(21)}"', "Nu", day(15))
    book = read_gradebook(write(tmp_path / "book.csv", header + rows))
    first, second = book.rows
    assert (first.dates, first.closed) == ((day(13), day(14), "", ""), None)
    assert (second.dates, second.closed) == ((day(15), day(16), day(21), day(19)), "locked")
    assert first.name == ("Student A" if name else "Participant1")
    assert "Echipa 1" in first.groups
    assert book.sheet.header.cells[book.comment_column] == "Comentarii"


def test_our_comment_replaces_only_our_earlier_one():
    first = with_comment("<p>Well done</p>", "x[0] <b>")
    assert first == "<p>Well done</p> [Automatic feedback: x(0) &lt;b&gt;]"
    assert with_comment(f"{first} [Sic]", "9") == "<p>Well done</p> [Automatic feedback: 9] [Sic]"


def test_the_ta_is_told_of_all_that_was_not_entered_as_it_stands(tmp_path):
    scores = {
        Owner("Student A", "1", "Moodle"): 9.5,
        Owner("Student B", "2", "Moodle"): 12,
        Owner("Student Z", "9", "Moodle"): 5,
    }
    text, notices = filled(tmp_path, "Title\n" + put(MOODLE["english"][0][1:], "7.00"), scores)
    assert '"No submission",,' in text
    assert "Student Z: matched to no row of the gradebook" in notices
    assert "Student B: capped at 10 in the gradebook" in notices
    assert "Student A: replaces a grade in the gradebook: 7.00 to 9.5" in notices
    assert text.startswith("Identifier")


def test_a_draft_is_flagged(tmp_path):
    book = worksheet((1, "A", "-")).replace("Submitted for grading", "Draft (not submitted)")
    assert "only a draft" in filled(tmp_path, book, {Owner("A", "1", "Moodle"): 7})[1]


@pytest.mark.parametrize("name", ["山田\u3000太郎", "علی\u200cرضا", "Seán O'Neil", "क्\u200dष"])
def test_names_in_any_script_match_and_show_plainly(tmp_path, name):
    book = read_gradebook(write(tmp_path / "book.csv", worksheet((1, name, "-"))))
    roster = enrol([Submission(Owner(plain_name(name).replace("'", ""), "1", "Moodle"), ())], book)
    (student,) = roster.students
    assert student.row.id == "1"
    assert "\\" not in student.name


def test_an_excused_student_stays_excused(tmp_path):
    template = CANVAS["translated, out of 20"][0]
    scores = {Owner("a", "1", "Canvas"): 5, Owner("b", "2", "Canvas"): 12}
    text, notices = filled(tmp_path, put(template, "EX"), scores)
    assert text == put(template, "EX", "24")
    assert all(words in notices for words in ("excused", "extra credit"))


def test_namesakes_are_matched_by_id_and_never_by_name(tmp_path):
    book = worksheet((1, "Student A", "-"), (2, "Student A", "-"))
    text, _ = filled(tmp_path, book, {Owner("Student A", "2", "Moodle"): 7})
    assert [line.split(",")[4] for line in text.splitlines()[1:]] == ["", "7"]
    text, notices = filled(tmp_path, book, {Owner("Student A"): 7})
    assert text == book
    assert "matched to no row" in notices


def test_a_teams_id_is_not_taken_for_a_participants(tmp_path):
    book = (
        "Identifier,Full name,Status,Group,Grade,Maximum grade\n"
        "Participant 1,Student A,Submitted,Team One,,10\n"
        "Participant 2,Student B,None,Team Two,,10\n"
    )
    text, notices = filled(tmp_path, book, {Owner("Team One", "2", "Moodle"): 7})
    assert text == book.replace("Team One,,", "Team One,7,")
    text, notices = filled(tmp_path, book, {Owner("Team Three", "2", "Moodle"): 7})
    assert text == book
    assert "Team Three: matched to no row" in notices


def test_a_changed_name_still_matches_by_id(tmp_path):
    book = worksheet((1, "学生", "-"))
    text, _ = filled(tmp_path, book, {Owner("Student A", "1", "Moodle"): 7})
    assert text == book.replace(",,10", ",7,10")


def test_anonymous_marking(tmp_path):
    book = "Identifier,Status,Grade,Maximum grade\nParticipant 4,Submitted,{},10.00\n"
    scores = {Owner("Participant", "4", "Moodle"): 7}
    assert filled(tmp_path, book.format(""), scores) == (book.format(7), "")
    named = worksheet((4, "Student A", "-"))
    assert filled(tmp_path, named, scores) == (named.replace(",,10", ",7,10"), "")


TWO = "Student,ID,Section,Quiz (54),Trees (55)\nPoints Possible,,,5,10\nA,1,One,3,{}\n"


@pytest.mark.parametrize("column", ["trees", "55", "Trees (55)"])
def test_the_column_can_be_named(tmp_path, column):
    text, _ = filled(tmp_path, TWO.format(""), {Owner("a", "1", "Canvas"): 7}, column)
    assert text == TWO.format(7)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TWO.format(""), r'--column with one of: "Quiz \(54\)", "Trees \(55\)"'),
        ("First name,Last name,Email,Total\nStudent,A,a@example.org,-\n", "grading worksheet"),
        ("Identifier,Full name,Status,Grade,Scale\nParticipant 1,A,Draft,,Pass\n", "scale"),
        ("Student,ID,Section,T (5)\nPoints Possible,,,n/a\nA,1,,\n", "line 2: the points possible"),
        (worksheet(), "no students"),
        (worksheet((1, "A", "-"), (1, "B", "-")), "line 3: the id 1 is on two rows"),
        (worksheet((1, "A", "-"), maximum="ten"), "line 2: the maximum"),
        (worksheet((1, "A", "-")).replace(",,10", ",good,10"), "line 2: .* is no grade"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_names_the_cause(tmp_path, text, words):
    with pytest.raises(Refusal, match=words):
        read_gradebook(write(tmp_path / "book.csv", text))
