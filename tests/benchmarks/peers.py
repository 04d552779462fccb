"""What a course would use instead of the grader, as files for plain pytest."""

FIXED_CHECKS = """
import os, runpy
import pytest
from collections import namedtuple
from pyrsistent import pmap, pvector

Attribute = namedtuple("Attribute", "name values")
TABLES = {tables!r}
S = runpy.run_path(os.environ["SUBMISSION"])
each = pytest.mark.parametrize("name", TABLES)

def load(name):
    columns, rows = TABLES[name][:2]
    *attributes, target = [Attribute(n, pvector(values)) for n, values in columns]
    examples = pvector(pmap(dict(zip([n for n, _ in columns], row))) for row in rows)
    return examples, pvector(attributes), target

def height(node, values):
    if S["is_leaf"](node):
        return 1
    return 1 + max(height(S["child"](node, v), values) for v in values[S["attribute"](node)])

@each
def test_entropy(name):
    examples, _, target = load(name)
    assert S["compute_entropy"](examples, target) == pytest.approx(TABLES[name][2])

@each
def test_gain(name):
    examples, attributes, target = load(name)
    assert S["compute_gain"](examples, attributes[0], target) == pytest.approx(TABLES[name][3])

@each
def test_root(name):
    assert S["attribute"](S["create_tree"](*load(name))) in TABLES[name][4]

@each
def test_height(name):
    assert height(S["create_tree"](*load(name)), dict(load(name)[1])) in TABLES[name][5]

@each
def test_first_example(name):
    examples, _, target = load(name)
    node = S["create_tree"](*load(name))
    while not S["is_leaf"](node):
        node = S["child"](node, examples[0][S["attribute"](node)])
    assert S["leaf_class"](node) == examples[0][target.name]
"""

LAWS_IN_PROCESS = """
import os, runpy
import pytest
from hypothesis import HealthCheck, given, settings
from grader.homeworks.id3.staff import laws
from grader.homeworks.id3.variants import GAIN
from grader.kit.inputs import as_test
from grader.rules.accessors import read_tree
from grader.staff.properties import core_tables, tables

S = runpy.run_path(os.environ["SUBMISSION"])
LAWS = [
    *laws.IMPURITY_LAWS,
    *(law for law, variants in laws.SCORE_LAWS.items() if GAIN in variants),
    laws.tree_is_legal,
    laws.tree_is_consistent_with_its_rows,
]

class InProcess:
    claims_bonus, variant = True, GAIN
    def check(self, question):
        assert not question.judge(self.tree(question.table))
    def entropy(self, table):
        test = as_test(table)
        return S["compute_entropy"](test.examples, test.class_attr)
    def gain(self, table):
        test = as_test(table)
        return S["compute_gain"](test.examples, test.attributes[0], test.class_attr)
    def tree(self, table):
        return read_tree(S, S["create_tree"](*as_test(table)[:3]), table, "", True, False)

@pytest.mark.parametrize("law", LAWS)
def test_law(law):
    @settings(max_examples=100, deadline=None, database=None, suppress_health_check=HealthCheck)
    @given(core_tables() if law.__name__.startswith("tree") else tables())
    def holds(table):
        law(InProcess(), table)
    holds()
"""
