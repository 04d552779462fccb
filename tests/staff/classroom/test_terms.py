"""A whole term on each platform: grade, upload, adjust, regrade, upload again."""

import ast
import io
import json
import tarfile

import py7zr

from tests.intake.packing import notebook, seven_zipped, tarred
from tests.samples import MODEL, STARTER
from tests.staff.classroom.making import NAME, column, read_csv, words_of, write, zipped
from tests.staff.classroom.platforms import Canvas, Moodle, Person, members_of

NO_BONUS = MODEL.replace("BONUS = True", "BONUS = False")
RUBRIC = "[late]\ndue = 2027-03-14T23:59:00\nfinal = 2027-03-21T23:59:00\n"
TEN = {NAME: NO_BONUS}


def day(number):
    return f"{number} March 2027, 9:00 AM"


def page_of(person):
    ((name, content),) = person.feedback
    assert name == "feedback.html"
    return words_of(content.decode())


def test_a_term_in_moodle(tmp_path, run, out):
    extension = f"Submitted for grading - Extension granted until: Friday, {day(19)}"
    people = [
        Person(1, "Student A", {NAME: MODEL}, comment='<p>See me, "soon"</p>'),
        Person(2, "Student_B", TEN, day(16)),
        Person(3, "Student C", TEN, day(17), due=day(18)),
        Person(4, "Student D", TEN, day(23), due=day(22), cut_off=day(25)),
        Person(5, "Student E", TEN, day(19), status=extension),
        Person(6, "Student F", TEN, day(23)),
        Person(7, "Student G", {NAME: STARTER}),
        Person(8, "Student H", TEN, locked=True, grade=50),
        Person(9, "Student I", TEN, submitted="-"),
        Person(10, "Student J", {"hw.rar": "x"}),
        Person(11, "Student K", submitted="-"),
        Person(12, "Student L", TEN, day(13), due=day(12)),
    ]
    a, b, *_, g, h, i, j, k, _ = people
    site = Moodle(people)
    download = write(tmp_path / "class.zip", site.download())
    sheet = write(tmp_path / "worksheet.csv", site.worksheet())
    code, printed = run(
        download, "--gradebook", sheet, "--rubric", write(tmp_path / "r.toml", RUBRIC)
    )
    steps = printed.partition("To upload")[2]
    assert code == 1
    assert (
        steps.index("gradebook.csv") < steps.index("Allow updating") < steps.index("feedback.zip")
    )
    assert "locked" in steps
    assert "Student H" in steps

    site.upload_worksheet(out / "gradebook.csv")
    site.upload_feedback(out / "feedback.zip")
    assert [one.grade for one in people] == [100, 90, 100, 95, 100, 0, 0, 50, None, None, None, 95]
    assert a.comment.startswith('<p>See me, "soon"</p> [Automatic feedback: Final score: 100/100.')
    assert "Fix this first: TREE_1" in g.comment
    for words in ("Final score: 100/100", "Bonus +2", "scaled to 100 120", "maximum 100"):
        assert words in page_of(a)
    assert "Final score: 90/100 Your code, without the bonus 10 2 days late" in page_of(b)
    assert "Score " not in page_of(b)
    assert "Not final: 100/100 Your grade is locked" in page_of(h)
    assert "Not final: 100/100 The staff have yet to check" in page_of(i)
    assert all(words in page_of(j) for words in ("Not graded", "hw.rar", f"Send your TA {NAME}"))
    assert "We found no work of yours" in page_of(k)

    write(tmp_path / "mail" / "k.py", NO_BONUS)
    changes = "student,points,score,file,reason\n2,-1,,,Flat list\n10,,7,,Shown in class\n"
    changes += "11,,,mail/k.py,Sent by e-mail\n1,,,,A clear README\n"
    times = f'student,submitted\n9,"{day(14)}"\n11,"{day(15)}"\n'
    first_grades = (out / "grades.csv").read_bytes()
    options = ["--adjustments", write(tmp_path / "a.csv", changes)]
    _, printed = run(download, *options, "--times", write(tmp_path / "t.csv", times))
    assert "3 scores moved" in printed
    assert [tuple(row.values()) for row in read_csv(out / "changes.csv")] == [
        ("Student B", "9", "8", "adjustments went from 0 to -1"),
        ("Student J", "", "7", "an adjustment sets the score"),
        ("Student K", "", "9.5", "graded now; before: no submission"),
    ]
    assert (out / "grades.old-1.csv").read_bytes() == first_grades
    site.upload_worksheet(out / "gradebook.csv")
    assert b.grade == 90  # the worksheet is stale, which is why the steps name the checkbox

    b.comment += " Regraded on request."
    write(sheet, site.worksheet())
    assert "0 scores moved" in run(download)[1]
    site.upload_worksheet(out / "gradebook.csv", allow_stale=True)
    site.upload_feedback(out / "feedback.zip")
    assert [one.grade for one in people] == [100, 80, 100, 95, 100, 0, 0, 50, 100, 70, 95, 95]
    assert b.comment.count("Final score") == 1
    assert all(words in b.comment for words in ("80/100", "Flat list", "Regraded on request."))
    assert "From the staff: A clear README" in page_of(a)
    for person in people:
        assert person.locked or f"Final score: {person.grade:g}/100" in page_of(person)
    assert len(read_csv(out / "changes.old-1.csv")) == 3


def test_a_term_of_teams_in_moodle(tmp_path, run, out):
    people = [
        Person(1, "Student A", group="Team_One"),
        Person(2, "Student B", group="Team_One", submitted="-"),
        Person(3, "Student C", group="Team Two", submitted=day(15)),
        Person(4, "Student D", group="Team Two", submitted=day(15)),
        Person(5, "Student E", group="Team Three", submitted="-"),
    ]
    site = Moodle(people, 10, {"Team_One": (5, TEN), "Team Two": (1, TEN)})
    changes = "student,points,reason\nTeam One,-1,Flat list\nStudent D,-2,Missed the defence\n"
    code, _ = run(
        write(tmp_path / "class.zip", site.download()),
        *("--gradebook", write(tmp_path / "w.csv", site.worksheet())),
        *("--rubric", write(tmp_path / "r.toml", RUBRIC)),
        *("--adjustments", write(tmp_path / "a.csv", changes)),
    )
    site.upload_worksheet(out / "gradebook.csv")
    site.upload_feedback(out / "feedback.zip")
    assert (code, list(column(out))) == (0, [one.name for one in people])
    assert [one.grade for one in people] == [9, 9, 9.5, 7.5, None]
    assert page_of(people[1]).startswith("Team One Final score: 9/10")
    assert "See the gradebook" in page_of(people[2])
    assert "defence" not in page_of(people[2]) + people[2].comment
    assert "Missed the defence" in people[3].comment
    assert people[4].feedback == []


def opened(name, content):
    """The words in a file, read as the type that its name promises."""
    if name.endswith(".py"):
        assert ast.parse(content).body == []
        return content.decode()
    if name.endswith(".ipynb"):
        return json.loads(content)["cells"][0]["source"]
    if name.endswith(".zip"):
        return words_of(members_of(io.BytesIO(content))["feedback.html"].decode())
    if name.endswith(".7z"):
        factory = py7zr.io.BytesIOFactory(10**6)
        py7zr.SevenZipFile(io.BytesIO(content)).extractall(factory=factory)
        return words_of(factory.get("feedback.html").read().decode())
    with tarfile.open(fileobj=io.BytesIO(content), mode="r:gz") as archive:
        return words_of(archive.extractfile("feedback.html").read().decode())


def test_a_term_in_canvas(tmp_path, run, out):
    people = [
        Person(2, "A, Student", {"README.pdf": "x", "hw_2027_03_14.py": STARTER}),
        Person(3, "B, Student", {"hw.zip": zipped({NAME: MODEL})}),
        Person(4, "C, Student", {"old.py": STARTER, "final.tar.gz": tarred(TEN)}),
        Person(5, "D, Student", {"hw.ipynb": notebook("%matplotlib inline", NO_BONUS)}),
        Person(6, "E, Student", {"hw.7z": seven_zipped(TEN)}, late=True),
        Person(13, "F, Student", {"hw.py": NO_BONUS}, group="team_2"),
        Person(14, "G, Student"),
        Person(15, "H, Student", {"notes.pdf": "x"}),
    ]
    site = Canvas(people)
    download = write(tmp_path / "class.zip", site.download())
    export = write(tmp_path / "export.csv", site.export())
    _, printed = run(
        download, "--gradebook", export, "--rubric", write(tmp_path / "r.toml", RUBRIC)
    )
    assert "give --teams (1): F, Student" in printed
    assert "not final, so left out of the gradebook (1): E, Student" in printed
    assert "from feedback/ yourself: H, Student" in printed
    run(download, "--teams", write(tmp_path / "teams.csv", "id,group\n13,Team 2\n14,team 2\n"))

    def upload():
        site.import_gradebook(out / "gradebook.csv")
        site.re_upload(out / "feedback.zip")
        write(export, site.export())

    upload()
    assert [one.grade for one in people] == [0, 24, 20, 20, None, 20, 20, None]
    for person in people[:6]:
        said = "Not final: 20/20" if person.late else f"Final score: {person.grade:g}/20"
        assert said in opened(*person.feedback[0])
    assert "Fix this first: TREE_1" in opened(*people[0].feedback[0])

    run(download, "--adjustments", write(tmp_path / "a.csv", "id,points,reason\n3,-3,Flat list"))
    run(download, "--adjustments", write(tmp_path / "b.csv", "id,comment\n5,Hand in a .py file"))
    run(download, "--times", write(tmp_path / "t.csv", "id,submitted\n6,2027-03-15 10:00"))
    assert len(members_of(out / "feedback-all.zip")) == 6
    upload()
    assert [one.grade for one in people] == [0, 18, 20, 20, 19, 20, 20, None]
    assert [len(one.feedback) for one in people] == [1, 2, 1, 2, 2, 1, 0, 0]
    assert "Final score: 19/20" in opened(*people[4].feedback[1])
    assert "Re-Upload" not in run(download)[1]
    assert members_of(out / "feedback.zip") == {}
