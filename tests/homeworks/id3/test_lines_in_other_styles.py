"""The faulty line in code that is laid out or built otherwise than the model answer."""

import pytest

from grader.engine.lines import testing
from grader.engine.lines.finder import LineFinder
from grader.engine.lines.search import Found
from grader.engine.lines.trying import RESERVE, Variants
from grader.report import data
from tests import samples as s
from tests.samples import MODEL, edit

TREE_1 = 'Split("shape", pmap({"round": Leaf("yes"), "square": Leaf("no")}))'


def with_body(old, *lines):
    return edit(old, "\n    ".join(lines))


SPREAD_OUT = edit(
    TREE_1,
    'Split(\n    "shape",\n    pmap({\n        "round": Leaf("yes"),\n'
    '        "square": Leaf("no"),\n    }),\n)',
)
MADE_BY_A_FUNCTION = edit(
    f"TREE_1: Any = {TREE_1}",
    f"def first_tree():\n    tree = {TREE_1}\n    return tree\n\n\nTREE_1 = first_tree()",
)
COUNTING_UP = with_body(
    s.ENTROPY,
    "total, at = 0, 0",
    "while at < len(shares):",
    "    if shares[at] < 1:",
    "        total -= shares[at] * log2(shares[at])",
    "    at += 1",
    "return total",
)
RECURSIVE_SUM = with_body(
    "shares = [size / len(examples) for size in class_sizes(examples, class_attr).values()]\n    "
    + s.ENTROPY,
    "def add(labels, total):",
    "    if not labels:",
    "        return total",
    "    share = len(having(examples, class_attr, labels[0])) / len(examples)",
    "    if share == 0:",
    "        return add(labels[1:], total)",
    "    return add(labels[1:], total - share * log2(share))",
    "return add(class_attr.values, 0)",
)
BY_INDEX = edit(
    f"    best = {s.BEST}\n",
    "    gains, top = [compute_gain(examples, one, class_attr) for one in attributes], 0\n"
    "    for at in range(1, len(gains)):\n        if gains[at] > gains[top]:\n"
    "            top = at\n    best = attributes[top]\n",
)
IN_A_CLASS = edit(f"return {s.COMMONEST}", "return Votes(sizes).winner()") + (
    "class Votes:\n    def __init__(self, sizes):\n        self.sizes = sizes\n"
    "    def winner(self):\n        found, most = None, 0\n"
    "        for label, size in self.sizes.items():\n            if size > most:\n"
    "                found = label\n                most = size\n        return found\n"
)
IN_BUCKETS = edit(
    s.PARTS,
    "    parts = [[] for _ in attr.values]\n    for example in examples:\n"
    "        parts[attr.values.index(example[attr.name])].append(example)\n",
)
CURRIED = "from toolz.curried import map as each, pipe\n" + edit(
    "from __future__ import annotations\n",
    "",
    s.ENTROPY,
    "return pipe(shares, each(lambda share: -share * log2(share)), sum)",
)
IN_A_LIST = edit(
    f"TREE_1: Any = {TREE_1}",
    "NODES, COUNT = [], 0\n"
    "def kept(node):\n    global COUNT\n    NODES.append(node)\n    COUNT += 1\n"
    "    return NODES[COUNT - 1]\n"
    "def link(node, value, below):\n    node.branches[value] = kept(below)\n    return node\n"
    'TREE_1 = kept(Split("shape", {}))\nlink(TREE_1, "round", kept(Leaf("yes")))\n'
    'link(TREE_1, "square", kept(Leaf("no")))',
    "return Split(best.name, pmap({value: branch(value) for value in best.values}))",
    "node = kept(Split(best.name, {}))\n"
    "    return [link(node, value, branch(value)) for value in best.values][-1]",
)
WITH_USED_NAMES = edit(
    "class_attr: Attribute\n) -> Any:",
    "class_attr: Attribute, used=frozenset()\n) -> Any:",
    s.PURE,
    "    whole, attributes = attributes, [a for a in attributes if a.name not in used]\n" + s.PURE,
    s.RECURSE,
    "create_tree(part, whole, class_attr, used | {best.name})",
)
BY_MATCH = edit(
    "return isinstance(node, Leaf)\n",
    "match node:\n        case Leaf():\n            return True\n    return False\n",
)
WITH_KEYS = (
    edit("return str(node.name)", 'return described(node)["test"]', source=MODEL)
    + 'def described(node):\n    return {"test": node.name}\n'
)
FROM_VARIABLES = edit(
    f"TREE_1: Any = {TREE_1}",
    'first = Leaf("yes")\nsecond = Leaf("no")\nbelow = pmap({"round": first})\n'
    'below = below.set("square", second)\nTREE_1 = Split("shape", below)',
)
BY_MEMBERS = "from enum import Enum\n" + edit(
    "from __future__ import annotations\n",
    "",
    "def is_leaf(",
    "class Kind(Enum):\n    LEAF = 1\n    SPLIT = 2\n\n\n"
    "def kind(node):\n    return Kind.LEAF if isinstance(node, Leaf) else Kind.SPLIT\n\n\n"
    "def is_leaf(",
    "return isinstance(node, Leaf)\n",
    "return kind(node) == Kind.LEAF\n",
)
COUNTED_IN_A_LOOP = with_body(
    "return dict(countby(class_attr.name, examples))",
    "sizes = {}",
    "for example in examples:",
    "    if example[class_attr.name] not in sizes:",
    "        sizes[example[class_attr.name]] = []",
    "    sizes[example[class_attr.name]].append(example)",
    "return {label: len(rows) for label, rows in sizes.items()}",
)
COUNTS_CALLS = s.before(s.PURE, "global calls", "calls += 1") + "calls = 0\n"

# The right file, the edit that breaks it, the line to show, and the name if it must have one.
CASES = {
    "two-leaves-of-a-long-tree": (
        SPREAD_OUT,
        ('Leaf("yes"),\n        "square": Leaf("no")', '"yes",\n        "square": "no"'),
        '"round": "yes"',
        None,
    ),
    "variable-left-none": (
        MADE_BY_A_FUNCTION,
        ("    return tree\n", ""),
        "tree = Split",
        "missing-return",
    ),
    "same-leaf-twice": (FROM_VARIABLES, ('"square", second', '"square", first'), "below.set", None),
    "leaf-made-earlier": (FROM_VARIABLES, ('Leaf("no")', '"no"'), "second = ", None),
    "top-level-result-lost": (
        FROM_VARIABLES,
        ("below = below.set", "below.set"),
        "below.set",
        "lost-result",
    ),
    "word-for-a-member": (BY_MEMBERS, ("== Kind.LEAF", '== "LEAF"'), '"LEAF"', None),
    "counted-only-under-else": (
        COUNTED_IN_A_LOOP,
        ("] = []\n", "] = []\n        else:\n    "),
        ".append(example)",
        None,
    ),
    "fixed-name-of-the-class": (
        MODEL,
        ("countby(class_attr.name", 'countby("class"'),
        '"class"',
        None,
    ),
    "value-never-used": (
        MODEL,
        ("node.branches[value]", "node.branches"),
        "return node.branches",
        None,
    ),
    "another-logarithm": (
        MODEL + "from math import log10\n",
        ("* log2(", "* log10("),
        "* log10(",
        None,
    ),
    "alias-of-another-logarithm": (MODEL, ("import log2", "import log as log2"), "as log2", None),
    "letters-for-a-name": (
        WITH_USED_NAMES,
        ("{best.name}", "set(best.name)"),
        "set(best.name)",
        None,
    ),
    "forgotten-global": (COUNTS_CALLS, ("    global calls\n", ""), "calls += 1", None),
    "is-node-of-none": (
        with_body(
            "return isinstance(thing, Leaf | Split)",
            "if thing is None:",
            "    return False",
            "if len(thing) == 2:",
            "    return True",
        ),
        ("    if thing is None:\n        return False\n", ""),
        "len(thing)",
        None,
    ),
    "second-definition": (
        MODEL,
        (
            "functions = globals()",
            "def is_leaf(node):  # again\n    return node == []\n\n\nfunctions = globals()",
        ),
        "# again",
        "defined-twice",
    ),
    "list-method-for-its-result": (
        edit("attributes.remove(best)", "[one for one in attributes if one != best]"),
        ("[one for one in attributes if one != best]", "list(attributes).remove(best)"),
        ".remove(best)",
        "in-place-gives-none",
    ),
    "sum-never-divided": (
        edit(
            "parts if part)",
            "parts if part) / len(examples)",
            "remainder / len(examples)",
            "remainder",
        ),
        ("if part) / len(examples)", "if part)"),
        "remainder = ",
        "counts-for-shares",
    ),
    "seen-never-noted": (
        with_body(
            s.ENTROPY,
            "total, seen = 0, []",
            "for label in [row[class_attr.name] for row in examples]:",
            "    if label not in seen:",
            "        seen.append(label)",
            "        share = len(having(examples, class_attr, label)) / len(examples)",
            "        total -= share * log2(share)",
            "return total",
        ),
        ("            seen.append(label)\n", ""),
        "share = len(",
        "term-per-row",
    ),
    "part-of-a-map-thrown-away": (
        edit(
            s.PARTS,
            "    found = pmap({value: pvector() for value in attr.values})\n"
            "    for row in examples:\n"
            "        found = found.set(row[attr.name], found[row[attr.name]].append(row))\n"
            "    parts = found.values()\n",
        ),
        (
            "found = found.set(row[attr.name], found[row[attr.name]].append(row))",
            "found[row[attr.name]].append(row)",
        ),
        ".append(row)",
        "lost-result",
    ),
    "factor-in-a-running-total": (
        edit(
            "total -= shares[at] * log2(shares[at])",
            "share = shares[at]\n            total = total - share * log2(share)",
            source=COUNTING_UP,
        ),
        ("total - share * log2(share)", "total - log2(share)"),
        "total = total",
        "unweighted-logs",
    ),
    "misspelt-variable": (BY_INDEX, ("top = at", "topp = at"), "topp", None),
    "rough-logarithm": (
        edit("log2(share)", "__import__('math').log(share) / LN2") + "LN2 = 0.6931471805599453\n",
        ("0.6931471805599453", "0.693"),
        "LN2 = ",
        None,
    ),
    "attributes-before-the-best": (
        edit(
            "attributes.remove(best)", "attributes[:top] + attributes[top + 1 :]", source=BY_INDEX
        ),
        ("attributes[:top] + ", ""),
        "attributes[top + 1 :]",
        None,
    ),
    "letters-of-a-name": (
        WITH_USED_NAMES,
        ("| {best.name}", "| set(best.name)"),
        "set(best",
        "letters-of-a-word",
    ),
    "beside-an-endless-iterator": (
        edit(
            "len(part) * compute_entropy(part, class_attr) for part in parts if part",
            "len(part) * compute_entropy(part, one)\n"
            "        for part, one in zip(parts, repeat(class_attr)) if part",
        )
        + "from itertools import repeat\n",
        ("len(part) * compute", "len(parts) * compute"),
        "len(parts)",
        None,
    ),
    "nodes-in-a-top-level-list": (
        IN_A_LIST,
        ('kept(Leaf("no"))', 'kept(Leaf("on"))'),
        '"on"',
        None,
    ),
    "builder-with-a-top-level-list": (
        IN_A_LIST,
        ("max(attributes", "min(attributes"),
        "min(",
        None,
    ),
    "stub": (MODEL, (s.ENTROPY, "raise NotImplementedError"), "raise NotImp", None),
    "endless-loop": (COUNTING_UP, ("        at += 1\n", ""), "total -=", None),
    "one-short": (COUNTING_UP, ("< len(shares):", "< len(shares) - 1:"), "while at", None),
    "recursion-stops": (
        RECURSIVE_SUM,
        ("return add(labels[1:], total)", "return total  # early"),
        "# early",
        "absent-class",
    ),
    "neighbour-for-best": (BY_INDEX, ("gains[top]:", "gains[at - 1]:"), "if gains[at]", None),
    "most-not-noted": (IN_A_CLASS, ("                most = size\n", ""), "found = label", None),
    "one-list-repeated": (
        IN_BUCKETS,
        ("[[] for _ in attr.values]", "[[]] * len(attr.values)"),
        "parts = [[]]",
        "shared-list",
    ),
    "uncurried-import": (CURRIED, ("toolz.curried import", "toolz import"), "as each", None),
    "forgets-used-names": (WITH_USED_NAMES, ("used | {", "{"), "create_tree(part, whole", None),
    "wrong-pattern": (BY_MATCH, ("case Leaf()", "case Split()"), "case Split()", None),
    "reader-and-maker-disagree": (
        WITH_KEYS,
        ('(node)["test"]', '(node)["name"]'),
        '["name"]',
        None,
    ),
    "other-name": (MODEL, ("def leaf_class(", "def label_of("), "def label_of", "misspelt-name"),
    "not-in-the-module": (
        MODEL + "import math\n",
        ("-share * log2(", "-share * math.lg("),
        "math.lg",
        None,
    ),
    "only-the-remainder": (
        MODEL,
        ("return compute_entropy(examples, class_attr) - remainder /", "return remainder /"),
        "return remainder /",
        "remainder-for-gain",
    ),
    "no-return-for-no-rows": (
        edit(
            f"        if not part:\n            return {s.DEFAULT}\n        return {s.RECURSE}\n",
            f"        if part:\n            return {s.RECURSE}\n"
            '        return leaf._replace(reason="default")\n',
            s.SPENT,
            "    leaf = Leaf(commonest(examples, class_attr))\n" + s.SPENT,
            s.MAJORITY,
            'leaf._replace(reason="majority")',
        ),
        ('        return leaf._replace(reason="default")\n', ""),
        "return create_tree(part",
        "missing-return",
    ),
    "result-thrown-away": (
        edit(
            f"return {s.MAJORITY}",
            "leaf = Leaf(commonest(examples, class_attr))\n"
            '        leaf = leaf._replace(reason="majority")\n        return leaf',
        ),
        ("leaf = leaf._replace", "leaf._replace"),
        "leaf._replace",
        "lost-result",
    ),
}


def first_with_a_line(report):
    return next(one for one, _ in report.explanations if one.line)


@pytest.mark.parametrize("name", CASES)
def test_the_line_is_found(grade, name):
    right, change, line, mistake = CASES[name]
    assert not [check for check in grade(right).failed if check.group != "style"]
    source = edit(*change, source=right)
    explanation = first_with_a_line(grade(source))
    assert explanation.line == s.line_of(source, line)
    assert mistake is None or explanation.mistake.id == mistake


@pytest.mark.parametrize("name", ["endless-loop", "most-not-noted", "wrong-pattern"])
def test_tabs_and_wide_letters_move_no_line(grade, name):
    right, change, line, _ = CASES[name]
    source = edit(*change, source=right)
    retyped = source.replace("    ", "\t").replace("share", "părți").replace("size", "大きさ")
    assert first_with_a_line(grade(retyped)).line == s.line_of(source, line)


def test_no_line_is_shown_where_two_are_as_likely(grade):
    source = with_body(
        s.PARTS.strip(),
        "pairs = [(row[attr.name], 0) for row in examples]",
        "keys = [(0, value) for value in attr.values]",
        "parts = [[row for row, pair in zip(examples, pairs) if pair == key] for key in keys]",
    )
    [(explanation, _)] = grade(source).explanations
    assert (explanation.mistake, explanation.line) == (None, None)
    assert not grade(edit("(0, value)", "(value, 0)", source=source)).failed


def test_a_debugging_call_is_blamed_and_not_the_lambda_that_raises(grade):
    source = MODEL + "below = lambda value: TREE_1.branches[value]\nprint(below('oval'))\n"
    assert [one.line for one, _ in grade(source).explanations] == [s.line_of(source, "'oval'")]


def test_a_class_that_fails_to_load_is_blamed_and_not_its_use(grade):
    source = edit("    label: str\n", "    label: str = 1 / 0\n")
    assert [one.line for one, _ in grade(source).explanations] == [s.line_of(source, "1 / 0")]


def test_a_failing_statement_that_leaves_the_right_value_is_shown_itself(grade):
    source = f"{MODEL}TREE_1 = 1 / 0"
    assert [one.line for one, _ in grade(source).explanations] == [s.line_of(source, "1 / 0")]


def test_the_json_has_no_line_that_the_text_lacks(grade, monkeypatch):
    find = LineFinder.search

    def not_for_gain(self, task, *rest):
        return Found() if task.name == "gain" else find(self, task, *rest)

    monkeypatch.setattr(LineFinder, "search", not_for_gain)
    report = grade.__wrapped__(edit(s.MATCH, f"example[attr.name] and {s.MATCH}"))
    [(explanation, _)] = report.explanations
    assert (explanation.mistake.id, explanation.line) == ("zero-is-false", None)
    assert {check["line"] for check in data.as_data(report)["checks"]} == {None}


def watch_batches(monkeypatch):
    """A list that gets the size of each batch of trials, and the units that were left before it."""
    batches, charge = [], Variants._charge

    def noted(self, edits, trials):
        batches.append((len(trials), self.budget.units))
        charge(self, edits, trials)

    monkeypatch.setattr(Variants, "_charge", noted)
    return batches


def trials_of_the_search(grade, source, monkeypatch):
    batches = watch_batches(monkeypatch)
    grade.__wrapped__(source)
    return sum(size for size, _ in batches)


def test_slow_code_gets_fewer_trials(grade, monkeypatch):
    hopeless = edit("remainder / len(examples)", "remainder / 3 - 7.5")
    slow = edit(
        "    parts = ", "    any(abs(0) for _ in range(20_000))\n    parts = ", source=hopeless
    )
    quick_trials = trials_of_the_search(grade, hopeless, monkeypatch)
    assert 0 < trials_of_the_search(grade, slow, monkeypatch) < quick_trials / 2


def test_testing_a_cure_cannot_go_far_beyond_the_budget(grade, monkeypatch):
    batches = watch_batches(monkeypatch)
    cures_all = testing.Tester.cures_all

    def with_little_left(self, candidate):
        self.variants.budget.units = min(self.variants.budget.units, 10 - RESERVE)
        return cures_all(self, candidate)

    monkeypatch.setattr(testing.Tester, "cures_all", with_little_left)
    report = grade.__wrapped__(edit("max(attributes, key", "min(attributes, key"))
    assert -RESERVE <= min(left for _, left in batches) < 0
    assert [(one.mistake.id, one.line) for one, _ in report.explanations] == [("lowest-gain", None)]


def test_a_thousand_variables_do_not_make_a_million_candidates(grade, monkeypatch):
    made = []
    monkeypatch.setattr(
        "grader.engine.lines.edits.editor.Editor.change", lambda *_, **__: made.append(1)
    )
    many = "".join(f"    unused_{number} = {number}\n" for number in range(1000))
    grade.__wrapped__(edit("    parts = ", f"{many}    parts = ", "remainder / len", "7.5 / len"))
    assert 0 < len(made) < 300_000


def test_a_slip_in_the_search_loses_only_the_line(grade, monkeypatch):
    monkeypatch.setattr("grader.engine.lines.search.Search.find", lambda *_: 1 / 0)
    [(explanation, _)] = grade.__wrapped__(s.WRONG["natural-log"]).explanations
    assert (explanation.line, explanation.mistake.id) == (None, "natural-log")
    assert explanation.table


def test_a_variant_that_runs_away_without_a_loop_is_ended_by_a_count(grade, monkeypatch):
    # With its 0 turned into anything else, this reads the rows for hours.
    source = s.before(s.SHARES, "[examples[0][class_attr.name] for _ in range(0 * 10**12)]")
    source = edit("-share * log2", "share * log2", source=source)
    answers, charge = [], Variants._charge
    monkeypatch.setattr(
        Variants,
        "_charge",
        lambda self, edits, trials: answers.extend(trials) or charge(self, edits, trials),
    )
    assert first_with_a_line(grade.__wrapped__(source)).line == s.line_of(source, "share * log2")
    assert any(getattr(trial.answer, "error", "") == "TimeoutError" for trial in answers)
    assert not any(trial.shows("halted") for trial in answers)
