import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.common.errors import Refusal
from grader.common.sheets import as_text
from grader.engine.homework import load_homework
from grader.engine.source import read_source
from grader.homeworks import FILES
from grader.staff.classroom import command as class_command
from grader.staff.classroom.grades.notes import OUTDATED
from grader.staff.classroom.sheets.cells import without_guard
from grader.staff.classroom.store.database import open_store
from grader.staff.review import command
from grader.staff.review.app import make_app
from grader.staff.review.live import LiveClass
from grader.staff.review.share import Share
from grader.staff.sample import command as sample_command
from tests.samples import MODEL
from tests.staff.classroom.making import NAME, column, folder, grades, read_csv, write, zipped

JSON = {"Accept": "application/json"}


class Marker:
    """A TA's browser."""

    def __init__(self, out, name="ta", share=(1, 1)):
        self.out = out
        self.client = make_app(LiveClass(out, Share(*share)), name, "token").test_client()

    def address(self, student):
        return "/token/" + grades(self.out)[student]["feedback"].replace("feedback/", "staff/")

    def page(self, student):
        return self.client.get(self.address(student)).text

    def code(self, student):
        return self.page(student).partition('name="code" value="')[2].partition('"')[0]

    def save(self, student, **cells):
        cells = cells if "code" in cells else {"code": self.code(student), **cells}
        return self.client.post(self.address(student), data=cells, headers=JSON)


@pytest.fixture
def regrade(tmp_path):
    """Grades a class of these students into one folder, which it gives."""

    def regrade(sources, *options):
        shutil.rmtree(tmp_path / "class", ignore_errors=True)
        files = {f"{who}/{NAME}": text for who, text in sources.items()}
        rubric = write(tmp_path / "r.toml", "[manual]\nreadme = 1")
        words = [folder(tmp_path / "class", files), "--out", tmp_path / "out", "--rubric", rubric]
        class_command.main([*map(str, [*words, *options]), "--unconfined"])
        return tmp_path / "out"

    return regrade


def test_only_the_printed_address_is_served_and_only_to_its_own_pages(results):
    ta = Marker(results)
    address = ta.address("Student A")
    for path in ("/", "/summary.html", address.replace("token", "tokem"), "/tökén/", "/toke/"):
        assert ta.client.get(path).status_code == 403
    for headers in (
        {"Origin": "http://example.org"},
        {"Origin": "http://localhost:81"},
        {"Origin": "null"},
        {"Host": "example.org", "Origin": "http://example.org"},
    ):
        answer = ta.client.post(address, data={"readme": "1"}, headers=headers)
        assert answer.status_code in (400, 403) and "Student" not in answer.text
    for path in ("state.sqlite", "staff/../state.sqlite", "feedback/..%2Fgrades.csv"):
        assert ta.client.get(f"/token/{path}").status_code == 404
    assert not (results / "marks").exists()
    own = {"Origin": "http://localhost"}
    assert ta.client.post(address, data={"readme": "1"}, headers=own).status_code == 200


def test_saving_keeps_all_that_a_spreadsheet_wrote(results):
    ta = Marker(results)
    sheet = results / "marks/ta.csv"
    rows = "student b;0,5;Thin;Ask them\nTotal;7;;\n101;1;Fine;\n"
    write(sheet, f"My marks\nName;README;comment;Mine\n{rows}")
    assert 'value="0.5"' in ta.page("Student B")
    assert ta.save("Student B", readability="1.5").status_code == 200
    assert sheet.read_text().splitlines() == [
        "My marks",
        "Name;README;comment;Mine;student;readability;adjustment;reason;id;code",
        f"student b;0,5;Thin;Ask them;Student B;1,5;;;102;{ta.code('Student B')}",
        "Total;7;;;;;;;;",
        "101;1;Fine;;;;;;;",
    ]
    ta.save("Student B", readme="", readability="", comment="")
    assert "student b;;;Ask them;Student B;;" in sheet.read_text()
    assert "7 of 7 left" in ta.page("Student B")


def test_a_bad_entry_or_a_sheet_that_cannot_be_read_changes_nothing(results):
    ta = Marker(results)
    ta.save("Student A", readme="1")
    sheet, code = results / "marks/ta.csv", ta.code("Student A")
    before = sheet.read_bytes()
    for entry in ("1.5", "-1", "nan", "one"):
        assert "from 0 to 1" in ta.save("Student A", readme=entry).json["refusal"]
    assert sheet.read_bytes() == before
    write(sheet, before + b"Student B,7\r\n")
    assert "line 3" in ta.save("Student A", readme="0", code=code).json["refusal"]
    assert "line 3" in ta.page("Student A")
    assert sheet.read_bytes() == before + b"Student B,7\r\n"


def test_a_comment_stays_text_in_the_sheet_and_on_every_page(results):
    ta = Marker(results)
    ta.save("Student A", comment="=1+1; -2 </textarea><b>学")
    assert read_csv(results / "marks/ta.csv")[0]["comment"].startswith("'=1+1;' -2")
    feedback = ta.client.get(ta.address("Student A").replace("staff", "feedback")).text
    for page in (ta.page("Student A"), ta.page("Student B"), feedback):
        assert "=1+1; -2 &lt;/textarea&gt;&lt;b&gt;学" in page and "&#39;=1" not in page


@given(st.text("ab=;-+@ ", max_size=8))
def test_a_guarded_cell_reads_back_as_it_was_typed(text):
    assert without_guard(as_text(text)) == text
    assert without_guard(f"'tis {text}") == f"'tis {text}"


def test_shares_are_even_cover_the_class_and_survive_a_late_submission(regrade):
    def shares(out):
        return [LiveClass(out, Share(number, 3)).in_share for number in (1, 2, 3)]

    assert shares(regrade(dict.fromkeys("bcdefgh", MODEL))) == [set("beh"), set("cf"), set("dg")]
    assert shares(regrade(dict.fromkeys("abdefgh", MODEL))) == [set("beh"), set("fa"), set("dg")]


def test_a_team_is_dealt_and_marked_once(regrade, tmp_path):
    teams = write(tmp_path / "teams.csv", "student,team\na,one\nb,one\n")
    out = regrade({"a": MODEL, "c": MODEL}, "--teams", teams)
    assert LiveClass(out, Share(1, 2)).in_share == {"a", "b"}
    ta = Marker(out)
    ta.save("b", readme="0.5")
    ta.client.post("/token/summary.html")
    assert column(out, "readme") == {"a": ("0.5",), "b": ("0.5",), "c": ("",)}


def test_a_regrade_under_an_open_review_flags_marks_until_they_are_confirmed(regrade):
    ta = Marker(regrade({"a": MODEL, "b": MODEL}))
    ta.save("a", readme="1")
    old_code = ta.code("b")
    regrade({"a": MODEL + "# later", "b": MODEL + "# later"})
    assert OUTDATED in ta.save("b", readme="1", code=old_code).json["notes"]
    assert OUTDATED in ta.page("a") and "# later" in ta.page("a")
    assert ta.client.get("/token/next").location == ta.address("a")
    ta.save("a")
    ta.save("b")
    assert OUTDATED not in ta.page("a")
    assert ta.client.get("/token/next").location == "/token/summary.html"


def test_marking_goes_on_while_class_holds_the_folder(results):
    ta = Marker(results)
    with open_store(results) as store:
        store.save_fact("anything", 1)
        (results / "state.sqlite").touch()
        assert ta.save("Student A", readme="1").status_code == 200


def test_review_writes_what_class_would(regrade, tmp_path):
    write(tmp_path / "times.csv", "student,submitted\na,2027-03-16 09:00")
    rubric = '[manual]\nreadme = 1\n[late]\ndue = 2027-03-14\ntime_zone = "Europe/Bucharest"'
    options = ["--times", tmp_path / "times.csv", "--rubric", write(tmp_path / "l.toml", rubric)]
    out = regrade({"a": MODEL}, *options)
    ta = Marker(out)
    ta.save("a", readme="1")
    ta.client.post("/token/summary.html")
    assert grades(out)["a"]["score"] == "12"
    names = ("grades.csv", "similar.csv", "feedback.zip")
    written = [(out / name).read_bytes() for name in names]
    regrade({"a": MODEL}, *options)
    assert written == [(out / name).read_bytes() for name in names]


@pytest.mark.parametrize("words", [["--as", "../x"], ["--share", "4/3"], ["--share", "0/0"]])
def test_a_wrong_option_is_refused(results, words, capsys):
    with pytest.raises(SystemExit):
        command.main([str(results), *words])
    assert repr(words[1]) in capsys.readouterr().err


def test_another_folder_is_refused_and_left_alone(tmp_path):
    write(tmp_path / "course.toml", "mine")
    with pytest.raises(Refusal, match="has no state"):
        command.main([str(tmp_path)])
    with pytest.raises(Refusal, match="other than the sample"):
        sample_command.main(["--out", str(tmp_path)])
    assert [one.name for one in tmp_path.iterdir()] == ["course.toml"]


@pytest.mark.parametrize("name", FILES)
def test_each_homework_is_known_by_its_file_and_can_be_reviewed(name, tmp_path):
    homework = load_homework(name)
    work = zipped({f"hw/{homework.file}": read_source(homework.model_answer)})
    download, out = folder(tmp_path / "class", {"a.zip": work}), tmp_path / "out"
    assert class_command.main([str(download), "--out", str(out), "--unconfined"]) == 0
    assert all(grades(out)["a"][group] == f"{worth:g}" for group, worth in homework.points.items())
    ta = Marker(out)
    assert "the model answer (the same text)" in ta.page("a")
    assert "Late idea" in ta.save("a", adjustment="-1", reason="Late idea").json["standing"]
    assert ta.client.get("/token/next").location == ta.address("a")
