"""Slips of this homework that need an edit of their own before their line can be shown."""

import pytest

from tests.homeworks.pruning.solutions import MODEL, NAME, TEXTBOOK
from tests.samples import edit, line_of

TRAINING = "[row for number, fold in enumerate(folds) if number != held_out for row in fold]"
BY_CLASS = "sorted(examples, key=lambda example: example[class_attr.name])"
CHAINED = (
    edit(
        TRAINING,
        "list(chain.from_iterable(folds[:held_out] + folds[held_out + 1 :]))",
        source=MODEL,
    )
    + "from itertools import chain\n"
)
SHUFFLED = edit(
    f"by_class = {BY_CLASS}",
    "mixed = __import__('random').Random(1).sample(list(examples), k=len(examples))\n"
    f"    by_class = {BY_CLASS.replace('examples', 'mixed')}",
    source=MODEL,
)
FILTERED = edit(
    "[(row[name], row[class_attr.name]) for row in examples if row[name] is not None]",
    "[(row[name], row[class_attr.name]) for row in usable]",
    "    known = [(row",
    "    usable = filter(lambda row: row[name] is not None, examples)\n    known = [(row",
    source=MODEL,
)

# The right file, and the edit that breaks it.
CASES = {
    "divides-by-k": (MODEL, "range(k))) / len(examples)", "range(k))) / k"),
    "tests-on-training-rows": (
        MODEL,
        "learn(training), folds[held_out]",
        "learn(training), training",
    ),
    "another-operator": (MODEL, '(">", tree.threshold', '(">=", tree.threshold'),
    "exact-negatives": (MODEL, "[given != positive for", "[given == actual for"),
    "two-class-accuracy": (TEXTBOOK, "ratio(correct, len(truth))", "ratio(tp + tn, len(truth))"),
    "folds-for-rows": (CHAINED, "chain.from_iterable(", "chain("),
    "drawn-twice": (SHUFFLED, ".sample(", ".choices("),
    "zero-filtered-out": (FILTERED, "row[name] is not None, examples", "row[name], examples"),
}


@pytest.mark.parametrize("name", CASES)
def test_the_line_is_found(pruning_grader, name):
    right, old, new = CASES[name]
    assert pruning_grader.grade(right, NAME).score == 12
    source = edit(old, new, source=right)
    [(explanation, _)] = pruning_grader.grade(source, NAME).explanations
    assert explanation.line == line_of(right, old)


def test_dealing_a_class_in_two_goes_is_not_free(grade):
    source = edit(
        f"by_class = {BY_CLASS}", "by_class = dealt(examples, class_attr.name)", source=MODEL
    )
    source += (
        "def dealt(rows, name):\n    left, found = list(rows), []\n    while left:\n"
        "        label = left[0][name]\n        for at, row in enumerate(left):\n"
        "            if row[name] == label:\n                found.append(left.pop(at))\n"
        "    return found\n"
    )
    assert grade(source).groups["folds"].points <= 0.75


def test_a_wide_tolerance_is_not_put_down_to_the_order_of_the_rows(grade):
    source = edit(
        "sorted({value for value, _ in known})",
        "list(dict.fromkeys(value for value, _ in known))",
        "return min(values[:-1], key=remainder, default=None)",
        "cuts = [one for one in values if one < max(values)]\n"
        "    least = min(map(remainder, cuts), default=0) + WIDE * len(known)\n"
        "    return next((one for one in cuts if remainder(one) <= least), None)",
        source=MODEL + "WIDE = 0.01\n",
    )
    [(explanation, _)] = grade(source).explanations
    assert (explanation.line, explanation.mistake) == (line_of(source, "WIDE ="), None)
