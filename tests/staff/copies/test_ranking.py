import pytest

from grader.staff.copies.fingerprints import fingerprint
from grader.staff.copies.ranking import rank
from tests.samples import ENTROPY, MODEL, STARTER, edit
from tests.staff.copies.disguises import STAGES, disguise
from tests.staff.copies.solutions import GIVEN, NOTHING_GIVEN, honest_class, invented, rank_sources

RENAMED = MODEL.replace("examples", "rows").replace("having", "subset").replace("Leaf", "End")
REWORKED = edit(ENTROPY, "return -sum(map(lambda p: p * log2(p), shares))", source=RENAMED)


def standing_out(ranking):
    return {(pair.student, pair.other) for pair in ranking.standing_out}


def test_an_honest_class_is_ranked_and_nobody_stands_out():
    ranking = rank_sources(honest_class(30), {"model answer": MODEL})
    similarities = [pair.similarity for pair in ranking.closest]
    assert len(similarities) == 30
    assert similarities == sorted(similarities, reverse=True)
    assert 0 < similarities[-1] <= similarities[0] < ranking.threshold
    assert not ranking.standing_out


@pytest.mark.parametrize("others", [0, 1, 30])
@pytest.mark.parametrize("copy", [MODEL, RENAMED, REWORKED], ids=["same", "renamed", "reworked"])
def test_a_copy_stands_out_in_a_class_of_any_size(copy, others):
    ranking = rank_sources(honest_class(others) | {"A": MODEL, "B": copy})
    assert standing_out(ranking) == {("A", "B")}
    assert [pair.other for pair in ranking.closest[:2]] == ["B", "A"]
    assert ranking.closest[0].same_text == (copy == MODEL)


@pytest.mark.parametrize("stage", STAGES)
def test_a_disguised_model_answer_stands_out(stage):
    copy = disguise(MODEL, GIVEN.names, stage, seed=1)
    ranking = rank_sources(honest_class(10) | {"A": copy}, {"model answer": MODEL})
    assert standing_out(ranking) == {("A", "model answer")}


@pytest.mark.parametrize("others", [0, 30])
def test_every_member_of_a_ring_stands_out(others):
    ring = {f"ring {n}": MODEL + invented(n, ["padding"]) for n in range(15)}
    ranking = rank_sources(honest_class(others) | ring)
    assert {pair.student for pair in ranking.closest if pair.stands_out} == set(ring)


def test_a_ring_does_not_hide_the_model_answer():
    ring = {f"ring {n}": RENAMED for n in range(15)}
    ranking = rank_sources(honest_class(30) | ring, {"model answer": MODEL})
    assert {(name, "model answer") for name in ring} <= standing_out(ranking)


def test_an_extra_file_may_have_a_students_name_and_gets_no_row():
    ranking = rank_sources({"A": RENAMED}, {"A": MODEL, "B": invented(1), "C": invented(1)})
    [pair] = ranking.closest
    assert (pair.student, pair.other, pair.other_is_extra, pair.similarity) == ("A", "A", True, 1)
    assert ranking.standing_out == [pair]


def test_the_same_similarity_does_not_stand_out_where_it_is_usual():
    alike = {f"alike {n}": MODEL + invented(n, ["special_type"]) for n in range(20)}
    top = rank_sources(alike).closest[0]
    assert not top.stands_out
    two = {name: alike[name] for name in (top.student, top.other)}
    assert rank_sources(honest_class(20) | two).closest[0].stands_out


@pytest.mark.parametrize("others", [0, 30])
def test_starters_never_stand_out(others):
    begun = STARTER.replace("raise NotImplementedError", "return node['leaf'] is None", 4)
    starters = {"A": STARTER, "B": STARTER, "C": begun, "D": begun}
    ranking = rank_sources(honest_class(others) | starters)
    assert not ranking.standing_out
    assert ranking.unmatched == ["A", "B"]


def test_files_that_cannot_be_read_are_listed():
    ranking = rank_sources({"A": "not Python at all", "B": MODEL, "C": RENAMED})
    assert ranking.unmatched == ["A"]


def test_an_empty_class():
    assert rank_sources({}, {"model answer": MODEL}).closest == []


def test_the_order_of_the_class_does_not_matter():
    students = honest_class(30) | {f"ring {n}": MODEL for n in range(15)}
    assert rank_sources(students) == rank_sources(dict(reversed(students.items())))


def test_fingerprints_of_two_versions_are_refused():
    with pytest.raises(ValueError, match="different versions"):
        rank({"A": fingerprint(MODEL, GIVEN)}, {"B": fingerprint(MODEL, NOTHING_GIVEN)})
