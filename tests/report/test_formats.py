import json
import re

import pytest

from grader.report import gradescope, html, text, vmchecker
from tests import samples as s
from tests.helpers import cli
from tests.samples import MODEL, STARTER, WRONG, before, edit

NASTY = "<img src=x onerror=alert(1)></pre>\x1b[2J\x9b\u202e\r\nTotal: 100"
RAISES = before(s.PURE, f"print({NASTY!r})", f"raise ValueError({NASTY!r})  # <b>\x1b[31m")
LABELS = edit("str(node.label)", repr(NASTY))


@pytest.mark.parametrize("name", WRONG)
def test_text_fits_80_columns(grade, name):
    assert max(map(len, text.render(grade(WRONG[name]), ()).split("\n"))) <= 80


def test_the_score_comes_first_and_then_one_thing_to_fix(grade):
    lines = text.render(grade(WRONG["ranked-once"]), ("--seed", "3")).split("\n")
    assert [line.split()[0] for line in lines[:4]] == ["accessors", "entropy", "gain", "Score"]
    assert lines[5].startswith("Fix this first: create_tree splits")
    assert sum("<- here" in line for line in lines) == 1
    assert lines[-1].endswith("grader submission.py --seed 3 --only choice")


@pytest.mark.parametrize("source", [RAISES, LABELS], ids=["raised", "label"])
def test_a_students_text_is_no_control_code(grade, source):
    shown = text.render(grade(source))
    assert "onerror" in shown
    assert shown.replace("\n", "").isprintable()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("form", ["text", "html"])
def test_a_console_that_is_not_utf8(saved, encoding, form):
    path = saved(WRONG["lowest-gain"], "решение.py")
    done = cli(path, "--format", form, env={"PYTHONIOENCODING": encoding})
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.isascii()
    assert ("`- " if form == "text" else "&#1088;") in done.stdout


def test_the_page_is_self_contained_and_fits_a_phone(grade, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 360, "height": 740})
    page.set_content(html.render(grade(WRONG["ranked-once"])))
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("svg .marked").count() == 1
    assert page.locator("tr.reaches").count() == 2
    assert "ranked-once" in page.locator(".hint").inner_text()
    assert not requests


def test_a_students_text_is_no_markup(grade, page):
    for source in (RAISES, LABELS):
        page.set_content(html.render(grade(source)._replace(file=NASTY)))
        assert page.locator("img, script").count() == 0
        assert "<img src=x" in page.inner_text("body")


@pytest.mark.parametrize(
    ("source", "total"),
    [
        (MODEL, "100"),
        (STARTER, "0"),
        (edit("import log2", "import log as log2", source=s.NO_BONUS), "90"),
        (RAISES, "35"),
    ],
    ids=["model", "starter", "wrong", "forger"],
)
def test_vmchecker_has_one_total_and_it_comes_first(grade, source, total):
    shown = vmchecker.render(grade(source))
    assert shown.startswith(f"Total: {total}\n")
    assert re.findall(r"Total:\s*(\d+)", shown) == [total]


def test_gradescope_renders_the_same_findings_as_plain_text(grade):
    report = grade(WRONG["natural-log"])
    data = json.loads(gradescope.render(report))
    assert data["score"] == sum(test["score"] for test in data["tests"]) == report.score
    assert [test["name"] for test in data["tests"] if test["status"] == "failed"] == [
        "entropy",
    ]
    assert {part["output_format"] for part in (data, *data["tests"])} == {"text"}
    assert "natural-log" in data["output"]


@pytest.mark.parametrize(
    ("form", "start"), [("vmchecker", "Total: 0\n"), ("gradescope", '{"score": 0,')]
)
def test_a_platform_gets_the_cause_of_a_refusal_in_its_own_format(form, start):
    done = cli("absent.py", "--format", form)
    assert done.stdout.startswith(start)
    assert (done.returncode, "Cannot read absent.py" in done.stdout) == (2, True)
