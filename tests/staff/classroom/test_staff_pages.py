import re

from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from grader.staff.classroom.pages import summary
from grader.staff.classroom.pages.listing import coloured_lines, compared_listing, listing
from tests.samples import ACCIDENTS, MODEL, STARTER, WRONG
from tests.staff.classroom.making import NAME, folder, grades, write
from tests.staff.classroom.test_likeness import CODE

MARKUP = "</div></script><img src=x onerror=alert(1)>\u202e"


def staff_page(out, student):
    return out / grades(out)[student]["feedback"].replace("feedback/", "staff/")


@given(st.text("ab '\"#<&\\\n\t\x0c\u202e(){}:=f1", max_size=60))
def test_colours_change_no_line_of_any_text(source):
    coloured = [
        Markup(re.sub("</?span[^>]*>", "", line.html))
        for line in listing(coloured_lines(source), {})
    ]
    assert coloured == [line.html for line in compared_listing(source, ())]


def test_the_page_marks_the_lines_and_shows_students_text_as_text(tmp_path, run, out, page):
    files = {f"{who}/{NAME}": f"{CODE[who]}# {MARKUP}\n" for who in "BDE"}
    run(folder(tmp_path / "class", {**files, "B/README.md": MARKUP}))
    page.goto(staff_page(out, "B").as_uri())
    assert "ranked = sorted(" in page.inner_text("div.fault")
    assert "reverse=True" in page.inner_text("p.fault")
    assert page.inner_text(".readme").startswith("</div></script><img")
    assert page.locator("img").count() == 0 and "\u202e" not in page.content()
    assert page.locator(".pair h3").all_inner_texts() == ["B", "E"]
    assert page.locator(".pair .same").count() > 20
    page.keyboard.press("j")
    page.wait_for_url(staff_page(out, "D").as_uri())
    assert any("entropy -=" in line for line in page.locator("div.effect").all_inner_texts())
    assert "reverse=True" not in (out / grades(out)["B"]["feedback"]).read_text("utf-8")


def test_the_summary_sorts_filters_and_names_mistakes_as_what_they_are(
    tmp_path, run, out, page, monkeypatch
):
    monkeypatch.setattr(summary, "FIRST_ROWS", 6)
    sources = {"a": MODEL, "b": WRONG["natural-log"], "c": "def f(:", "d": "x = (", "e": STARTER}
    sources |= {"f": ACCIDENTS["endless-loop"], "g": f"{MODEL}\nTREE_1 = 1 / 0"}
    download = folder(tmp_path / "class", {f"{who}/{NAME}": one for who, one in sources.items()})
    rubric = write(tmp_path / "r.toml", "[limits]\ncpu_seconds = 0.2\n[manual]\nreadme = 1")
    write(out / "marks/ta.csv", "student,readme,adjustment\na,1,\nb,1,-0.5")
    run(download, "--rubric", rubric)
    page.goto((out / "summary.html").as_uri())

    def shown():
        return "".join(page.locator("#students tbody tr:visible a").all_inner_texts())

    names = page.locator("details:has(> .slide) > summary strong").all_inner_texts()
    assert names[0] == "a syntax error"
    assert {"natural-log", "unwritten work", "an error while the file is loaded"} < set(names)
    assert page.locator("details:has(> .slide)", has_text="natural-log").locator("table").count()
    for _ in range(2):
        page.get_by_role("button", name="Score").click()
    assert len(shown()) == 6
    page.get_by_role("button", name="Show all").click()
    scores = [float(grades(out)[who]["score"]) for who in shown()]
    assert len(scores) == 7 and scores == sorted(scores, reverse=True)
    page.select_option("#choice", "adjusted")
    assert shown() == "b"
    page.select_option("#choice", "to-mark")
    assert sorted(shown()) == list("cdefg")
    page.fill("#search", "SYNTAX")
    assert sorted(shown()) == list("cd")


def test_the_plain_files_follow_the_download_and_an_edited_one_is_kept(tmp_path, run, out):
    files = {f"a/{NAME}": MODEL, "a/README.md": "Mine", "b/hw.py": MODEL, f"c/{NAME}": MODEL}
    run(folder(tmp_path / "first", files))
    a, b, c = sorted((out / "files").iterdir())
    assert [(a / "README.md").read_text(), (b / NAME).read_text("utf-8")] == ["Mine", MODEL]
    write(a / NAME, "mended by the TA")
    run(folder(tmp_path / "second", {f"a/{NAME}": STARTER, f"b/{NAME}": MODEL}))
    assert sorted(one.read_text("utf-8") for one in a.iterdir()) == sorted(
        [STARTER, "mended by the TA"]
    )
    assert not c.exists() and len(list((out / "staff").iterdir())) == 2
