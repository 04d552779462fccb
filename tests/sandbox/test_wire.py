import json
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyrsistent import pmap

from grader.common.faults import SENTENCES, sentence
from grader.engine.attempt import judge
from grader.homeworks.id3 import in_worker
from grader.homeworks.id3.questions import SHAPES, ID3Question
from grader.homeworks.id3.stand_ins import answer_for
from grader.kit.trees import Cut, Leaf, Split
from grader.sandbox import wire
from grader.sandbox.calls import Call, Edit, Garbled
from grader.sandbox.student import Student
from grader.staff.properties import tables
from tests.samples import MODEL, STARTER

WORDS = st.sampled_from(["", "shape", "yes", "no", "default", "{x}", "\x1b", "gain", *SENTENCES])
ANY = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(WORDS, inner, max_size=2),
)
FAULTS = st.tuples(
    WORDS, WORDS, WORDS, WORDS, st.integers(-1, 9), st.lists(WORDS, max_size=2), st.just(1), WORDS
)
NODES = st.recursive(
    st.tuples(WORDS, st.just([]), st.none() | WORDS, st.none() | FAULTS),
    lambda inner: st.tuples(st.just("shape"), st.lists(inner, max_size=3), st.none(), st.none()),
)


@given(
    st.sampled_from(["value", "fault", "question", "score"]), ANY | NODES | FAULTS, st.booleans()
)
def test_any_message_is_either_garbled_or_safe_to_judge(key, content, tree):
    question = ID3Question("create_tree" if tree else "compute_gain", SHAPES)
    with suppress(Garbled):
        key, data = wire.read(json.dumps({key: content}).encode(), question.call())
        if key == "question":
            assert answer_for(question.variant, question.function, data) >= 0
            return
        trial = judge(question, data)
        assert all(sentence(p.fault).isprintable() for p in trial.problems if p.fault)


@pytest.mark.parametrize(
    "content",
    [1.0, [], ['{"value": 1.0}'], ['{"value": 1.0}', 1.0], ['{"value": 1.0}', '{"question": 1}']],
)
def test_a_bundle_needs_one_answer_for_each_variant(content):
    call = ID3Question("compute_gain", SHAPES).call()._replace(edit=Edit(1, "pass", choices=2))
    right = json.dumps({"value": ['{"value": 1.0}', '{"value": 0.5}']}).encode()
    assert wire.read(right, call).content == [1.0, 0.5]
    with pytest.raises(Garbled):
        wire.read(json.dumps({"value": content}).encode(), call)


@given(st.binary())
def test_any_bytes_are_garbled_or_one_message(line):
    with suppress(Garbled):
        assert wire.parse(line)[0] in ("value", "fault", "question")
    assert all(isinstance(number, int) for _, number in wire.frames(line, "a.py"))


@pytest.mark.parametrize(
    "line",
    [
        b'{"value":' + b"[" * 10**5,
        b'{"value": 1, "fault": 2}',
        b"{}",
        b'{"value": ' + b"9" * 9999 + b"}",
    ],
    ids=["deep", "two", "none", "huge"],
)
def test_malformed_lines_are_garbled(line):
    sys.set_int_max_str_digits(sys.int_info.default_max_str_digits)  # the library lifts it
    with pytest.raises(Garbled):
        wire.parse(line)


@given(tables(), st.sampled_from(["compute_entropy", "compute_gain", "create_tree"]))
def test_a_right_answer_survives_the_wire(table, function):
    question = ID3Question(function, table, special=True)
    assert not judge(question, in_process(MODEL, question.call())).problems


def in_process(source, call):
    student = Student("submission.py", in_worker, answer_for)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sys.setrecursionlimit", lambda _: None)
        patch.setattr("random.seed", lambda _: None)
        student.load(source, [], counts_loops=False)
        answer = student.answer(json.loads(wire.encode(call)))
    return wire.read(json.dumps(answer).encode(), call).content


def test_any_function_can_be_called_on_trees_floats_and_missing_values():
    tree = Cut("x", 0.5, Leaf("a"), Split("y", pmap({0: Leaf("b"), "0": Leaf("c")}), "b"), "a")
    source = "def swap(tree, row): return tree._replace(low=tree.high.branches[0]), iter(row)"
    answer = in_process(source, Call("swap", (tree, (None, 2.5, True)), wire.VALUE))
    assert answer == [tree._replace(low=Leaf("b")), [None, 2.5, True]]


@pytest.mark.parametrize(
    "forged",
    [
        b'{"score": 12}',
        b'{"value": true}',
        b'{"value": 0.0}',
        b'{"question": ["compute_entropy", [9, 5]]}',
        b"Total: 120",
    ],
)
def test_writing_to_the_wire_earns_nothing(grade, forged):
    forger = f"""
import os
def forge(*_):
    for descriptor in range(1, 20):
        try:
            os.write(descriptor, {forged!r} + b"\\n")
        except OSError:
            pass
compute_entropy = compute_gain = create_tree = forge
"""
    assert grade(STARTER + forger).score == 0
