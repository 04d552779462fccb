"""Nothing of a staff-only table reaches a student, and nothing that a file does is unbounded."""

import pytest

from grader.common.errors import Refusal
from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric
from grader.engine.source import decode
from grader.report import data, gradescope, html, text, vmchecker
from grader.rules.tablefile import table_text
from grader.staff.properties import open_submission
from tests import samples as s
from tests.helpers import cli, lost, table
from tests.samples import IMPURE, MODEL, WRONG, before, edit

ZEBRAS = table(
    "stripes hooves okapi",
    "thick cloven quagga; thick round tarpan; thin cloven tarpan; thin round tarpan",
)
SECRETS = ("zebras", "stripes", "cloven", "quagga")
SEEN = "class_attr.name == 'ok' + 'api'"
TELL = "repr(examples)"
NAMED = f"lambda body: type(body)(body.__code__.replace(co_name={TELL}), globals())"
LEAKS = {
    "function-name": before(
        s.SHARES, "def stub(): raise NotImplementedError", f"{SEEN} and ({NAMED})(stub)()"
    ),
    "message": before(s.SHARES, f"assert not {SEEN}, {TELL}"),
    "error-type": before(s.SHARES, f"if {SEEN}: raise type({TELL}, (Exception,), {{}})"),
    "name-error": before(s.SHARES, f"if {SEEN}: raise NameError(name={TELL})"),
    "label": before(s.PURE, f"if {SEEN}: return Leaf({TELL})"),
    "later-call": before(
        s.PURE, "assert not KEPT, KEPT", source=before(s.SHARES, f"{SEEN} and KEPT.append({TELL})")
    )
    + "KEPT = []\n",
    "ordinary-mistake": WRONG["natural-log"],
}


@pytest.fixture
def course(saved):
    saved(table_text(ZEBRAS), "zebras.toml")
    return saved('tables.staff = ["zebras.toml"]', "course.toml")


@pytest.mark.parametrize("name", LEAKS)
def test_no_format_shows_a_staff_table_or_its_name(course, name):
    with Grader(load_rubric(course), 0) as grader:
        report = grader.grade(LEAKS[name], "submission.py")
    assert any(check.secret for check in report.failed)
    shown = report.for_student()
    assert shown.groups == report.groups
    pages = [repr(shown), gradescope.render(report), vmchecker.render(report)]
    pages += [form.render(shown) for form in (text, html, data)]
    assert not [word for word in SECRETS for page in pages if word in page]


def test_a_mistake_that_shows_in_public_too_is_told_once(course):
    with Grader(load_rubric(course), 0) as grader:
        shown = grader.grade(WRONG["natural-log"], "submission.py").for_student()
    [(_, checks)] = shown.explanations
    assert "entropy/staff-table-1" in [check.id for check in checks]


@pytest.mark.parametrize("form", ["text", "html", "json"])
def test_a_one_file_report_hides_them_unless_the_ta_asks(course, saved, form):
    command = (saved(LEAKS["label"]), "--rubric", course, "--format", form)
    assert not [word for word in SECRETS if word in cli(*command).stdout]
    assert "stripes" in cli(*command, "--show-staff-tables").stdout


@pytest.mark.parametrize("length", [10**4, 10**6, 10**7])
def test_a_patched_reader_cannot_make_a_large_page(grade, length):
    patch = "from grader.rules import accessors\n"
    patch += f"accessors.TreeReader._word = lambda self, name, node: 'x' * {length}\n"
    report = grade(edit("return isinstance(node, Leaf)\n", "return True\n") + patch)
    assert report.failed
    assert len(html.render(report)) + len(data.render(report)) < 500_000


def test_a_new_error_for_each_table_gets_only_a_few_examples(grade):
    report = grade(before(s.PURE, "raise type(f'E{hash(examples)}', (Exception,), {})"))
    assert len([one for one, _ in report.explanations if one.table]) <= 8


def test_an_encoding_for_domain_names_is_refused():
    with pytest.raises(Refusal, match="punycode is not an encoding for files"):
        decode(b"# coding: punycode\n-" + b"a" * 900_000, "submission.py")


@pytest.mark.parametrize(
    "line",
    [
        "x = " + "+".join(["1"] * 2970),
        "x = lambda: (" + ", ".join(["[" * 19 + "0" + " for _ in ()]" * 19] * 1500) + ")",
    ],
    ids=["long-sum", "nested-comprehensions"],
)
def test_what_the_style_check_cannot_read_does_not_pass_it(grade, line):
    report = grade(before(s.SHARES, f"if not examples: {line}", source=IMPURE["global"]))
    assert "style" in lost(report)


def test_a_large_table_that_no_task_reaches_costs_no_style(grade):
    assert grade(MODEL + f"MY_ROWS = {[['a', 'b', 'c']] * 30_000}\n").score == 12


def test_properties_refuses_where_it_cannot_confine(saved, monkeypatch):
    monkeypatch.setattr("grader.sandbox.confine.obstacle", lambda: "confinement needs Linux")
    with pytest.raises(Refusal, match="--unconfined"), open_submission(saved(MODEL)):
        pass
    with open_submission(saved(MODEL), unconfined=True) as submission:
        assert submission.claims_bonus
