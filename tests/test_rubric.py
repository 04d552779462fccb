from datetime import UTC, datetime

import pytest

from grader.common.errors import Refusal
from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric
from grader.report import gradescope, html, vmchecker
from grader.rules.tablefile import table_text
from tests.helpers import as_json, table
from tests.samples import MODEL, PURE, ROOT, SHARES, WRONG, before

TIED = table("a b c", "x x yes; y y no")
CARS = table("doors boot sold", "two big lorry; two small van; four big van; four small van")


def with_table(saved, source, key="public"):
    saved(source if isinstance(source, str) else table_text(source), "own/cars.toml")
    return saved(f'[tables]\n{key} = ["own/cars.toml"]', "course.toml")


def test_a_rubric_needs_only_what_it_changes(saved):
    rubric = saved("\ufeff[points]\r\nentropy = 0.1\r\ngain = 0.2\r\nstyle = 0\r\n", "course.toml")
    data = as_json(saved(MODEL), "--rubric", rubric)
    assert (data["score"], data["max_score"]) == (8.8, 6.8)


def test_nearly_all_the_checks_never_round_up_to_full_marks(saved):
    data = as_json(
        saved(WRONG["rounds/choice"]), "--rubric", saved("points.choice = 0.01", "r.toml")
    )
    assert data["groups"]["choice"]["points"] < 0.01


def test_dates_take_the_time_zone_and_a_bare_date_is_the_end_of_its_day(saved):
    late = load_rubric(
        saved('[late]\ntime_zone = "Europe/Bucharest"\ndue = 2027-03-14', "r.toml")
    ).late
    assert late.due == datetime(2027, 3, 14, 21, 59, 59, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "key", "remedy"),
    [
        ("[points]\nentrpy = 1", "points.entrpy", "entropy"),
        ('[points]\ngain = "1"', "points.gain", "without quotes"),
        ("[points]\ngain = -1", "points.gain", "from 0"),
        ("[points]\ngain = nan", "points.gain", "from 0"),
        ("[points]\ngain = 1,5", "line 2", "1.5"),
        ('[task]\ncriterion = "entropy"', "task.criterion", '"gain" or "gain-ratio" or "gini"'),
        ('criterion = "gini"', "criterion", "task"),
        ("assignment = true", "assignment", "in quotes"),
        ("points = 3", "points", "[points]"),
        ("format = 2", "format", "upgrade"),
        ("[limits]\nmemory_mb = 5", "limits.memory_mb", "from 100"),
        ('[late]\ndue = "14/3/2027"', "late.due", "2027-03-14"),
        ('[late]\ntime_zone = "Mars"', "late.time_zone", "Europe/"),
        ("[late]\ndue = 2027-03-14\nfinal = 2027-03-01", "late.final", "before"),
        ("[late]\ndue = 2027-03-14\nextensions.s7 = 2026-03-17", "extensions.s7", "before"),
        ("[late]\nfinal = 2027-03-01", "late.due", "needs it"),
        ('[tables]\nstaff = ["cars.csv"]', "tables.staff", "reference table"),
        ('[tables]\nstaff = ["weather"]', "weather", "Rename"),
    ],
)
def test_a_wrong_key_or_value_names_the_file_the_key_and_the_remedy(saved, text, key, remedy):
    with pytest.raises(Refusal) as refusal:
        load_rubric(saved(text, "course.toml"))
    assert all(word in str(refusal.value) for word in ("course.toml", key, remedy))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (TIED._replace(tests=(("x", "y", "yes"),)), "legal trees disagree on test example 1"),
        (TIED._replace(tests=(("x", "x", "no"),)), "every legal tree gives yes"),
        (table("a c", "x yes; x no"), "needs_bonus = true"),
        (table("a b c", "x x yes; y y no", b="x y z"), "needs_bonus = true"),
        (table_text(CARS).replace('"two", "big"', '"ten", "big"'), "row 1: declare 'ten'"),
        (table_text(CARS).replace('"two", "big", ', '"two", '), "row 1: give 3 values"),
        (table_text(CARS).replace("examples", "rows"), "unknown key 'rows'"),
        (table_text(CARS).replace('"two", "big"', '"?", "big"'), "ID3 does not take"),
    ],
    ids=[
        "disagree",
        "wrong-class",
        "contradiction",
        "one-tie-only",
        "undeclared",
        "ragged",
        "key",
        "missing",
    ],
)
def test_an_unfair_or_malformed_table_is_refused(saved, source, reason):
    with pytest.raises(Refusal, match=r"cars\.toml") as refusal:
        load_rubric(with_table(saved, source))
    assert reason in str(refusal.value)


def test_an_extra_table_is_graded_and_open_to_the_kit(saved):
    source = MODEL + 'from grader.kit import get_test\nget_test("cars")\n'
    data = as_json(saved(source), "--rubric", with_table(saved, CARS))
    assert data["score"] == 12
    assert {"entropy/cars", "height/cars", "choice/cars"} <= {
        check["id"] for check in data["checks"]
    }


def test_a_staff_table_counts_and_never_reaches_the_student(saved):
    # It fails on the staff's table, and then tries to tell what it saw in later calls.
    leaky = before(SHARES, "SEEN.update(class_attr.values)", "assert 'lorry' not in SEEN, 'lorry'")
    with Grader(load_rubric(with_table(saved, CARS, "staff")), 987654) as grader:
        report = grader.grade(leaky + "SEEN = set()\n", "a.py")
        peek = grader.grade(MODEL + "__import__('grader.kit').kit.get_test('cars')", "b.py")
    assert {check.id.split("/")[1] for check in report.failed if check.group != "style"} == {"cars"}
    for shown in (
        gradescope.render(report),
        vmchecker.render(report),
        html.render(report.for_student()),
    ):
        assert "only the staff have" in shown
        assert not [word for word in ("doors", "van", "987654") if word in shown]
    assert "there is no table 'cars'" in peek.failed[0].message


def test_a_loop_on_staff_tables_does_not_show_them_under_later_checks(saved):
    for name in ("cars", "vans"):
        saved(table_text(CARS), f"{name}.toml")
    rubric = saved('tables.staff = ["cars.toml", "vans.toml"]\nlimits.cpu_seconds = 0.2', "r.toml")
    with Grader(load_rubric(rubric), 0) as grader:
        report = grader.grade(before(PURE, "while class_attr.name == 'sold': pass"), "a.py")
    assert report.groups["bonus"].points == 0
    assert "lorry" in html.render(report)
    assert "lorry" not in html.render(report.for_student())


def test_rubrics_and_tables_of_version_1_open_whole():
    folder = ROOT / "tests/fixtures/version-1"
    assert load_rubric(folder / "rubric.toml") == load_rubric()
    course = load_rubric(folder / "course.toml")
    assert (course.seed, course.points["style"], course.full_marks) == (48151623, 2, 11)
    assert list(course.late.extensions) == ["1234567"]
    [cars] = course.staff
    assert (cars.names, len(cars.rows), cars.tests) == (
        ["doors", "boot", "sold"],
        4,
        ((4, "big", "no"),),
    )
