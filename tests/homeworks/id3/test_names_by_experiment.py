"""Mistakes that no formula predicts, and that a right quantity or a second tree still names."""

import pytest

from tests import samples as s
from tests.samples import edit

HAVING = "pvector([example for example in examples if example[attr.name] == value])"
SIZES = "dict(countby(class_attr.name, examples))"
SPLIT = "Split(best.name, pmap({value: branch(value) for value in best.values}))"
IS_LEAF = "return isinstance(node, Leaf)\n"
FIRST_TREE = '"square": Leaf("no")'

# Keyed by the name that each must get, with an optional "/variant".
NAMED = {
    "wrong-attributes-left": edit("attributes.remove(best)", "attributes[1::2]"),
    "wrong-attributes-left/twins": edit(
        "attributes.remove(best)", "[a for a in attributes if a.values != best.values]"
    ),
    "wrong-parts": edit(s.PARTS, "    parts = [examples[at::2] for at in (0, 1)]\n"),
    "wrong-scores": edit(
        f"best = {s.BEST}",
        "gains = list(map(hash, attributes))\n    best = attributes[gains.index(max(gains))]",
    ),
    "fails-with-no-rows": edit(s.DEFAULT, 'Leaf(part[0][class_attr.name], "default")'),
    "attributes-own-entropy": edit(
        s.BEST, "max(attributes, key=lambda one: compute_entropy(examples, one))"
    ),
    "missing-return": edit(s.GAIN, f"print('gain', {s.GAIN.removeprefix('return ')})"),
    "wrong-choice": edit(s.BEST, "attributes[len(attributes) // 2]"),
    "wrong-purity-test": edit(
        s.PURE, "    if examples[0][class_attr.name] == examples[-1][class_attr.name]:\n"
    ),
    "wrong-remainder": edit(
        "sum(len(part) * compute_entropy(part, class_attr) for part in parts if part)",
        "max(compute_entropy(part, class_attr) for part in parts if part)",
        "- remainder / len(examples)",
        "- remainder",
    ),
    "wrong-counts": edit(SIZES, f"{{label: len(label) for label in {SIZES}}}"),
    "not-the-commonest": edit(s.COMMONEST, "max(sizes, key=len)"),
    "depends-on-row-order": edit(HAVING, f"{HAVING[:-1]}[: len(examples) // 2 + 1])"),
    "nearly-pure": edit(
        s.PURE, "    if max(class_sizes(examples, class_attr).values()) > len(examples) / 2:\n"
    ),
    "tree-1-unlike-built-trees": edit(FIRST_TREE, '"square": "no"'),
    "built-trees-unlike-tree-1": edit(SPLIT, "Split(best.name, list(map(branch, best.values)))"),
    "branch-not-found": edit("node.branches[value]", "node.branches[repr(value)]"),
    "leaf-not-recognised": edit(IS_LEAF, 'return hasattr(node, "lable")\n'),
    "special-leaf-without-class": edit(
        s.DEFAULT, 'Leaf(None, "default")', "str(node.label)", "node.label"
    ),
    "special-type-spelling": edit("str(node.reason)", "len(node.reason)"),
    "fails-with-no-attributes": edit(s.SPENT, "    if str(examples).startswith('majority'):\n"),
    "bonus-not-written": edit(
        s.DEFAULT,
        "Leaf(class_attr.values[0])",
        s.MAJORITY,
        "Leaf(class_attr.values[0])",
        "return is_leaf(node) and node.reason is not None",
        "return False",
    ),
    "none-for-a-value": edit(s.PARTS, "    parts = print(attr)\n"),
}


def names_in(report):
    return [one.mistake.id for one, _ in report.explanations if one.mistake]


@pytest.mark.parametrize("name", NAMED)
def test_the_mistake_is_named(grade, name):
    assert names_in(grade(NAMED[name]))[0] == name.partition("/")[0]


def test_a_quantity_that_goes_round_the_fault_gives_a_name_and_no_line(grade):
    source = edit(
        s.SHARES,
        "    first = class_sizes(examples, class_attr).get(class_attr.values[0], 0) ** 0.5\n"
        "    rest = first / len(examples) / 2\n"
        "    shares = [rest + 0.25, 0.75 - rest]\n",
    )
    explanation, _ = grade(source).explanations[0]
    assert (explanation.mistake.id, explanation.line) == ("wrong-shares", None)


@pytest.mark.parametrize(
    ("source", "false_name"),
    [
        (edit(IS_LEAF, "return is_leaf\n"), "special-leaf-without-class"),
        (edit("size / len(examples) for", "size / examples.length for"), "wrong-shares"),
        (edit("str(node.name)", "str(node.nmae)"), "tree-1-unlike-built-trees"),
        (edit("str(node.name)", "str(node.nmae)"), "built-trees-unlike-tree-1"),
        (
            edit("return is_leaf(node) and node.reason is not None", "return False"),
            "bonus-not-written",
        ),
        (
            s.before(s.PURE, "if not examples: late = 1", "[late for _ in examples]"),
            "undefined-name",
        ),
        (
            edit("str(node.label)", "node.label[-1:] if type(node) is Leaf else None"),
            "is-for-equals",
        ),
        (
            edit(
                "max(attributes, key",
                "min(attributes, key",
                s.ENTROPY,
                f"return round({s.ENTROPY.removeprefix('return ')}, 2)",
            ),
            "wrong-remainder",
        ),
        (edit(s.DEFAULT, f"{s.DEFAULT} if len(attributes) > 1 else None"), "seen-values-only"),
        (
            edit("node.branches[value]", "{**node.branches, NAME: node.name}[value]")
            + "NAME = 0\n",
            "zero-is-false",
        ),
    ],
    ids=[
        "all-are-leaves",
        "raises",
        "reader-of-the-first",
        "reader-of-the-built",
        "half-a-bonus",
        "unbound",
        "is-with-a-type",
        "wrong-end",
        "some-branches",
        "zero-as-a-mark",
    ],
)
def test_a_wider_name_is_not_given_without_its_evidence(grade, source, false_name):
    report = grade(source)
    assert report.failed
    assert false_name not in names_in(report)
