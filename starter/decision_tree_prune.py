"""From a tree to a trusted classifier. ASSIGNMENT.md has the rules and the points.

Grade it:  python run.py grader decision_tree_prune.py
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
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
    raise NotImplementedError


def measures(
    tree: Tree, examples: Sequence[Example], class_attr: Attribute, positive: str
) -> Mapping[str, float | None]:
    """Task 2. The accuracy, sensitivity, specificity and precision; None for a division by 0.

    Accuracy counts exact classes. The others set the class `positive` against all the rest.

    >>> found = measures(TREE, DAYS.examples, DAYS.class_attr, "yes")
    >>> found["accuracy"], found["sensitivity"], round(found["specificity"], 3), found["precision"]
    (0.625, 0.6, 0.667, 0.75)
    """
    raise NotImplementedError


def best_cut(examples: Sequence[Example], name: str, class_attr: Attribute) -> float | None:
    """Task 3. A threshold of greatest gain for the number `name`, with rows on both sides.

    Rows whose value is missing are left out. With fewer than two different values, give None.

    >>> from grader.kit import get_test
    >>> days = get_test("degrees")
    >>> 48 <= best_cut(days.examples, "Temperature", days.class_attr) < 60
    True
    """
    raise NotImplementedError


def prune(tree: Tree, examples: Sequence[Example], class_attr: Attribute) -> Tree:
    """Task 4. Reduced-error pruning, from the leaves up.

    A node becomes Leaf(majority) when, on the rows that reach it, that makes no more errors
    than its pruned subtree does.

    >>> pruned = prune(TREE, DAYS.examples, DAYS.class_attr)
    >>> pruned.branches["rain"], pruned.branches["sunny"] == TREE.branches["sunny"]
    (Leaf(label='yes'), True)
    """
    raise NotImplementedError


def stratified_folds(
    examples: Sequence[Example], k: int, class_attr: Attribute
) -> Sequence[Sequence[Example]]:
    """Task 5a. `k` folds that hold each row once. `k` is from 2 to the number of rows.

    Their sizes differ by at most 1, and so do their counts of each class.

    >>> sorted(len(fold) for fold in stratified_folds(DAYS.examples, 3, DAYS.class_attr))
    [2, 3, 3]
    """
    raise NotImplementedError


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
    raise NotImplementedError


def to_rules(tree: Tree) -> Sequence[tuple[Sequence[tuple[str, str, Any]], str]]:
    """Bonus. One (conditions, label) for each leaf. It is graded once you have written it.

    A condition is (name, "=", value), (name, "<=", threshold) or (name, ">", threshold).

    >>> rules = to_rules(TREE.branches["sunny"])
    >>> sorted((label, list(conditions)) for conditions, label in rules)
    [('no', [('humidity', '>', 75)]), ('yes', [('humidity', '<=', 75)])]
    """
    raise NotImplementedError


if __name__ == "__main__":
    print(TREE)  # try your functions here; grading skips this block
