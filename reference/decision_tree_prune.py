"""From a tree to a trusted classifier. ASSIGNMENT.md has the rules and the points.

Grade it:  python run.py grader decision_tree_prune.py
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import log2
from typing import Any

from grader.kit import Attribute, Example, make_test  # isort: skip
from grader.kit.trees import Cut, Leaf, Split, Tree  # isort: skip

from pyrsistent import pmap

# The assignment's worked example. The examples in the docstrings use it.
TREE = Split(
    "outlook",
    pmap(
        {
            "sunny": Cut("humidity", 75, Leaf("yes"), Leaf("no"), majority="no"),
            "rain": Split("wind", pmap({"weak": Leaf("yes"), "strong": Leaf("no")}), "yes"),
        }
    ),
    majority="yes",
)
DAYS = make_test(
    {
        "outlook": ["sunny", "rain", "cloudy"],
        "humidity": [],  # a numeric column declares no values
        "wind": ["weak", "strong"],
        "play": ["yes", "no"],
    },
    [
        ["sunny", 75, "weak", "yes"],
        ["sunny", 90, "weak", "no"],
        ["sunny", None, "strong", "yes"],
        ["sunny", 85, "strong", "no"],
        ["rain", 80, "strong", "yes"],
        ["rain", 70, "weak", "no"],
        ["rain", 60, "weak", "yes"],
        ["cloudy", 65, "weak", "yes"],
    ],
)


def classify(tree: Tree, example: Example) -> str:
    """Task 1. The leaf's class. Where a value is missing or has no branch, that node's majority.

    >>> [classify(TREE, day) for day in DAYS.examples]
    ['yes', 'no', 'no', 'no', 'no', 'yes', 'yes', 'yes']
    """
    if isinstance(tree, Leaf):
        return tree.label
    value = example[tree.name]
    if value is None:
        return tree.majority
    if isinstance(tree, Cut):
        return classify(tree.low if value <= tree.threshold else tree.high, example)
    if value not in tree.branches:
        return tree.majority
    return classify(tree.branches[value], example)


def measures(
    tree: Tree, examples: Sequence[Example], class_attr: Attribute, positive: str
) -> Mapping[str, float | None]:
    """Task 2. The accuracy, sensitivity, specificity and precision; None for a division by 0.

    Accuracy counts exact classes. The others set the class `positive` against all the rest.

    >>> found = measures(TREE, DAYS.examples, DAYS.class_attr, "yes")
    >>> found["accuracy"], found["sensitivity"], round(found["specificity"], 3), found["precision"]
    (0.625, 0.6, 0.667, 0.75)
    """
    pairs = [(example[class_attr.name], classify(tree, example)) for example in examples]
    return {
        "accuracy": share([given == actual for actual, given in pairs]),
        "sensitivity": share([given == positive for actual, given in pairs if actual == positive]),
        "specificity": share([given != positive for actual, given in pairs if actual != positive]),
        "precision": share([actual == positive for actual, given in pairs if given == positive]),
    }


def share(outcomes: Sequence[bool]) -> float | None:
    """The share of the outcomes that are true, if there are any."""
    return sum(outcomes) / len(outcomes) if outcomes else None


def best_cut(examples: Sequence[Example], name: str, class_attr: Attribute) -> float | None:
    """Task 3. A threshold of greatest gain for the number `name`, with rows on both sides.

    Rows whose value is missing are left out. With fewer than two different values, give None.

    >>> from grader.kit import get_test
    >>> days = get_test("degrees")
    >>> 48 <= best_cut(days.examples, "Temperature", days.class_attr) < 60
    True
    """
    known = [(row[name], row[class_attr.name]) for row in examples if row[name] is not None]
    values: list[float] = sorted({value for value, _ in known})

    def remainder(threshold: float) -> float:
        low = [label for value, label in known if value <= threshold]
        high = [label for value, label in known if value > threshold]
        return len(low) * entropy(low) + len(high) * entropy(high)

    # The least remainder is the greatest gain. The highest value would leave one side empty.
    return min(values[:-1], key=remainder, default=None)


def entropy(labels: Sequence[str]) -> float:
    """In bits."""
    shares = [count / len(labels) for count in Counter(labels).values()]
    return -sum(p * log2(p) for p in shares)


def prune(tree: Tree, examples: Sequence[Example], class_attr: Attribute) -> Tree:
    """Task 4. Reduced-error pruning, from the leaves up.

    A node becomes Leaf(majority) when, on the rows that reach it, that makes no more errors
    than its pruned subtree does.

    >>> pruned = prune(TREE, DAYS.examples, DAYS.class_attr)
    >>> pruned.branches["rain"], pruned.branches["sunny"] == TREE.branches["sunny"]
    (Leaf(label='yes'), True)
    """
    if isinstance(tree, Leaf):
        return tree
    leaf = Leaf(tree.majority)
    kept = prune_branches(tree, examples, class_attr)
    if errors(leaf, examples, class_attr) <= errors(kept, examples, class_attr):
        return leaf
    return kept


def prune_branches(node: Split | Cut, examples: Sequence[Example], class_attr: Attribute) -> Tree:
    """The same node, with each branch pruned on the rows that go down it."""
    known = [row for row in examples if row[node.name] is not None]
    if isinstance(node, Cut):
        low = prune(node.low, [r for r in known if r[node.name] <= node.threshold], class_attr)
        high = prune(node.high, [r for r in known if r[node.name] > node.threshold], class_attr)
        return node._replace(low=low, high=high)
    branches = {
        value: prune(child, [r for r in known if r[node.name] == value], class_attr)
        for value, child in node.branches.items()
    }
    return node._replace(branches=pmap(branches))


def errors(tree: Tree, examples: Sequence[Example], class_attr: Attribute) -> int:
    """How many of the examples get a wrong class."""
    return sum(classify(tree, example) != example[class_attr.name] for example in examples)


def stratified_folds(
    examples: Sequence[Example], k: int, class_attr: Attribute
) -> Sequence[Sequence[Example]]:
    """Task 5a. `k` folds that hold each row once. `k` is from 2 to the number of rows.

    Their sizes differ by at most 1, and so do their counts of each class.

    >>> sorted(len(fold) for fold in stratified_folds(DAYS.examples, 3, DAYS.class_attr))
    [2, 3, 3]
    """
    by_class = sorted(examples, key=lambda example: example[class_attr.name])
    return [by_class[start::k] for start in range(k)]  # dealt out like cards


def cross_validate(
    learn: Callable[[Sequence[Example]], Tree],
    examples: Sequence[Example],
    k: int,
    class_attr: Attribute,
) -> float:
    """Task 5b. The share of all rows that get their class from learn(the rows outside their fold).

    >>> round(cross_validate(lambda rows: TREE, DAYS.examples, 3, DAYS.class_attr), 3)
    0.625
    """
    folds = stratified_folds(examples, k, class_attr)

    def errors_on(held_out: int) -> int:
        training = [row for number, fold in enumerate(folds) if number != held_out for row in fold]
        return errors(learn(training), folds[held_out], class_attr)

    return 1 - sum(map(errors_on, range(k))) / len(examples)


def to_rules(tree: Tree) -> Sequence[tuple[Sequence[tuple[str, str, Any]], str]]:
    """Bonus. One (conditions, label) for each leaf. It is graded once you have written it.

    A condition is (name, "=", value), (name, "<=", threshold) or (name, ">", threshold).

    >>> rules = to_rules(TREE.branches["sunny"])
    >>> sorted((label, list(conditions)) for conditions, label in rules)
    [('no', [('humidity', '>', 75)]), ('yes', [('humidity', '<=', 75)])]
    """
    if isinstance(tree, Leaf):
        return [((), tree.label)]
    if isinstance(tree, Cut):
        branches = [("<=", tree.threshold, tree.low), (">", tree.threshold, tree.high)]
    else:
        branches = [("=", value, child) for value, child in tree.branches.items()]
    return [
        (((tree.name, operator, value), *conditions), label)
        for operator, value, child in branches
        for conditions, label in to_rules(child)
    ]


if __name__ == "__main__":
    print(TREE)  # try your functions here; grading skips this block
