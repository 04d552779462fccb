import io
import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import reference
from grader.common import progress
from grader.rules import survey
from grader.rules.tablefile import table_text
from grader.rules.tables import Attribute, Table, read_table
from reference.cli import commands
from tests.reference.samples import ANAEMIA, WEATHER, as_csv, noisy, typed

UNRULY = ['<script>a("&lt;")</script>', "\x1b[2J\\N", "a|b *c* [d](e)\n# f ```"]


@pytest.fixture
def weather(file):
    return file(as_csv(WEATHER), "weather.csv")


@pytest.fixture
def unruly():
    return [[UNRULY[0], UNRULY[2]], *([text, text] for text in UNRULY[:2]), [UNRULY[2], "x"]]


def test_fit_as_json(run, file):
    status, out, _ = run("fit", file(as_csv(ANAEMIA)), "--format", "json")
    expected = {"root": "diameter", "height": 3, "leaves": 4, "default_leaves": 0, "size": 6}
    assert status == 0
    assert json.loads(out).items() >= expected.items()


def test_a_large_tree_shows_its_top_and_says_so(run, weather, monkeypatch):
    monkeypatch.setattr(commands, "MAX_LINES", 7)
    out = run("fit", weather)[1]
    assert "Sunny (36%): Humidity ...\n" in out
    assert "--levels 3" in out
    assert "High (60%): No (3 rows)" in run("fit", weather, "--levels", 3)[1]


def test_save_then_predict(run, weather):
    run("fit", weather, "--save", "tree.json")
    classes = [row[-1] for row in WEATHER[1:]]
    assert run("predict", "tree.json", weather)[1].split() == classes
    found = json.loads(run("predict", "tree.json", weather, "--explain", "--format", "json")[1])
    assert (found["predictions"], found["paths"][2]) == (classes, ["Outlook = Overcast"])
    listed = json.loads(run("rules", "tree.json", "--format", "json")[1])["rules"]
    assert listed[2] == {"if": ["Outlook = Overcast"], "then": "Yes", "support": 4, "accuracy": 1}


def test_evaluate_as_json_and_text(run, file):
    path = file("ward,ill\n" + "a,yes\nb,no\n" * 5)
    found = json.loads(run("evaluate", path, "--format", "json")[1])
    assert [found[key] for key in ("accuracy", "sensitivity", "specificity", "precision")] == [
        1
    ] * 4
    out = run("evaluate", path, "--folds", 2)[1]
    assert "The positive class is yes." in out
    assert "Column 'ward' alone gives the class away." in out


@pytest.mark.parametrize(
    "call",
    [
        "fit weather.csv --save weather.csv",
        "fit weather.csv --out ./weather.csv",
        "fit other.txt --save weather.csv",
        "fit weather.csv --save same --out same",
        "report weather.csv --out weather.csv",
        "table other.txt --tests weather.csv --out weather.csv",
        "evaluate other.txt --out other.txt",
        "fit weather.csv --save .",
    ],
)
def test_data_is_never_overwritten(run, weather, file, call):
    other = file(as_csv(WEATHER), "other.txt")
    status, _, message = run(*call.split())
    assert (status, weather.read_text(), other.read_text()) == (2, *[as_csv(WEATHER)] * 2)
    assert "would be overwritten" in message


def test_refusals_and_notes_go_to_the_error_stream(run, file):
    status, out, message = run("fit", "absent.csv")
    assert (status, out) == (2, "")
    assert message.startswith("Cannot read absent.csv")
    status, out, message = run("fit", file("a,c\nx,P\ny,N\nz,\n"), "--format", "json")
    assert (status, json.loads(out)["leaves"]) == (0, 2)
    assert message.startswith("Note: ")


def test_text_stays_text_on_a_terminal(run, file, unruly):
    path = file(as_csv([['"' + cell.replace('"', '""') + '"' for cell in row] for row in unruly]))
    run("fit", path, "--save", "tree.json")
    for call in (["fit"], ["rules"], ["evaluate"], ["table"], ["fit", "--steps"]):
        out = run(*call, path)[1]
        assert "[2J" in out
        assert "\x1b" not in out
    assert len(run("predict", "tree.json", path, "--explain")[1].splitlines()) == 3


def texts_of(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter() if each.tag.endswith("text")]


@pytest.mark.parametrize("format", ["svg", "dot"])
def test_text_stays_text_in_a_picture(unruly, format):
    picture = reference.draw(reference.fit(unruly), format)
    if format == "dot":
        if not shutil.which("dot"):
            pytest.skip("Graphviz is not installed")
        picture = subprocess.check_output(["dot", "-Tsvg"], input=picture, encoding="utf-8")
    assert {UNRULY[0], "\\x1b[2J\\N (33%)"} <= {*texts_of(picture)}


def test_text_stays_text_in_markdown(unruly):
    from markdown_it import MarkdownIt

    html = MarkdownIt().enable("table").render(reference.steps(unruly))
    assert {*re.findall(r"<(\w+)", html)} == {
        *[
            "h1",
            "h2",
            "p",
            "table",
            "thead",
            "tbody",
            "tr",
            "th",
            "td",
            "strong",
            "ul",
            "li",
            "pre",
            "code",
        ]
    }
    assert (html.count("<h1"), html.count("<td")) == (1, 4)
    assert "a|b *c* [d](e)" in html


def test_the_worked_solution_has_every_gain_at_every_node():
    _, *steps, _ = reference.steps(WEATHER).split("\n## ")
    gains = [dict(re.findall(r"^\| (\w+) .* ([\d.]+) \|$", step, re.M)) for step in steps]
    assert gains == [
        {"Outlook": "0.247", "Temperature": "0.029", "Humidity": "0.152", "Wind": "0.048"},
        {"Temperature": "0.571", "Humidity": "0.971", "Wind": "0.020"},
        {"Temperature": "0.020", "Humidity": "0.020", "Wind": "0.971"},
    ]
    assert [re.search(r"Entropy.* = (.*)", step)[1] for step in steps] == [
        "0.940",
        "0.971",
        "0.971",
    ]
    assert "5/14·0.971 + 4/14·0.000 + 5/14·0.971 = 0.694" in steps[0]
    assert "It ties with b" in reference.steps(typed("a b c; x x P; y y N"))
    assert "one leaf" in reference.steps(WEATHER, max_depth=0)


@pytest.mark.parametrize(
    "options",
    [
        {"criterion": "gini", "prune": "reduced-error", "missing": "class-common"},
        {"criterion": "chi-square", "numeric": "intervals", "missing": "value"},
        {"costs": {"length": 4}, "prune": "pessimistic"},
        {"two_way": True, "look_ahead": True, "criterion": "gini"},
    ],
)
def test_each_step_splits_on_the_best_of_its_own_table(options):
    table = noisy(120, gaps=0.05)
    tree, (_, *steps, _) = (
        reference.fit(table, **options),
        reference.steps(table, **options).split("\n## "),
    )
    assert len(steps) == tree.size - tree.leaves > 2
    for step in steps:
        last = {name: float(x) for name, x in re.findall(r"^\| (\w+) .* ([\d.]+) \|$", step, re.M)}
        assert last[re.search(r"Split on \*\*(\w+)", step)[1]] == max(last.values())


def test_table_writes_what_the_grader_reads(run, file):
    path = file('size,"a ""b""",class\n1,x,1\n2,y,0\n1,x,0\n')
    status, out, _ = run("table", path, "--out", "made.toml", "--format", "json")
    table, found = read_table("made.toml"), json.loads(out)
    assert (status, survey.vet(table), table.needs_bonus) == (0, None, True)
    assert table.rows == ((1, "x", "1"), (2, "y", "0"), (1, "x", "0"))
    assert found["ties"] == [["size", 'a "b"']]
    assert (found["legal_trees"], found["heights"], found["needs_bonus"]) == (8, [3], True)
    assert tomllib.loads(run("table", path)[1]) == tomllib.loads(Path("made.toml").read_text())
    assert reference.fit("made.toml").default_leaves == 1


def test_table_says_when_the_grader_would_refuse(run, file):
    path = file("a,b,c\nx,x,P\ny,y,N\n")
    assert run("table", path, "--tests", file("b,a,c\nx,x,P\n", "fair.csv"))[0] == 0
    status, out, _ = run("table", path, "--tests", file("a,b,c\nx,y,P\n", "unfair.csv"))
    assert status == 1
    assert "would refuse it: legal trees disagree on test example 1" in out
    assert (
        "line 2: no training row has 'z'"
        in run("table", path, "--tests", file("a,b,c\nz,y,P\n", "new.csv"))[2]
    )
    assert "line 3: 'a' is missing" in run("table", file("a,c\nx,P\n?,N\n"))[2]


def test_table_admits_a_search_that_did_not_finish(weather, monkeypatch):
    monkeypatch.setattr(survey, "BUDGET", 10)
    made = reference.table(weather)
    assert made.legal_trees is None
    assert "budget" in made.refusal


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "objects": (1, (3,), False),
        "weather": (1, (3,), False),
        "food-small": (3, (2,), False),
        "food-big": (12, (3, 4), False),
        "bonus": (16, (3,), True),
    }.items(),
)
def test_the_original_homeworks_tables(outside, name, expected):
    assert reference.table(outside / "homework-2015" / f"{name}.csv")[:3] == expected


@pytest.mark.parametrize("terminal", [True, False])
def test_long_work_shows_progress_on_a_terminal_only(monkeypatch, terminal):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    monkeypatch.setattr(sys, "stderr", screen := io.StringIO())
    screen.isatty = lambda: terminal
    reference.evaluate(WEATHER)
    assert bool(re.search(r"10 folds +\d+%", screen.getvalue())) == terminal


def test_as_a_process_beside_a_file_named_like_a_module(weather, file, tmp_path):
    file("raise SystemExit('shadowed')", "csv.py")
    command = [sys.executable, "-m", "reference", "fit", weather, "--format", "json"]
    assert json.loads(subprocess.check_output(command, cwd=tmp_path))["root"] == "Outlook"


@given(st.lists(st.text(min_size=1), min_size=3, max_size=6, unique=True))
@example(["a = [", '",\n    "]', "\u2028,", " [x]"])
def test_any_table_is_written_one_row_to_a_line_and_reads_back(texts):
    name, class_name, *values = texts
    rows = tuple((value, n, value) for n, value in enumerate(values))
    attributes = Attribute(name, values), Attribute(name + class_name, range(len(values)))
    text = table_text(Table(attributes, Attribute(class_name, values), rows))
    found = tomllib.loads(text)
    assert (found["examples"], found["class"]) == ([*map(list, rows)], {class_name: values})
    assert text.count("\n") == 10 + len(rows)


def test_each_criterion_shows_its_own_working():
    gini = reference.steps(WEATHER, criterion="gini")
    assert "Gini impurity = 1 − (5/14)² − (9/14)² = 0.459" in gini
    assert "5/14·0.480 + 4/14·0.000 + 5/14·0.480 = 0.343 | 0.116 |" in gini
    chi_square = reference.steps(WEATHER, criterion="chi-square")
    assert re.search(r"\(3 − 1.786\)²/1.786 \+ \(2 − 3.214\)²/3.214 .* \| 3.547 \|", chi_square)
    assert not re.search("entropy|gain", gini + chi_square, re.I)
