"""Slips that each need an edit of their own before their line can be shown."""

import pytest

from tests import samples as s
from tests.homeworks.id3.test_lines_in_other_styles import (
    BY_INDEX,
    FROM_VARIABLES,
    first_with_a_line,
    with_body,
)
from tests.homeworks.id3.test_names_by_experiment import SIZES, SPLIT, names_in
from tests.samples import MODEL, edit

CHOICE = f"best = {s.BEST}"
COUNT = "return dict(countby(class_attr.name, examples))"
CHILD = "node.branches[value]"

BY_POSITION = with_body(
    CHOICE,
    "most, at = -1, 0",
    "for attr in attributes:",
    "    gain = compute_gain(examples, attr, class_attr)",
    "    if gain > most:",
    "        most = gain",
    "        top = at",
    "    at += 1",
    "best = attributes[top]",
)
AMONG_TIES = with_body(
    CHOICE,
    "most, tied = -1, []",
    "for attr in attributes:",
    "    gain = compute_gain(examples, attr, class_attr)",
    "    if gain > most:",
    "        most = gain",
    "        tied = [attr]",
    "best = min(tied)",
)
BACKTRACKING = edit(
    s.SIGNATURE,
    "class_attr: Attribute, taken=None\n) -> Any:",
    s.PURE,
    "    taken, whole = taken or {}, attributes\n"
    "    attributes = [one for one in whole if not taken.get(one)]\n" + s.PURE,
    s.RECURSE,
    "create_tree(part, whole, class_attr, taken)",
    f"return {SPLIT}",
    "below = {}\n    taken[best] = True\n    for value in best.values:\n"
    "        below[value] = branch(value)\n    taken[best] = False\n"
    "    return Split(best.name, below)",
)
IN_RUNS = with_body(
    s.SHARES.strip(),
    "labels = [row[class_attr.name] for row in examples]",
    "labels.sort()",
    "runs = [1]",
    "for at in range(1, len(labels)):",
    "    if labels[at] == labels[at - 1]:",
    "        runs[-1] += 1",
    "    else:",
    "        runs.append(1)",
    "shares = [run / len(examples) for run in runs]",
)
COUNTED_BY_KEY = with_body(
    COUNT,
    "sizes, key = {}, class_attr.name",
    "for row in examples:",
    "    before = sizes.get(row[key], 0)",
    "    sizes[row[key]] = before + 1",
    "return sizes",
)
WITH_A_GLOBAL = "TARGET = None\n" + edit(
    "from __future__ import annotations\n",
    "",
    CHOICE,
    "aim_at(class_attr)\n    best = max(attributes, key=lambda attr: worth(examples, attr))",
    "def having(",
    "def aim_at(column):\n    global TARGET\n    TARGET = column\n\n\n"
    "def worth(rows, attr):\n    return compute_gain(rows, attr, TARGET)\n\n\ndef having(",
)
OWN_BRANCHES = edit(
    "class Split(NamedTuple):",
    "class Split:\n    def __init__(self, name, branches=None):\n"
    "        self.name, self.branches = name, {} if branches is None else branches\n\n\n"
    "class Unused(NamedTuple):",
    f"return {SPLIT}",
    "node = Split(best.name)\n    for value in best.values:\n"
    "        node.branches[value] = branch(value)\n    return node",
)
BY_MESSAGE = (
    edit("return str(node.label)", 'return asked(node, "class")')
    + 'def asked(node, message):\n    match message:\n        case "class":\n'
    "            return node.label\n"
)
WITH_A_TERM = (
    edit("-share * log2(share) for", "-term(share) for") + "def term(p):\n    return p * log2(p)\n"
)
BY_TYPE = with_body(
    "return str(node.reason)", 'if node.reason == "default":', '    return "default"',
    "else:", '    return "majority"',
)  # fmt: skip
GO_DOWN = with_body(
    s.ENTROPY,
    "def add(left):",
    "    return add(left[1:]) - left[0] * log2(left[0]) if left else 0",
    "return add(shares)",
)
RANKED = with_body(
    CHOICE, "best, *_ = sorted(attributes, key=lambda a: -compute_gain(examples, a, class_attr))"
)
IN_PAIRS = with_body(
    CHOICE,
    "pairs = [(compute_gain(examples, a, class_attr), at) for at, a in enumerate(attributes)]",
    "best = attributes[sorted(pairs)[-1][1]]",
)
UNPACKED = edit(
    s.PURE,
    f"    match tuple({SIZES}):\n        case (only,):\n            return Leaf(only)\n"
    "    if False:\n",
)
WITH_A_MAKER = (
    edit(s.MAJORITY, "majority_leaf(commonest(examples, class_attr))")
    + 'def majority_leaf(label):\n    return Leaf._make([label, "majority"[:]])\n'
)
ONE_BY_ONE = "from pyrsistent import m\n" + edit(
    "from __future__ import annotations\n",
    "",
    f"return {SPLIT}",
    "below = pmap()\n    for value in best.values:\n"
    "        below = below.update(pmap({value: branch(value)}))\n"
    "    return Split(best.name, below)",
)
AS_A_RECORD = "from pyrsistent import PClass, field\n" + edit(
    "from __future__ import annotations\n",
    "",
    "class Split(NamedTuple):",
    "def Split(name, branches):\n    return Record(name=name, branches=branches)\n\n\n"
    "class Record(PClass):\n    name = field()\n    branches = field()\n\n\nclass Old(NamedTuple):",
    "Leaf | Split",
    "Leaf | Record",
)
CODE = '{"default": 0, "majority": 1}.get(node.reason)'
BY_CODE = edit("node.reason is not None", f"{CODE} is not None")
BY_KEY = edit("return str(node.name)", "return [*{node.name: 0}.keys()][0]")
BY_COUNTS = with_body(
    f"return {s.COMMONEST}",
    "found = None",
    "for label in sizes:",
    "    if found is None or sizes[label] > sizes[found]:",
    "        found = label",
    "return found",
)
SKIPPING = with_body(
    s.PARTS.strip(),
    "parts, groups = [], __import__('toolz').groupby(attr.name, examples)",
    "for value in attr.values:",
    "    try:",
    "        rows = groups[value]",
    "    except KeyError:",
    "        continue",
    "    parts.append(rows)",
)
BY_CASES = edit(s.ENTROPY, "return added(shares)") + (
    "def added(shares):\n    match shares:\n        case [first, *more]:\n"
    "            return added(more) - first * log2(first)\n    return 0\n"
)
WITH_A_REMAINDER = edit(
    s.GAIN, "return compute_entropy(examples, class_attr) - left(remainder, examples)"
) + ("def left(total, rows):\n    return total / len(rows)\n")
NEGATED_AT_THE_END = with_body(
    s.ENTROPY,
    "total = 0",
    "for share in shares:",
    "    total += share * log2(share)",
    "return -total",
)
SORTED_DOWN = with_body(
    CHOICE,
    "gain = lambda attr: compute_gain(examples, attr, class_attr)",
    "ranked = sorted(attributes, key=gain, reverse=True)",
    "best = ranked[0]",
)
BY_PAIRS = edit(CHILD, "pair_of(value, node.branches.items())[1]") + (
    "def pair_of(key, pairs):\n    return next(one for one in pairs if one[0] == key)\n"
)
OLD_TUPLES = edit(
    "class Split(NamedTuple):",
    'Split = __import__("collections").namedtuple("Split", "name branches")\n\n\n'
    "class Old(NamedTuple):",
)

# The right file, the edit that breaks it, the line to show, and the name if it must have one.
CASES = {
    "counter-inside-the-if": (BY_POSITION, ("  at += 1", "      at += 1"), "at += 1", None),
    "beaten-ones-stay": (AMONG_TIES, ("tied = [attr]", "tied.append(attr)"), ".append(", None),
    "compared-with-zero": (BY_INDEX, ("> gains[top]", "> 0"), "if gains[at]", None),
    "never-given-back": (BACKTRACKING, ("    taken[best] = False\n", ""), "below[value]", None),
    "runs-not-sorted": (IN_RUNS, ("    labels.sort()\n", ""), "runs = [1]", None),
    "column-for-its-value": (COUNTED_BY_KEY, ("get(row[key]", "get(key"), "before = ", None),
    "no-global": (WITH_A_GLOBAL, ("    global TARGET\n", ""), "TARGET = column", None),
    "one-default-for-all": (
        OWN_BRANCHES,
        ("branches=None", "branches={}"),
        "branches={}",
        "shared-default",
    ),
    "unknown-message": (BY_MESSAGE, ('node, "class")', 'node, "label")'), "return asked", None),
    "factor-in-a-helper": (WITH_A_TERM, ("return p * log2", "return log2"), "return log2", None),
    "word-never-returned": (
        BY_TYPE,
        ('return "majority"', '"majority"  # alone'),
        "# alone",
        "missing-return",
    ),
    "return-inside-the-helper": (
        GO_DOWN,
        ("return add(shares)", "    return add(shares)"),
        "add(shares)",
        None,
    ),
    "sorted-by-name": (
        RANKED,
        ("-compute_gain(examples, a, class_attr)", "a.name"),
        "best, *_",
        "chooses-by-name",
    ),
    "pairs-not-sorted": (IN_PAIRS, ("sorted(pairs)", "pairs"), "pairs[-1]", None),
    "pattern-without-comma": (UNPACKED, ("(only,)", "(only)"), "(only)", None),
    "false-for-no": (FROM_VARIABLES, ('Leaf("no")', "Leaf(False)"), "second = ", None),
    "field-for-a-key": (MODEL, (CHILD, "getattr(node.branches, value)"), "getattr(", None),
    "maker-never-used": (
        WITH_A_MAKER,
        (f"{s.SPENT}        return majority_leaf(commonest(examples, class_attr))\n", ""),
        CHOICE,
        None,
    ),
    "keyword-for-a-key": (
        ONE_BY_ONE,
        ("pmap({value: branch(value)})", "m(value=branch(value))"),
        "m(value=",
        None,
    ),
    "field-misspelt": (AS_A_RECORD, ("branches = field", "branchs = field"), "branchs", None),
    "zero-for-none": (
        BY_CODE,
        (f"{CODE} is not None", f"bool({CODE})"),
        "bool(",
        None,
    ),
    "view-for-its-item": (
        BY_KEY,
        ("[*{node.name: 0}.keys()][0]", "{node.name: 0}.keys()"),
        ".keys",
        None,
    ),
    "classes-for-counts": (
        BY_COUNTS,
        ("sizes[label] > sizes[found]", "label > found"),
        "> found",
        None,
    ),
    "pass-for-continue": (SKIPPING, ("    continue", "    pass"), "    pass", None),
    "pattern-without-star": (BY_CASES, ("*more", "more"), "[first, more]", None),
    "equal-to-a-tuple": (
        edit("node.reason is not None", 'node.reason in ("default", "majority")'),
        ("reason in (", "reason == ("),
        "reason == (",
        None,
    ),
    "remainder-from-a-helper": (
        WITH_A_REMAINDER,
        ("compute_entropy(examples, class_attr) - left", "left"),
        "return left(",
        "remainder-for-gain",
    ),
    "total-not-negated": (NEGATED_AT_THE_END, ("-total", "total"), "return total", "lost-minus"),
    "sorted-upwards": (SORTED_DOWN, (", reverse=True", ""), "ranked = ", "lowest-gain"),
    "pair-for-its-tree": (BY_PAIRS, ("items())[1]", "items())"), "return pair_of", None),
    "fields-in-another-order": (
        OLD_TUPLES,
        ("name branches", "branches name"),
        "namedtuple(",
        None,
    ),
    "two-capitals": (
        MODEL,
        ('"yes"), "square": Leaf("no', '"Yes"), "square": Leaf("No'),
        '"Yes"',
        None,
    ),
    "parameters-swapped": (
        MODEL,
        (
            "gain(examples: PVector[Example], attr: Attribute,",
            "gain(attr: Attribute, examples: PVector[Example],",
        ),
        "def compute_gain",
        None,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_line_is_found(grade, name):
    right, change, line, mistake = CASES[name]
    assert not [check for check in grade(right).failed if check.group != "style"]
    source = edit(*change, source=right)
    explanation = first_with_a_line(grade(source))
    assert explanation.line == s.line_of(source, line)
    assert mistake is None or explanation.mistake.id == mistake


def test_a_recursion_that_a_swap_happens_to_cure_has_no_swapped_arguments(grade):
    source = (
        edit(CHILD, "find(value, list(node.branches), list(node.branches.values()))")
        + "def find(key, keys, items):\n"
        "    return items[0] if keys[0] == key else find(key, keys[1:], items)\n"
    )
    report = grade(source)
    assert first_with_a_line(report).line == s.line_of(source, "items[0]")
    assert "swapped-arguments" not in names_in(report)


def test_a_number_that_changes_with_every_call_is_not_put_down_to_the_order(grade):
    source = edit(s.ENTROPY, f"{s.ENTROPY} + next(CALLS)") + "CALLS = iter(range(1, 10**6))\n"
    report = grade(source)
    assert report.groups["entropy"].points == 0
    assert "depends-on-row-order" not in names_in(report)
