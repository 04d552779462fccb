import pytest

from tests import samples as s
from tests.helpers import lost
from tests.samples import IMPURE, MODEL, before, line_of

# "|" separates lines. The guilty one is marked.
GUILTY = [
    "global X  # here|X = 1",
    "n = 0|def bump():|    nonlocal n  # here|    n = 1",
    "d = {}|d['a'] = 1  # here",
    "d = {'a': 1}|del d['a']  # here",
    "f = lambda: 0|f.calls = 1  # here",
    "f = lambda: 0|setattr(f, 'calls', 1)  # here",
    "xs = []|xs.append(1)  # here",
    "xs = []|ys = [xs.append(e) for e in examples]  # here",
    "f = lambda acc, x: acc.add(x) or acc  # here|f(set(), 1)",
    "def f(xs):|    return xs.pop()  # here|f([1])",
    "def f(xs):|    push = xs.append  # here|    return push(1)|f([])",
    "def f(xs):|    xs += [1]  # here|    return xs|f([])",
    "xs = []|_ = list.append(xs, 1)  # here",
    "xs = list(attributes)|xs.sort()  # here",
    "d = {}|_ = d.setdefault(1, 2)  # here",
    "from collections import Counter|c = Counter()|_ = c.update('a')  # here",
    "from random import shuffle|xs = [1]|shuffle(xs)  # here",
    "def never(xs):|    xs.remove(1)  # here",
    "e = pvector().evolver()  # here",
    "n = 0|for e in examples:|    n += 1  # here",
    "v = pvector()|for e in examples:|    v = v.append(e)  # here",
    "top = None|for e in examples:|    if top is None:|        top = e  # here",
    "last = None|for e in examples:|    last = e  # here|_ = last",
    "n = 3|while n:|    n = n - 1  # here",
    "import functools, operator|xs = functools.reduce(operator.iadd, [[1]], [])  # here",
    "class Sum:|    def __init__(self):|        self.n = 0|        self.n += 1  # here",
    "t = 0|ts = [t := t + 1 for e in examples]  # here",
    "n = 0|for e in examples:|    n += 1  # here|    if n > 3:|        break",
    "x = 0|for a in [1]:|    for b in [2]:|        x = x + b  # here|        break",
    "x = 0|for a in [1]:|    x = a  # here|    if a:|        continue|    break|_ = x",
]
INNOCENT = [
    "v = pvector().append(1).extend([2]).remove(1).set(0, 3)",
    "v = pvector()|w = v.append(1)|m = pmap().set(1, 2).update({3: 4}).discard(1)",
    "def f(xs):|    xs += [1]|    return xs|f(pvector())",
    "from pyrsistent import pset, plist|a = pset().add(1)|b = plist([1]).reverse()",
    "if examples:|    x = 1|else:|    x = 2",
    "x = 1|x = x + 1|x += 1",
    "xs = []|xs = pvector(xs)|ys = xs.append(1)",
    "only = {1}.pop()|other = set(examples).pop()|last = 'a b'.split().pop()",
    "found = None|for e in examples:|    if e:|        found = e|        break|_ = found",
    "x = 0|for e in examples:|    if e:|        x = 1|        break|else:|    x = 2|_ = x",
    "x = 0|while True:|    try:|        x = 1|        break|    except OSError:|        pass|_ = x",
    "import operator|x = operator.add(1, 2)",
    "def find(xs):|    for x in xs:|        y = x + 1|        if y:|            return y|find([1])",
    "def each(xs):|    for x in xs:|        yield x",
    "ys = [y for e in examples if (y := len(e))]",
    "class Box:|    def add(self, x):|        return x|y = Box().add(1)",
    "class A:|    def __init__(self, **fields):|        self.__dict__.update(fields)|A(x=1)",
    "class A(str):|    def __new__(cls):|        a = str.__new__(cls)|        a.x = 1",
    "from functools import cache|f = cache(len)",
    "s = 'global x; d[1] = 2'  # xs.append(1)",
]


def including(snippet):
    return before(s.PURE, *snippet.split("|"))


@pytest.mark.parametrize("snippet", GUILTY)
def test_a_side_effect_is_found_with_its_line(grade, snippet):
    source = including(snippet)
    [check] = grade(source, "style").failed
    assert [number for number, _ in check.explanation.quotes] == [line_of(source, "# here")]
    assert check.explanation.mistake.id == "side-effect"


@pytest.mark.parametrize("snippet", INNOCENT)
def test_pure_code_is_not_accused(grade, snippet):
    assert grade(including(snippet), "style").groups["style"].points == 1


@pytest.mark.parametrize("name", IMPURE)
def test_a_side_effect_costs_only_style(grade, name):
    assert lost(grade(IMPURE[name])) == {"style"}


def test_code_that_grading_does_not_run_is_not_judged(grade):
    report = grade(MODEL + "    xs = []\n    xs.append(1)\n    print(xs)\n")
    assert (report.score, report.notes) == (12, ())


@pytest.mark.parametrize(
    "extra",
    [
        "def main():\n    n = 0\n    for _ in 'ab':\n        n += 1\n"
        "if __name__ == '__main__':\n    main()\n",
        "import unittest\nclass Mine(unittest.TestCase):\n"
        "    def setUp(self):\n        self.x = 1\n",
        "def test_mine():\n    found = []\n    found.append(create_tree)\n",
    ],
    ids=["main", "test-class", "test-function"],
)
def test_code_that_no_task_reaches_is_not_judged(grade, extra):
    assert grade(MODEL + extra).score == 12


@pytest.mark.parametrize(
    "extra",
    [
        "TREE_1 = Split('shape', dict(TREE_1.branches))\nTREE_1.branches['round'] = Leaf('yes')\n",
        "def noted(f):\n    f.seen = True\n    return f\nhaving = noted(having)\n",
        "class Leaf(Leaf):\n    def grow(self):\n        self.size = 1\n"
        "TREE_1 = Split('shape', {'round': Leaf('yes'), 'square': Leaf('no')})\n",
    ],
    ids=["top-level", "wrapper", "method"],
)
def test_code_that_a_task_reaches_by_any_way_is_judged(grade, extra):
    assert lost(grade(MODEL + extra)) == {"style"}


def test_a_print_gets_a_note_and_costs_nothing(grade):
    source = s.RIGHT["prints-a-lot"]
    [note] = grade(source).notes
    assert f"print on line {line_of(source, '100_000')}" in note
