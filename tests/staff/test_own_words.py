"""A course's own text of the assignment, and the default one in each variant."""

import re

import pytest

from grader.common.errors import Refusal
from grader.engine.rubric import load_rubric
from grader.homeworks import FILES
from grader.homeworks.id3.variants import VARIANTS
from grader.rules.measures import counts
from grader.staff.handout.assignment import assignment, default_template
from tests.helpers import cli
from tests.rules.test_known_values import TOYS

DATES = """
[late]
time_zone = "Europe/Bucharest"
due = 2027-03-14T18:00:00
final = 2027-03-21
points_per_day = 1.5
"""
ROMANIAN = """# Tema: arbori de decizie
{% for group, worth in points.items() %}
- {{ group }}: {{ worth | number(",") }} puncte
{% endfor %}
Termen: {{ late.due | moment("%d.%m.%Y, ora %H:%M") }}.
Întârzierea costă {{ late.points_per_day | number(",") }} pe zi.
După {{ late.final | moment("%d.%m.%Y") }} nu mai primim teme.
"""


@pytest.fixture
def own(saved):
    """The assignment that a course gets from this text and these further rules."""

    def made(text, rules=DATES):
        saved(text, "texts/tema.md")
        return assignment(load_rubric(saved(f'assignment = "texts/tema.md"\n{rules}', "c.toml")))

    return made


@pytest.mark.parametrize("text", [ROMANIAN, "\ufeff" + ROMANIAN.replace("\n", "\r\n")])
def test_a_text_in_any_language_takes_the_points_and_dates(own, text):
    lines = own(text).splitlines()
    assert lines[0] == "# Tema: arbori de decizie"
    assert {
        "- gain: 1,5 puncte",
        "Termen: 14.03.2027, ora 18:00.",
        "Întârzierea costă 1,5 pe zi.",
        "După 21.03.2027 nu mai primim teme.",
    } <= set(lines)


@pytest.mark.parametrize(
    ("old", "new", "rules", "named"),
    [
        ('{{ late.due | moment("%d.%m.%Y, ora %H:%M") }}', "14.03.2027", DATES, "day of late.due"),
        (", ora %H:%M", "", DATES, "time of late.due"),
        ("%d.%m.%Y, ora", "%A, ora", DATES, "day of late.due"),
        ('{{ late.points_per_day | number(",") }}', "0,5", DATES, "late.points_per_day"),
        ("După {{", "{# {{", DATES, "line 7"),
        ("După", "{% if false %}După", DATES, "endif"),
        ("items() %}", 'items() if group != "style" %}', DATES, "points.style"),
        ("", "", DATES + "percent_per_day = 10", "late.percent_per_day"),
        ("", "", DATES + "grace_minutes = 10", "late.grace_minutes"),
        ("", "", DATES + "[manual]\nreadme = 1", "manual.readme"),
        ("", "", DATES + '[task]\ncriterion = "gini"', "the function compute_gini"),
        ("# Tema", "# compute_gain_ratio", DATES, "the function compute_gain"),
        ("", "", "", "line 5: a placeholder cannot be filled in: the rubric does not set it"),
        ("late.due", "late.deadline", DATES, "line 5.*deadline"),
        ("worth | number", "points.entrpy | number", DATES, "line 3.*entrpy"),
        ("# Tema", '{% include "lost.md" %}', DATES, "lost.md"),
        ("# Tema", "{{ seed }}", DATES, "'seed' is undefined"),
    ],
)
def test_a_text_that_would_mislead_students_is_refused(own, old, new, rules, named):
    with pytest.raises(Refusal, match=rf"tema\.md.*{named}"):
        own(ROMANIAN.replace(old, new), rules)


def test_a_text_that_cannot_be_read_is_refused(own, saved):
    with pytest.raises(Refusal, match="save it as UTF-8"):
        own(ROMANIAN.encode("utf-16"))
    with pytest.raises(Refusal, match=r"gone\.md.*--write-assignment"):
        assignment(load_rubric(saved('assignment = "gone.md"', "c.toml")))


@pytest.mark.parametrize(
    "rules",
    [
        *(f'homework = "{name}"\n{DATES}grace_minutes = 5\n[manual]\nreadme = 1' for name in FILES),
        *(f'task.criterion = "{name}"\nlate.percent_per_day = 10' for name in VARIANTS),
    ],
)
def test_the_written_default_is_whole_and_gives_the_default_text(own, saved, rules):
    rubric = load_rubric(saved(rules, "plain.toml"))
    template = default_template(rubric)
    assert "include" not in re.findall(r"\{% (\w+)", template)
    assert own(template, rules) == assignment(rubric)


def test_from_writing_the_text_out_to_the_hand_out(saved, tmp_path):
    rubric, text = saved(f'assignment = "own.md"\n{DATES}', "c.toml"), tmp_path / "own.md"
    assert cli("handout", "--write-assignment", text, "--rubric", rubric).returncode == 0
    reworded = text.read_text(encoding="utf-8").replace("It is due on", "Hand it in by")
    text.write_text(reworded, encoding="utf-8")
    assert cli("handout", "--write-assignment", text).returncode == 2
    assert cli("handout", "--out", tmp_path / "out", "--rubric", rubric).returncode == 0
    handed = (tmp_path / "out" / "ASSIGNMENT.md").read_text(encoding="utf-8")
    assert "Hand it in by 2027-03-14 at 18:00 (EET)." in handed

    text.write_text(reworded.replace("{{ late.due | moment }}", "Sunday"), encoding="utf-8")
    refused = cli("handout", "--out", tmp_path / "other", "--rubric", rubric)
    assert (refused.returncode, (tmp_path / "other").exists()) == (2, False)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_assignment_follows_the_variant(variant, saved):
    text = assignment(load_rubric(saved(f'task.criterion = "{variant.name}"', "c.toml")))
    functions = {variant.impurity_function, variant.score_function}
    assert set(re.findall(r"compute_\w+", text)) == functions
    assert f"an attribute of greatest {variant.score}," in text
    impurity = variant.criterion.impurity(counts(TOYS.rows))
    for number in (impurity, *variant.criterion.scores(TOYS.rows, (0, 1)).values()):
        assert re.search(rf"(=|is) {round(number, 6):g}[.,]", text)
