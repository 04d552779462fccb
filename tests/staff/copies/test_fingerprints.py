import json
import os
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

from grader.staff.copies.fingerprints import Fingerprint, Starter, fingerprint
from grader.staff.copies.lines import matching_lines
from tests.samples import ENTROPY, MODEL, PARTS, ROOT, STARTER, edit, line_of
from tests.staff.copies.solutions import GIVEN, NOTHING_GIVEN, invented


def shapes(body):
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    return fingerprint(f"def f(a, b):\n{lines}", NOTHING_GIVEN).shapes()


SAME = {
    "renamed": ("x = len(a)\nreturn x * x", "size = len(a)\nreturn size * size"),
    "fields renamed": ("return a.kids['x']", "return a.children['y']"),
    "reordered": ("x = len(a)\ny = sum(b)\nreturn x / y", "y = sum(b)\nx = len(a)\nreturn x / y"),
    "inlined": ("x = len(a)\ny = x\nreturn y / x", "return len(a) / len(a)"),
    "one name reused": ("x = len(a)\nx = abs(x)\nreturn x", "return abs(len(a))"),
    "unused variable": ("x = []\nfor i in a: x.append(i)\nreturn len(a)", "return len(a)"),
    "never run": ("if False: return 1\nwhile 0: a.pop()\nreturn len(a)\nreturn 2", "return len(a)"),
    "prints": ("'Doc.'\nprint(a)\nassert b\nreturn len(a)", "return len(a)"),
    "mirrored": ("return len(a) < 2", "return 2 > len(a)"),
    "negated": ("return len(a) < 2", "return not len(a) >= 2"),
    "De Morgan": ("return a[0] and b == 1", "return not (1 != b or not a[0])"),
    "branches swapped": ("if a: return 1\nreturn 2", "if not a: return 2\nelse: return 1"),
    "conditional return": ("if a: return 1\nreturn 2", "return 2 if not a else 1"),
    "conditional value": ("if a: x = 1\nelse: x = 2\nreturn -x", "return -(1 if a else 2)"),
    "augmented": ("for i in a: b += i\nreturn b", "for i in a: b = i + b\nreturn b"),
    "lambda": ("return max(a, key=lambda x: x[0])", "def k(x): return x[0]\nreturn max(a, key=k)"),
    "imports": ("import math as m\nreturn m.log2(a)", "from math import log2 as g\nreturn g(a)"),
    "comprehension": ("return sum([-x for x in a])", "return sum(-y for y in a)"),
    "map": (
        "return [-x for x in a if x]",
        "return list(map(lambda y: -y, filter(lambda x: x, a)))",
    ),
    "input checked": ("if not a: raise ValueError\nreturn len(a)", "return len(a)"),
    "second name": ("c = a\nc.sort()\nreturn c[0]", "a.sort()\nreturn a[0]"),
    "unpacked": ("x, y = a\nreturn x - y", "return a[0] - a[1]"),
}
DIFFERENT = {
    "operator": ("return len(a) - 1", "return len(a) / 1"),
    "operands": ("return len(a) - 1", "return 1 - len(a)"),
    "built-in": ("return max(a)", "return min(a)"),
    "method": ("return a.count(b)", "return a.index(b)"),
    "list filled": ("x = []\nx.append(a)\nreturn x", "x = []\nreturn x"),
    "item stored": ("x = {}\nx[a] = 1\nreturn x", "x = {}\nreturn x"),
    "argument changed": ("a.sort()", "a.reverse()"),
    "yielded": ("for x in a: yield x", "for x in a: yield -x"),
    "matched": ("match a:\n case [x]: return x", "match a:\n case [x]: return -x"),
    "handled": ("try: return a[0]\nexcept E: return 1", "try: return a[0]\nexcept E: return 2"),
}


@pytest.mark.parametrize("name", SAME)
def test_a_disguise_changes_no_shape(name):
    one, other = SAME[name]
    assert shapes(one)
    assert shapes(one) == shapes(other)


@pytest.mark.parametrize("name", DIFFERENT)
def test_other_code_has_other_shapes(name):
    one, other = DIFFERENT[name]
    assert shapes(one) != shapes(other)


def test_an_added_early_return_leaves_the_shapes_below_it():
    below = "if b: return max(a)\nreturn min(a)"
    assert shapes(below) < shapes("if len(a) < 0: return None\n" + below)


def test_helpers_count_only_when_the_homework_uses_them():
    model = fingerprint(MODEL, GIVEN).shapes()
    assert fingerprint(MODEL + invented(1, ["padding"]), GIVEN).shapes() == model
    assert fingerprint(MODEL + invented(1, ["having"]), GIVEN).shapes() != model


def test_the_starter_is_taken_away():
    given = Starter(MODEL)
    assert fingerprint(MODEL, given).shapes() == frozenset()
    assert given.version != GIVEN.version


def test_a_stored_fingerprint_equals_one_from_another_process():
    program = (
        "import dataclasses, json; from tests.staff.copies.solutions import *;"
        "from tests.samples import MODEL;"
        "print(json.dumps(dataclasses.asdict(fingerprint(MODEL, GIVEN))))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    stored = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=environment)
    assert Fingerprint(**json.loads(stored)) == fingerprint(MODEL, GIVEN)


@pytest.mark.parametrize("ending", ["\r\n", "\r", "  \n"])
def test_how_a_file_was_saved_does_not_matter(ending):
    saved = "\ufeff" + MODEL.replace("\n", ending)
    assert asdict(fingerprint(saved, GIVEN)) == asdict(fingerprint(MODEL, GIVEN))
    assert matching_lines(saved, MODEL, GIVEN) == matching_lines(MODEL, MODEL, GIVEN)


def test_a_syntax_error_loses_only_its_definition():
    broken = edit(ENTROPY, "return sum((")
    found, model = fingerprint(broken, GIVEN), fingerprint(MODEL, GIVEN)
    assert found.coverage == "part"
    assert len(found.shapes() & model.shapes()) > 0.7 * len(model.shapes())
    lines = matching_lines(broken, MODEL, GIVEN)
    assert line_of(broken, PARTS.strip()) in lines.left
    assert line_of(MODEL, ENTROPY) not in lines.right


HOSTILE = {
    "prose": ("Dear TA, I ran out of time.", "not Python"),
    "binary": ("\0\ud800", "not Python"),
    "brackets": ("x = " + "(" * 50_000, "not Python"),
    "long": ("x = 1\n" * 50_000, "too large"),
    "wide": ("x = [" + "-a," * 20_000 + "]", "too large"),
    "many errors": ("x=\n" * 60_000, "not Python"),
    "long sum": ("x = 1" + "+1" * 900, "too deep"),
    "nested lambdas": ("x = " + "lambda: " * 300 + "1", "too deep"),
    "doubling": ("x = 1\n" + "x = x + x\n" * 500, "whole"),
    "chain of names": ("x = -1\n" + "x = x\n" * 20_000, "whole"),
    "huge number": ("x = -0x" + "f" * 50_000, "whole"),
    "empty": ("", "whole"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_any_text_gets_a_fingerprint(name):
    source, coverage = HOSTILE[name]
    assert fingerprint(source, GIVEN).coverage == coverage


def test_nothing_is_run(tmp_path):
    trace = tmp_path / "ran"
    assert fingerprint(f"x = open({str(trace)!r}, 'w')", GIVEN).shapes()
    assert not trace.exists()


@pytest.mark.parametrize("module", ["argparse", "dataclasses", "asyncio/tasks", "traceback"])
def test_real_programs_are_read_whole(module):
    source = (Path(os.__file__).parent / f"{module}.py").read_text(encoding="utf-8")
    assert fingerprint(source, NOTHING_GIVEN).coverage == "whole"


def test_matching_lines_follow_the_code_and_skip_the_rest():
    left = (
        "def f(rows):\n"
        "    unused = sorted(rows)\n"
        "    size = len(rows[0]) - 1\n"
        "    return sum(x / size for x in rows)\n"
    )
    right = (
        "def other(a):\n"
        "    return max(a) ** 2\n"
        "def g(data):\n"
        "    # a comment\n"
        "    return sum(y / (len(data[0]) - 1) for y in data)\n"
    )
    assert matching_lines(left, right, NOTHING_GIVEN) == ([1, 3, 4], [3, 5])


def test_the_starters_lines_never_match():
    assert matching_lines(STARTER, STARTER, GIVEN) == ([], [])
