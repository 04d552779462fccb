import pytest
from hypothesis import given

from grader.rules.survey import needs_bonus
from grader.staff.properties import core_tables, open_submission
from grader.staff.properties.laws import load_laws
from grader.staff.properties.search import try_laws
from tests import samples as s
from tests.helpers import as_json, cli
from tests.samples import NO_BONUS, RIGHT, STARTER, WRONG, edit


def outcomes(path, examples=10):
    with open_submission(path) as code:
        laws = load_laws(code.rubric, examples, seed=1)
        return {outcome.law: outcome for outcome in try_laws(code, laws)}


def broken(path, examples=10):
    return {law for law, outcome in outcomes(path, examples).items() if outcome.status != "held"}


@given(core_tables())
def test_core_tables_never_need_the_bonus(table):
    assert not needs_bonus(table)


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
