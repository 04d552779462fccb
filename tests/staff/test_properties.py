import shlex
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.common.errors import Refusal
from grader.engine.rubric import load_rubric
from grader.homeworks.id3.variants import VARIANTS
from grader.rules.survey import needs_bonus
from grader.staff.properties import core_tables, open_submission
from grader.staff.properties.command import main
from grader.staff.properties.laws import load_laws
from grader.staff.properties.search import try_laws
from tests import samples as s
from tests.helpers import as_json, cli, run
from tests.samples import NO_BONUS, RIGHT, STARTER, WRONG, edit
from tests.test_manual import blocks


def outcomes(path, examples=10):
    with open_submission(path) as code:
        laws = load_laws(code.rubric, examples, seed=1)
        return {outcome.law: outcome for outcome in try_laws(code, laws)}


def broken(path, examples=10):
    return {law for law, outcome in outcomes(path, examples).items() if outcome.status != "held"}


@pytest.mark.parametrize("criterion", VARIANTS)
@given(st.data())
def test_core_tables_never_need_the_bonus(criterion, data):
    table = data.draw(core_tables(criterion=criterion))
    assert not needs_bonus(table, VARIANTS[criterion].criterion)


@pytest.mark.parametrize(
    "source",
    [RIGHT["random-ties"], RIGHT["six-decimals"], NO_BONUS],
    ids=["ties", "rounded", "no-bonus"],
)
def test_every_law_holds_for_a_right_file(saved, source):
    assert not broken(saved(source), 100)


@pytest.mark.parametrize(
    "name",
    [
        "natural-log",
        "ranked-once",
        "stops-at-zero-gain",
        "value-in-any-column/tree",
        "class-from-whole-table",
    ],
)
def test_a_mistake_is_found_with_a_small_example(saved, name):
    found = [
        outcome for outcome in outcomes(saved(WRONG[name])).values() if outcome.status == "broken"
    ]
    assert found
    assert all(len(outcome.table.rows) <= 5 for outcome in found)


def test_every_law_can_be_broken(saved):
    sources = [
        WRONG["lost-minus"],
        WRONG["counts-for-shares"],
        WRONG["one-term-only"],
        WRONG["fixed-class-names"],
        WRONG["remainder-for-gain"],
        WRONG["stops-at-zero-gain"],
        edit(s.ENTROPY, f"{s.ENTROPY} + 1"),
    ]
    assert len(set().union(*(broken(saved(source)) for source in sources))) == 16


def test_the_command_repeats_with_its_seed_and_leaves_nothing_behind(saved):
    path = saved(WRONG["two-classes-only"])
    first = as_json("properties", path, "--examples", 20, cwd=path.parent)
    again = as_json(
        "properties", path, "--examples", 20, "--seed", first["seed"], env={"CI": "true"}
    )
    assert first == again
    assert {law["status"] for law in first["laws"]} == {"held", "broken"}
    assert [one.name for one in path.parent.iterdir()] == [path.name]


@pytest.mark.parametrize(
    ("source", "code", "word"),
    [(s.MODEL, 0, "16 of 16"), (WRONG["natural-log"], 1, "broken"), (STARTER, 1, "not written")],
    ids=["right", "wrong", "starter"],
)
def test_the_commands_text_and_exit_code(saved, source, code, word):
    done = cli("properties", saved(source), "--examples", 5, "--seed", 42)
    assert done.returncode == code
    assert word in done.stdout
    assert "--seed 42" in done.stdout


@pytest.mark.parametrize("criterion", ["gain-ratio", "gini"])
def test_the_laws_follow_the_variant(saved, criterion):
    rubric = saved(f'task.criterion = "{criterion}"', "course.toml")
    model = Path(load_rubric(rubric).homework.model_answer)
    laws = as_json("properties", model, "--rubric", rubric, "--seed", 1)["laws"]
    assert {law["status"] for law in laws} == {"held"}
    assert f"{VARIANTS[criterion].score} agrees with definition" in [law["law"] for law in laws]

    unweighted = edit("len(part) * compute", "compute", source=model.read_text(encoding="utf-8"))
    laws = as_json("properties", saved(unweighted), "--rubric", rubric, "--examples", 5)["laws"]
    assert "broken" in {law["status"] for law in laws}


@pytest.fixture
def download(tmp_path):
    files = {"A": s.MODEL, "B": WRONG["natural-log"], "C": WRONG["ranked-once"], "D": STARTER}
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for number, (letter, source) in enumerate(files.items()):
            folder = f"Student {letter}_10{number}_assignsubmission_file"
            archive.writestr(f"{folder}/decision_tree_create.py", source)
        archive.writestr("Student E_104_assignsubmission_file/notes.txt", "Sorry.")
    return tmp_path / "class.zip"


def test_a_download_lists_who_broke_which_law_and_why(download, saved):
    options = ("--examples", 10, "--seed", 1)
    students = {
        one["student"]: one for one in as_json("properties", download, *options)["students"]
    }

    def broke(letter):
        laws = students[f"Student {letter}"]["laws"]
        return {law["law"]: law["mistake"] for law in laws if law["status"] == "broken"}

    assert broke("A") == broke("D") == {}
    assert broke("B") == {
        "entropy agrees with definition": "natural-log",
        "gain agrees with definition": "natural-log",
    }
    assert broke("C") == {"tree is legal": "ranked-once"}
    assert students["Student E"]["status"] == "no usable file"
    alone = as_json("properties", saved(WRONG["ranked-once"]), *options)
    assert students["Student C"]["laws"] == alone["laws"]


def test_the_text_on_a_download_and_the_folder_that_it_leaves(download, saved):
    folder = download.parent
    shadow = saved("raise SystemExit('imported from the current folder')", "signal.py")
    done = cli("properties", download.name, "--examples", 5, cwd=folder)
    assert (done.returncode, done.stderr) == (1, "")
    assert "Student C\n  broken      tree is legal  [ranked-once]\n" in done.stdout
    assert "Student A" not in done.stdout
    assert "Every law held for 1 of 5 students." in done.stdout
    assert set(folder.iterdir()) == {download, shadow}


def test_a_download_is_not_run_unconfined_unasked(download, monkeypatch):
    monkeypatch.setattr("grader.sandbox.confine.obstacle", lambda: "no Landlock")
    with pytest.raises(Refusal, match="--unconfined"):
        main([str(download)])


@pytest.mark.parametrize("page", ["properties", "variants"])
def test_the_manuals_commands_run(page, saved, tmp_path):
    page = s.ROOT / "docs" / f"{page}.md"
    for example in blocks(page, "toml") + blocks(page, "python"):
        saved(example, example.split()[1])  # its first line is a comment with its name
    saved(s.MODEL), saved(s.MODEL, "download/Student A/decision_tree_create.py")
    saved(
        Path(s.ROOT, "reference/gini/decision_tree_create.py").read_bytes(),
        "reference/gini/decision_tree_create.py",
    )
    for command in "".join(blocks(page, "sh")).splitlines():
        done = run(*shlex.split(command)[1:], cwd=tmp_path)
        assert done.returncode == 0, (command, done.stdout, done.stderr)


def test_a_right_file_that_is_slow_on_long_tables_breaks_no_law(saved):
    slow = s.before(s.PURE, "__import__('time').sleep(0.5 if len(examples) == 260 else 0)")
    rubric = saved("limits.wait_seconds = 0.1", "course.toml")
    assert cli("properties", saved(slow), "--rubric", rubric, "--examples", 2).returncode == 0
