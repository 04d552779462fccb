"""The second homework through every command, as a student and a TA meet it."""

import ast
import doctest
import re
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from grader.common.errors import Refusal
from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric
from grader.rules.tablefile import table_text
from grader.rules.tables import read_table
from grader.staff.classroom import command as class_command
from grader.staff.handout.contents import contents
from grader.staff.review.app import make_app
from grader.staff.review.live import LiveClass
from grader.staff.review.share import Share
from reference import decision_tree_prune, fit
from tests import samples
from tests.helpers import as_json, cli, lost, run
from tests.homeworks.pruning.solutions import MODEL, NAME, RIGHT, STARTER, WRONG
from tests.staff.classroom.making import column, grades, page_text
from tests.staff.test_gradescope import submit

ASSIGNMENT = (samples.ROOT / "starter" / "ASSIGNMENT-pruning.md").read_text(encoding="utf-8")
BY_MISTAKE = {wrong.mistake: wrong.source for wrong in reversed(WRONG)}
TABLE = """
format = 1
examples = [
    ["zebra", 1.5, "a"], ["zebra", "?", "b"], ["?", 0, "b"], ["yak", -2, "a"], ["yak", 7, "b"],
]
tests = [["gnu", 1, "a"]]
attributes = {animal = ["zebra", "yak", "gnu"], size = "number"}
class = {kind = ["a", "b"]}
"""


@pytest.fixture
def rubric(saved):
    return saved('homework = "pruning"\nmanual = {readme = 1}\n', "course.toml")


def test_the_docstrings_examples_hold():
    failed, attempted = doctest.testmod(decision_tree_prune)
    assert (failed, attempted > 10) == (0, True)


def test_the_assignments_example_runs(saved):
    [example] = re.findall(r"```python\n(.*?)```", ASSIGNMENT, re.S)
    done = run(saved(MODEL + example))
    assert (done.stderr, "Split(name='outlook'" in done.stdout) == ("", True)


def test_the_assignments_rules_are_those_of_its_pruned_tree():
    model = decision_tree_prune
    shown = ast.literal_eval(re.search(r'\[\(\[\("outlook".*?"yes"\)\]\n\n', ASSIGNMENT, re.S)[0])
    pruned = model.prune(model.TREE, model.DAYS.examples, model.DAYS.class_attr)
    assert sorted(shown) == sorted((list(way), label) for way, label in model.to_rules(pruned))


def body_lines(source):
    lines = source.split("\n")
    return {
        line.strip()
        for definition in ast.parse(source).body
        if isinstance(definition, ast.FunctionDef)
        for statement in definition.body[bool(ast.get_docstring(definition)) :]
        for line in lines[statement.lineno - 1 : statement.end_lineno]
        if len(line.strip()) > 24  # shorter ones, such as `else:`, are in any program
    }


@pytest.mark.parametrize(("file", "other"), [(NAME, "id3"), ("decision_tree_create.py", "pruning")])
def test_neither_hand_out_holds_a_line_of_either_answer(file, other):
    files = contents(load_rubric(file=file))
    handed = b"\n".join(files.values()).decode()
    assert [line for line in body_lines(MODEL) | body_lines(samples.MODEL) if line in handed] == []
    assert [name for name in files if f"/{other}/" in name or "/staff/" in name] == []


def test_a_student_grades_and_packs_in_the_hand_out(rubric, tmp_path):
    out = tmp_path / "handout"
    assert cli("handout", "--out", out, "--rubric", rubric).returncode == 0
    assert as_json(NAME, cwd=out)["score"] == 0
    assert run(NAME, cwd=out).returncode == 0
    (out / NAME).write_text(BY_MISTAKE["prunes-from-the-root"], encoding="utf-8")
    assert "prunes-from-the-root" in cli(NAME, cwd=out).stdout
    (out / NAME).write_text(MODEL, encoding="utf-8")
    with (out / "README.md").open("a", encoding="utf-8") as readme:
        readme.write("\nI deal the rows out like cards.\n")
    done = cli("pack", NAME, cwd=out)
    assert (done.returncode, "Score 10/10, bonus 2/2" in done.stdout) == (0, True)
    assert as_json("decision_tree_prune.zip", cwd=out)["score"] == 12


def test_a_ta_grades_and_reviews_a_class(rubric, saved, tmp_path):
    sources = {"Student A": MODEL, "Student B": BY_MISTAKE["zero-as-missing"], "Student C": STARTER}
    sources["Student D"] = BY_MISTAKE["keeps-missing"]
    for student, source in sources.items():
        saved(source, f"download/{student}/{NAME}")
    out = tmp_path / "results"
    arguments = [tmp_path / "download", "--out", out, "--rubric", rubric, "--unconfined"]
    for _ in range(2):  # the second run reads the stored examples, with their floats and None
        class_command.main(list(map(str, arguments)))
        assert column(out, "classify", "cut") == {
            "Student A": ("1.5", "2"),
            "Student B": ("0.66", "2"),
            "Student C": ("0", "0"),
            "Student D": ("1.5", "1"),
        }
        assert "zero-as-missing" in page_text(out, "Student B")
        assert "None" in page_text(out, "Student D")
    client = make_app(LiveClass(out, Share(1, 1)), "ta", "token").test_client()
    address = "/token/" + grades(out)["Student B"]["feedback"].replace("feedback/", "staff/")
    page = client.get(address).text
    assert "zero-as-missing" in page
    code = page.partition('name="code" value="')[2].partition('"')[0]
    form = {"code": code, "readme": "1"}
    assert (
        client.post(address, data=form, headers={"Accept": "application/json"}).status_code == 200
    )
    class_command.main(list(map(str, arguments)))
    assert float(grades(out)["Student B"]["score"]) == 12.16


@pytest.mark.parametrize("source", RIGHT.values(), ids=RIGHT)
def test_right_work_keeps_every_law(saved, source):
    done = cli("properties", saved(source, NAME), "--examples", 15, "--seed", 1, "--unconfined")
    assert (done.returncode, "21 of 21 laws held" in done.stdout) == (0, True), done.stdout


def test_a_broken_law_comes_with_a_small_table(saved):
    file = saved(BY_MISTAKE["drops-remainder"], NAME)
    laws = as_json("properties", file, "--examples", 15, "--seed", 1, "--unconfined")["laws"]
    broken = {law["law"]: law for law in laws if law["status"] == "broken"}
    assert len(broken["folds hold each row once"]["counterexample"]["examples"]) == 3
    assert "prune agrees with its contract" not in broken


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_gradescope_grades_it(saved):
    rubric = saved('homework = "pruning"\n', "course.toml")
    with tempfile.TemporaryDirectory() as folder:  # the worker may run as another user
        home = Path(folder)
        home.chmod(0o755)
        assert cli("gradescope", "--out", home / "a.zip", "--rubric", rubric).returncode == 0
        with zipfile.ZipFile(home / "a.zip") as archive:
            archive.extractall(home / "source")
        assert run(home / "source" / "setup.sh", python="bash", cwd="/").returncode == 0
        shutil.copy(home / "source" / "run_autograder", home)
        (home / "run_autograder").chmod(0o755)
        assert submit(home, {NAME: MODEL})["score"] == 12
        results = submit(home, {"hw/second.py": BY_MISTAKE["mean-of-folds"]})
    assert (results["score"], "mean-of-folds" in results["output"]) == (11.25, True)


def test_a_staff_table_with_numbers_and_gaps_is_graded_and_not_shown(saved):
    saved(TABLE, "hidden.toml")
    rubric = load_rubric(saved('homework = "pruning"\ntables.staff = ["hidden.toml"]', "c.toml"))
    fussy = MODEL.replace("    if value is None:", '    if value is None or value == "zebra":')
    with Grader(rubric, 0, many=True) as grader:
        assert [grader.grade(source, NAME).score for source in RIGHT.values()] == [12, 12, 12]
        report = grader.grade(fussy, NAME)
    assert lost(report) == {"classify"}
    assert "zebra" not in repr(report.for_student().checks)


def test_such_a_table_is_written_back_unchanged_and_the_library_reads_it(saved):
    path = saved(TABLE, "animals.toml")
    table = read_table(path)
    assert table.rows[1:3] == (("zebra", None, "b"), (None, 0, "b"))
    assert read_table(saved(table_text(table), "again/animals.toml")) == table
    assert [one.numeric for one in fit(path).attributes] == [False, True]


@pytest.mark.parametrize(
    ("homework", "old", "new", "said"),
    [
        ("id3", "", "", "numeric"),
        ("pruning", "1.5", '"1,5"', "size takes a number"),
        ("pruning", "1.5", "nan", "size takes a number"),
        ("pruning", "1.5", "7.000000000000001", "too close for a midpoint"),
        ("pruning", '0, "b"', '0, "?"', "the class cannot be missing"),
        ("pruning", '"number"', '"numeric"', 'write size = "number"'),
        ("pruning", "examples = [", "examples = [" + '["yak", 1, "a"], ' * 300, "at most 300 rows"),
    ],
    ids=["id3", "comma", "nan", "close", "class", "keyword", "long"],
)
def test_a_table_that_would_be_unfair_is_refused(saved, homework, old, new, said):
    saved(TABLE.replace(old, new), "own.toml")
    with pytest.raises(Refusal, match=said):
        load_rubric(saved(f'homework = "{homework}"\ntables.public = ["own.toml"]', "c.toml"))
