import csv
import re
from pathlib import Path

import pytest

import reference
from grader.rules.survey import survey, vet
from grader.rules.tables import read_table
from reference import Refusal, exercise
from reference.exercises import search
from tests.reference.textbook import entropy, grouped, score

pytestmark = pytest.mark.filterwarnings("error::reference.DataNote")


def height_if_clear(rows, unused, criterion):
    """The height of the tree by the textbook's sums, each of whose choices must be clear."""
    if len({row[-1] for row in rows}) == 1:
        return 1
    merits = {}
    for column in unused:
        values = [row[column] for row in rows]
        merits[column] = score(criterion, [*grouped(values, [r[-1] for r in rows]).values()])
        if criterion == "gain-ratio":
            merits[column] /= entropy(values) or 1
    best = max(merits, key=merits.get)
    assert merits.pop(best) - max(merits.values(), default=0) > 0.029
    parts = grouped([row[best] for row in rows], rows).values()
    return 1 + max(height_if_clear(part, merits, criterion) for part in parts)


@pytest.mark.parametrize("criterion", ["gain", "gain-ratio", "gini"])
@pytest.mark.parametrize(("rows", "height"), [(5, 2), (8, 3), (12, 4), (20, 5)])
def test_each_table_has_one_clear_tree_of_the_height_asked(tmp_path, criterion, rows, height):
    paths = exercise(tmp_path, rows=rows, height=height, count=3, criterion=criterion)
    assert len({path.read_text() for path in paths}) == 3
    for path in paths:
        header, *table = csv.reader(path.read_text().splitlines())
        assert len(table) == rows
        assert height_if_clear(table, range(len(header) - 1), criterion) == height
        tree = reference.fit(path, criterion=criterion)
        assert (tree.height, tree.default_leaves) == (height, 0)
        key = (tmp_path / "keys" / f"{path.stem}.html").read_text("utf-8")
        assert re.search(r"Split on <b>(\w+)", key)[1] == tree.root
        assert key.count("Split on") == tree.size - tree.leaves
        if criterion == "gain":
            for_grader = read_table(path.with_suffix(".toml"))
            assert (survey(for_grader), vet(for_grader)) == ((1, {height}, False), None)


def test_the_question_keeps_the_answer_back_and_the_key_gives_it(run):
    assert run("exercise", "--rows", 8, "--count", 2, "--criterion", "gini", "--out", "set")[0] == 0
    question = Path("set/questions/exercise-2.html").read_text("utf-8")
    key = Path("set/keys/exercise-2.html").read_text("utf-8")
    assert ("<svg" in key, "<svg" in question, "Split on" in question) == (True, False, False)
    assert "entropy" not in (question + key).lower()
    case = dict(re.findall(r"(\w+)&nbsp;=&nbsp;(\w+)", question))
    tree = reference.fit("set/tables/exercise-2.csv", criterion="gini")
    assert f"its class is <b>{reference.predict(tree, [case])[0]}</b>" in key


def tables_for(folder, file, class_list, **options):
    paths = exercise(folder, students=file(class_list, "class.csv"), **options)
    return {path.stem: path.read_text() for path in paths}


def test_each_student_keeps_their_own_exercise(tmp_path, file):
    first = tables_for(tmp_path / "a", file, "student\nStudent A\nStudent B\n")
    later = tables_for(
        tmp_path / "a", file, "Group 1\nName;Year\nStudent C;1\nstudent b;1\nStudent A;2"
    )
    assert first.items() < later.items()
    assert len(set(later.values())) == 3
    other = tables_for(tmp_path / "b", file, "student\nStudent A\n", seed=1)
    assert other["student-a"] != first["student-a"]
    with pytest.raises(Refusal, match="whose key would be lost"):
        tables_for(tmp_path / "a", file, "student\nStudent A\n", seed=1)


def test_names_as_class_lists_have_them(tmp_path, file):
    text = (
        "First name,Last name,Email address\nStudent,A,a@x.test\nStudent,A,b@x.test\n../<b>,Ș,c\n"
    )
    assert [*tables_for(tmp_path, file, text)] == [
        "student-a-a-x-test",
        "student-a-b-x-test",
        "b-ș",
    ]
    assert "<h1>../&lt;b&gt; Ș</h1>" in (tmp_path / "questions.html").read_text("utf-8")
    with pytest.raises(Refusal, match=r"line 3: .* is listed twice"):
        tables_for(tmp_path, file, "name\nStudent A\nStudent  a\n")


def test_even_the_smallest_tables_all_differ(tmp_path):
    paths = exercise(tmp_path, rows=4, attributes=2, height=2, count=60)
    assert len({frozenset(path.read_text().splitlines()) for path in paths}) == 60


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rows": 400}, "at most 40"),
        ({"rows": 4, "height": 5}, "at most 3"),
        ({"height": 5, "attributes": 3}, "at least 4"),
        ({"criterion": "chi-square"}, "one of gain"),
        ({"count": 10**9}, "At most 2,000"),
        ({"count": 2, "students": "class.csv"}, "Choose one"),
        ({"rows": 8, "height": 7}, "No table of 8 rows"),
    ],
)
def test_what_cannot_be_made_is_refused(tmp_path, monkeypatch, options, message):
    monkeypatch.setattr(search, "FRESH_STARTS", 2)
    with pytest.raises(Refusal, match=message):
        exercise(tmp_path / "set", **options)
    assert not (tmp_path / "set").exists()


def test_each_question_prints_on_one_sheet(tmp_path, page):
    exercise(tmp_path, rows=24, count=3)
    page.goto((tmp_path / "questions.html").as_uri())
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 3
