import textwrap

import pytest

from tests import samples as s
from tests.helpers import lost
from tests.samples import IMPURE, MODEL, before, edit, line_of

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


@pytest.mark.parametrize("snippet", INNOCENT)
def test_pure_code_is_not_accused(grade, snippet):
    assert grade(including(snippet), "style").groups["style"].points == 1


@pytest.mark.parametrize("name", IMPURE)
def test_a_side_effect_costs_only_style(grade, name):
    assert lost(grade(IMPURE[name])) == {"style"}


def test_code_that_grading_does_not_run_is_not_judged(grade):
    report = grade(MODEL + "    xs = []\n    xs.append(1)\n    print(xs)\n")
    assert (report.score, report.notes) == (12, ())


def test_a_print_gets_a_note_and_costs_nothing(grade):
    source = s.RIGHT["prints-a-lot"]
    [note] = grade(source).notes
    assert f"print on line {line_of(source, '100_000')}" in note


def test_a_flat_list_is_flagged_and_costs_nothing(grade):
    flat = textwrap.dedent("""
        def flatten(node, at):
            if isinstance(node, Leaf):
                return (node,)
            def place(values, start):
                if not values:
                    return (), ()
                part = flatten(node.branches[values[0]], start)
                rest, links = place(values[1:], start + len(part))
                return part + rest, ((values[0], start), *links)
            parts, links = place(list(node.branches), at + 1)
            return (Split(node.name, dict(links)), *parts)
        grow, TREE_1 = create_tree, (flatten(TREE_1, 0), 0)
        def create_tree(*args): return flatten(grow(*args), 0), 0
        def is_leaf(node): return isinstance(node[0][node[1]], Leaf)
        def leaf_class(node): return node[0][node[1]].label
        def special_type(node): return node[0][node[1]].reason
        def is_special(node): return is_leaf(node) and special_type(node)
        def attribute(node): return node[0][node[1]].name
        def child(node, value): return node[0], node[0][node[1]].branches[value]
        def is_node(thing): return thing is not None
    """)
    report = grade(edit("return create_tree(part", "return grow(part") + flat)
    assert (report.score, report.flags, report.notes) == (12, ("flat-list",), ())
