"""Faults that look like a named mistake and have another cause. Each gets a name that is true."""

import pytest

from tests import samples as s
from tests.homeworks.id3.test_names_by_experiment import SIZES, SPLIT, names_in
from tests.samples import before, edit

CHOICE = f"    best = {s.BEST}\n"
HARMLESS_IS = ("attributes.remove(best)", "[one for one in attributes if one is not best]")
FROM_ABOVE = s.DEFAULT.replace("(examples", "(above")
CHILD = "node.branches[value]"

# Keyed by the mistake that each looks like. Then come the file and its own name, if it has one.
LOOK_ALIKES = {
    "missing-import/a-variable": (edit(s.MATCH, "example[attr.name] == v"), "undefined-name"),
    "missing-import/a-helper": (
        edit(s.PARTS, s.PARTS.replace("having", "partition")),
        "undefined-name",
    ),
    "undefined-name": (edit("len(examples) for", "len(deepcopy(examples)) for"), "missing-import"),
    "calls-values": (edit(s.BEST, "attributes(0)"), "calls-a-collection"),
    "attribute-for-name": (
        before(CHOICE, "gains = {}", "for attr in attributes: gains[attr] += 1"),
        "attribute-as-key",
    ),
    "hides-accessor": (edit(s.MATCH, "attr(example) == value"), None),
    "ignores-repeats": (
        edit(SPLIT, "Split(best.name, dict(zip(set(best.values), map(branch, best.values))))"),
        "set-has-no-order",
    ),
    "ignores-repeats/comprehension": (
        edit(
            SPLIT, "Split(best.name, dict(zip({v for v in best.values}, map(branch, best.values))))"
        ),
        "set-has-no-order",
    ),
    "missing-return": (
        edit(s.GAIN, f"{s.GAIN.removeprefix('return ')}\n    return remainder"),
        None,
    ),
    "defined-twice": (s.MODEL + "TREE_1 = TREE_1.branches\n", None),
    "nearly-pure": (edit(s.PURE, s.PURE.replace("== 1", "<= 2")), None),
    "none-for-a-value": (
        edit("isinstance(thing, Leaf | Split)", "len(thing) > 0"),
        "is-node-raises",
    ),
    "best-starts-at-zero": (before(CHOICE, f"assert max({s.GAINS}) > 0"), "fails-at-zero-gain"),
    "is-for-equals/integers": (
        edit(CHILD, "node.branches[value.strip()]", *HARMLESS_IS),
        "strings-only",
    ),
    "is-for-equals/words": (
        edit(s.MATCH, "str(value) in str(example[attr.name])", *HARMLESS_IS),
        "depends-on-spelling",
    ),
    "log-of-zero": (
        before(s.SHARES, f"[list({SIZES}).index(label) for label in class_attr.values]"),
        "absent-class",
    ),
    "class-by-name": (
        edit(
            f"sizes = class_sizes(examples, class_attr)\n    return {s.COMMONEST}",
            "return mode(sorted(set(example[class_attr.name] for example in examples)))",
        )
        + "from statistics import mode\n",
        "ignores-repeats",
    ),
    "no-case-for-no-rows": (
        edit(s.DEFAULT, 'Leaf(*[max(part)], "Default")'),
        "fails-with-no-rows",
    ),
    "special-type-spelling": (
        edit(s.DEFAULT, 'Leaf(*("default", commonest(examples, class_attr)))'),
        None,
    ),
    "recurses-on-all-rows": (
        edit(
            "def create_tree(",
            "def create_tree(*given):\n    return grow(given[0], *given)\n\n\ndef grow(above, ",
            s.RECURSE,
            "grow(above, part, attributes.remove(best), class_attr)",
            f"        if not part:\n            return {s.DEFAULT}\n",
            "",
            s.PURE,
            f"    if not examples:\n        return {FROM_ABOVE}\n{s.PURE}",
        ),
        "class-from-whole-table",
    ),
}


@pytest.mark.parametrize("case", LOOK_ALIKES)
def test_a_cause_is_named_only_where_the_code_has_it(grade, case):
    source, name = LOOK_ALIKES[case]
    report = grade(source)
    assert report.failed
    assert case.partition("/")[0] not in names_in(report)
    assert name is None or names_in(report)[0] == name


def test_a_crash_on_a_single_row_is_not_put_down_to_zero_gain(grade):
    source = edit(
        "return Leaf(commonest(examples, class_attr))\n",
        "return Leaf(examples[1][class_attr.name])\n",
    )
    assert not {"best-starts-at-zero", "fails-at-zero-gain"} & set(names_in(grade(source)))


def test_a_builder_is_not_charged_with_what_a_wrong_gain_does_to_it(grade):
    # Without the stand-in more tables pass, since the gain raises before the leaf is wrong.
    source = edit(
        " for part in parts if part)",
        " for part in parts)",
        s.SHARES,
        f"    1 / len(examples)\n{s.SHARES}",
        s.DEFAULT,
        "Leaf(commonest(examples, class_attr))",
    )
    names = names_in(grade(source))
    assert "empty-part" in names
    assert "fails-with-no-rows" not in names
