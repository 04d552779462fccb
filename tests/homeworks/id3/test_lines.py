"""The faulty line: true when it is shown, and never with the edit that cured it."""

import pytest

from grader.engine.grading import Grader
from grader.engine.rubric import load_rubric
from grader.report import data, gradescope, html, text, vmchecker
from grader.rules.measures import gains
from tests import samples as s
from tests.helpers import as_json
from tests.mutants import mutants
from tests.samples import MODEL, WRONG, edit

OTHERS = (
    "\n    def branch(",
    "    others = OTHERS\n\n    def branch(",
    "attributes.remove(best)",
    "others",
)
# Keyed by the name that each must get, if any. The line to show is the first that differs.
SLIPS = {
    "attribute-for-name": edit(s.MATCH, "example.get(attr) == value"),
    "attribute-for-values": edit("for value in attr.values]", "for value in attr]"),
    "drops-first-attribute": edit("attributes.remove(best)", "attributes[1:]"),
    "recurses-on-all-rows": edit("create_tree(part,", "create_tree(examples,"),
    "floor-division": edit("remainder / len", "remainder // len"),
    "used-up-iterator": edit(*OTHERS, "OTHERS", "filter(lambda one: one != best, attributes)"),
    "unsorted-groupby": edit(
        s.PARTS,
        "    parts = [list(g) for _, g in tools.groupby(examples, lambda e: e[attr.name])]\n",
    )
    + "import itertools as tools\n",
    "missing-return": edit(f"return {s.RECURSE}", s.RECURSE),
    "swapped-arguments": edit(
        "lambda attr: compute_gain(examples, attr,", "lambda attr: compute_gain(attr, examples,"
    ),
    "lost-result": edit(
        "\n    def branch(",
        "    attributes.remove(best)\n\n    def branch(",
        s.RECURSE,
        "create_tree(part, attributes, class_attr)",
    ),
    "late-binding": edit(
        "{value: branch(value) for",
        "{value: lambda: branch(value) for",
    ).replace(
        "node.branches[value]", "node.branches[value] if node is TREE_1 else node.branches[value]()"
    ),
    "misspelt-name": edit("def compute_gain(", "def compute_gian("),
    "undefined-name": edit("remainder / len", "remaindr / len"),
    "missing-import": edit("sum(-share * log2(", "sum(-share * math.log2("),
    "defined-twice": MODEL
    + "def compute_gain(examples, attr, class_attr):\n    raise NotImplementedError\n",
    "used-before-defined": edit('"round": Leaf("yes")', '"round": yes_leaf()')
    + "def yes_leaf():\n    return Leaf('yes')\n",
    "strings-only": WRONG["strings-only"],
    "/top-level": edit('"round": Leaf("yes")', '"round": "yes"'),
    "/is-leaf": edit("return isinstance(node, Leaf)\n", "return type(node) == 'leaf'\n"),
    "/in-a-helper": edit(s.COMMONEST, "sorted(sizes.items())[0]"),
}
TRUE_LINE = {"late-binding": "lambda: branch"}


def first_difference(source):
    pairs = zip(source.split("\n"), MODEL.split("\n"), strict=False)
    return next(number for number, (one, other) in enumerate(pairs, 1) if one != other)


def line_shown(report):
    return next((one.line for one, _ in report.explanations if one.line), None)


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_gets_its_line_and_its_name(grade, name):
    source = SLIPS[name]
    explanation, _ = grade(source).explanations[0]
    line = s.line_of(source, TRUE_LINE[name]) if name in TRUE_LINE else first_difference(source)
    assert explanation.line == line
    assert explanation.quotes == ((line, source.split("\n")[line - 1]),)
    assert name.startswith("/") or explanation.mistake.id == name


BUILT_IN_STEPS = edit(
    'Split("shape", pmap({"round": Leaf("yes"), "square": Leaf("no")}))',
    'Split("shape", {})\nTREE_1.branches["round"] = Leaf("yes")\n'
    'TREE_1.branches.update({"square": Leaf("no")})',
)
IN_A_LOOP = edit(
    f"    best = {s.BEST}\n",
    "    most = -1\n    for one in attributes:\n"
    "        if compute_gain(examples, one, class_attr) > most:\n"
    "            best = one\n            most = compute_gain(examples, one, class_attr)\n",
)
SORTED_IN_PLACE = edit(
    f"    best = {s.BEST}\n",
    "    ranked = list(attributes)\n"
    "    ranked.sort(key=lambda a: compute_gain(examples, a, class_attr))\n    best = ranked[-1]\n",
)
WITH_A_TEST = edit(s.PURE, "    if is_pure(examples, class_attr):\n") + (
    "def is_pure(rows, attr):\n    return len(class_sizes(rows, attr)) == 1\n"
)
BY_KEYWORD = edit(s.MAJORITY, 'Leaf(label=commonest(examples, class_attr), reason="majority")')
WITH_A_HELPER = edit(
    "    return dict(countby(class_attr.name, examples))",
    "    return dict(tally(examples, class_attr))",
    source=MODEL
    + "def tally(rows, attr, found=None):\n    found = {} if found is None else found\n"
    "    for row in rows:\n        found[row[attr.name]] = found.get(row[attr.name], 0) + 1\n"
    "    return found\n",
)


@pytest.mark.parametrize(
    ("right", "old", "new"),
    [
        (BUILT_IN_STEPS, '= Leaf("yes")', '= Leaf("no" )'),
        (BUILT_IN_STEPS, "return isinstance(node, Leaf)\n", "return isinstance(node, Split)\n"),
        (IN_A_LOOP, "    most = compute", "    greatest = compute"),
        (SORTED_IN_PLACE, "ranked.sort(key", "sorted(ranked, key"),
        (BY_KEYWORD, 'class_attr), reason="majority")', "class_attr),)"),
        (WITH_A_HELPER, "found=None", "found={}"),
        (MODEL, "sum(len(part) * compute_entropy", "sum(compute_entropy"),
        (WITH_A_TEST, "if is_pure(examples, class_attr):", "if is_pure :"),
    ],
    ids=[
        "step",
        "accessor",
        "unread-name",
        "lost-sort",
        "keyword",
        "default",
        "weight",
        "uncalled",
    ],
)
def test_the_line_is_found_in_other_styles(grade, right, old, new):
    source = edit(old, new, source=right)
    assert not [check for check in grade(right).failed if check.group != "style"]
    assert line_shown(grade(source)) == s.line_of(source, new.strip("\n"))


@pytest.mark.parametrize(
    ("case", "next_line"),
    [
        (f"{s.SPENT}        return {s.MAJORITY}\n", "    best = "),
        (f"        if not part:\n            return {s.DEFAULT}\n", "return create_tree(part"),
    ],
    ids=["majority", "default"],
)
def test_a_missing_case_is_pointed_out_where_it_belongs(grade, case, next_line):
    source = edit(case, "")
    assert line_shown(grade(source)) == s.line_of(source, next_line)


LOOP = (
    "    sizes = []\n"
    "    for label in class_attr.values:\n"
    "        size = 0\n"
    "        for example in examples:\n"
    "            size += example[class_attr.name] == label\n"
    "        if not size:\n"
    "            continue\n"
    "        sizes.append(size)\n"
    "    shares = [size / len(examples) for size in sizes]\n"
)


@pytest.mark.parametrize(
    ("changes", "line"),
    [
        (("continue", "break"), "break"),
        (("        size = 0\n", "", "    sizes = []", "    sizes = []\n    size = 0"), "size = 0"),
        (("        sizes.append", "    sizes.append"), "sizes.append"),
    ],
    ids=["break", "not-started-anew", "indentation"],
)
def test_a_statement_in_the_wrong_place_is_found(grade, changes, line):
    source = edit(s.SHARES, edit(*changes, source=LOOP))
    assert line_shown(grade(source)) == s.line_of(source, line)


def test_the_line_that_only_passes_on_a_wrong_total_is_not_shown(grade):
    total = (
        "def add(left, total):",
        "    return add(left[1:], total - left[0] ** 0.5) if left else total",
        "result = add(shares, 0)",
        "return result",
    )
    source = edit(s.ENTROPY, "\n    ".join(total))
    assert line_shown(grade(source)) in (None, s.line_of(source, "** 0.5"))


def test_each_of_several_faults_gets_its_line(grade):
    source = edit(
        "sum(-share",
        "sum(share",
        "max(attributes,",
        "max(attributes[:1],",
        source=SLIPS["floor-division"],
    )
    report = grade(source)
    lines = [s.line_of(source, one) for one in ("sum(share", "remainder //", "attributes[:1]")]
    assert [explanation.line for explanation, _ in report.explanations] == lines
    assert all(name in text.render(report) for name in ("floor-division", "given-order"))


def test_one_of_two_faults_in_one_function_is_found(grade):
    source = edit("best = max(", "best = min(", source=s.stopping("len(examples) == 4"))
    assert line_shown(grade(source)) in (
        s.line_of(source, "best = min("),
        s.line_of(source, "== 4"),
    )


def test_the_function_that_trips_on_a_bad_value_is_not_blamed(grade):
    explanation, _ = grade(SLIPS["missing-return"]).explanations[0]
    assert explanation.headline.startswith("create_tree")
    assert "child returned None" in explanation.working[0]


def test_lines_shown_for_mutants_are_nearly_all_true(grade):
    some = list(mutants(MODEL))[::11]
    pairs = [
        (line_shown(grade(one.source)), first_difference(one.source))
        for one in some
        if grade(one.source).failed
    ]
    true = sum(shown == line for shown, line in pairs)
    false = sum(shown not in (None, line) for shown, line in pairs)
    assert true >= 0.85 * len(pairs) > 25
    assert false <= 0.05 * len(pairs)


def test_no_line_is_shown_without_a_cure(grade):
    source = edit(
        s.BEST, "attributes[0]", s.RECURSE, "Leaf('?')", s.PURE, "    if len(examples) == 3:\n"
    )
    assert grade(source).failed
    assert line_shown(grade(source)) is None


def test_the_student_sees_the_line_and_only_the_staff_the_edit(grade, saved):
    source = WRONG["given-order"]
    report, line = grade(source), s.line_of(source, "attributes[0]")
    assert "the_right.best(" in report.explanations[0][0].edit
    assert "the_right" not in repr(report.for_student())
    for form in (text, html, data, gradescope, vmchecker):
        assert "the_right" not in form.render(report)
    assert f"Look at line {line}:\n  {line} |     best = attributes[0]" in text.render(report)
    assert {check["line"] for check in as_json(saved(source))["checks"]} == {None, line}


def test_the_search_repeats_and_changes_no_mark(grade, monkeypatch):
    source = SLIPS["drops-first-attribute"]
    with Grader(load_rubric(), 0) as grader:
        assert grader.grade(source, "submission.py") == grade(source)
        monkeypatch.setattr("grader.engine.lines.finder.UNITS", 0)
        without = grader.grade(source, "submission.py")
    assert (without.groups, line_shown(without)) == (grade(source).groups, None)


def test_an_edit_that_makes_a_loop_endless_does_not_end_the_search(grade):
    loop = (
        "total, at = 0, 0",
        "while at < len(shares):",
        "    total += shares[at] * log2(shares[at])",
        "    at += 1",
        "return total",
    )
    source = edit(s.ENTROPY, "\n    ".join(loop))
    assert line_shown(grade(source)) == s.line_of(source, "return total")


@pytest.mark.parametrize(
    ("source", "false_name"),
    [
        (edit(s.DEFAULT, s.DEFAULT.replace("(examples", "(part")), "no-case-for-no-rows"),
        (
            edit(
                "str(node.label)",
                "node.label",
                source=edit(
                    "    best = ",
                    f"    if max({s.GAINS}) < 1e-9:\n        return Leaf(None)\n    best = ",
                ),
            ),
            "missing-return",
        ),
        (edit("for share in shares)", "for share in shares[:3])"), "fixed-class-names"),
        (
            s.before(
                s.SPENT,
                "attributes = pvector(a for a in attributes if len(countby(a.name, examples)) > 1)",
            ),
            "stops-at-zero-gain",
        ),
        (
            edit(
                "return isinstance(node, Leaf)\n",
                "return type(node) is Leaf\n",
                "return Leaf(commonest(examples, class_attr))\n",
                "return Leaf(commonest(examples, class_attr)[0])\n",
            ),
            "is-for-equals",
        ),
        (edit(s.DEFAULT, 'Leaf("default", commonest(examples, class_attr))'), "fixed-class"),
        (edit(s.DEFAULT, 'Leaf(*("default", commonest(examples, class_attr)))'), "fixed-class"),
        (
            edit("log2(share)", "log(share, len(class_attr.values))") + "from math import log\n",
            "two-classes-only",
        ),
        (edit(s.DEFAULT, s.MAJORITY), "majority-before-default"),
    ],
    ids=[
        "case-is-there",
        "none-for-a-class",
        "three-classes",
        "drops-constant-attributes",
        "is-on-a-type",
        "swapped-fields",
        "swapped-items",
        "base-of-the-logarithm",
        "wrong-word",
    ],
)
def test_a_name_that_only_seems_to_fit_is_not_given(grade, source, false_name):
    assert false_name not in {
        one.mistake.id for one, _ in grade(source).explanations if one.mistake
    }


def test_a_plain_lists_remove_gets_one_piece_of_advice(grade):
    report = grade(WRONG["siblings-share-attributes"])
    assert "style" in {check.group for check in report.failed}
    assert not report.notes


def test_gains_that_differ_never_look_alike(grade):
    for name in ("rounds/choice", "stops-at-small-gain"):
        explanation, _ = grade(WRONG[name]).explanations[0]
        [said] = [line for line in explanation.working if line.startswith("The gains")]
        shown = [float(word.rstrip(",.")) for word in said.split() if word[0].isdigit()]
        true = gains(explanation.table.rows, range(len(shown))).values()
        assert len({0, *shown}) == len({0, *(round(gain, 9) for gain in true)})
