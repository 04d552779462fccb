"""ID3 in functional style. ASSIGNMENT.md has the rules and the points.

Grade it:  python run.py grader decision_tree_create.py
"""

from __future__ import annotations

from math import log2
from typing import Any, NamedTuple

from grader.kit import Attribute, Example, Value, perform_test  # isort: skip

from pyrsistent import PMap, PVector, pmap, pvector
from toolz import countby

I_DID_THE_BONUS = True

# Task 1: the tree. Its representation is yours to choose; a pmap or a PClass per node works well.


class Leaf(NamedTuple):
    """A node that gives a class."""

    label: str
    reason: str | None = None  # why it is special, if it is


class Split(NamedTuple):
    """A node that tests an attribute."""

    name: str
    branches: PMap[Any, Any]  # from each declared value to a Leaf or a Split


def is_leaf(node: Any) -> bool:
    """Task 1a. Whether a node is a leaf. A special leaf is a leaf too.

    >>> is_leaf(TREE_1), is_leaf(child(TREE_1, "round"))
    (False, True)
    """
    return isinstance(node, Leaf)


def leaf_class(node: Any) -> str:
    """Task 1b. The class that a leaf gives. Called on leaves only.

    >>> leaf_class(child(TREE_1, "round"))
    'yes'
    """
    return str(node.label)


def attribute(node: Any) -> str:
    """Task 1c. The name of the attribute that a node tests. Called on inner nodes only.

    >>> attribute(TREE_1)
    'shape'
    """
    return str(node.name)


def child(node: Any, value: Value) -> Any:
    """Task 1d. The node down the branch for a declared value. Called on inner nodes only.

    >>> leaf_class(child(TREE_1, "square"))
    'no'
    """
    return node.branches[value]


def is_node(thing: Any) -> bool:
    """Task 1e, optional. True for every node of your trees, and false for None.

    >>> is_node(TREE_1), is_node(None)
    (True, False)
    """
    return isinstance(thing, Leaf | Split)


# Task 1f. Build this tree by hand: it tests "shape"; "round" gives "yes", "square" gives "no".
TREE_1: Any = Split("shape", pmap({"round": Leaf("yes"), "square": Leaf("no")}))


def compute_entropy(examples: PVector[Example], class_attr: Attribute) -> float:
    """Task 2. The Shannon entropy of the class, in bits. There is at least one example.

    >>> from grader.kit import get_test
    >>> weather = get_test("weather")
    >>> round(compute_entropy(weather.examples, weather.class_attr), 3)
    0.94
    """
    shares = [size / len(examples) for size in class_sizes(examples, class_attr).values()]
    return sum(-share * log2(share) for share in shares)


def compute_gain(examples: PVector[Example], attr: Attribute, class_attr: Attribute) -> float:
    """Task 3. The entropy, less the size-weighted entropy of the parts that `attr` makes.

    >>> from grader.kit import get_test
    >>> examples, (outlook, *_), play, _ = get_test("weather")
    >>> round(compute_gain(examples, outlook, play), 3)
    0.247
    """
    parts = [having(examples, attr, value) for value in attr.values]
    remainder = sum(len(part) * compute_entropy(part, class_attr) for part in parts if part)
    return compute_entropy(examples, class_attr) - remainder / len(examples)


def create_tree(
    examples: PVector[Example], attributes: PVector[Attribute], class_attr: Attribute
) -> Any:
    """Task 4. The ID3 tree: a leaf if the rows share a class, else a split of greatest gain.

    Split even when that gain is zero, with a branch for each declared value.

    >>> from grader.kit import get_tree
    >>> attribute(get_tree("weather", create_tree))
    'Outlook'
    """
    if len(class_sizes(examples, class_attr)) == 1:
        return Leaf(commonest(examples, class_attr))
    if not attributes:
        return Leaf(commonest(examples, class_attr), "majority")
    best = max(attributes, key=lambda attr: compute_gain(examples, attr, class_attr))

    def branch(value: Value) -> Any:
        part = having(examples, best, value)
        if not part:
            return Leaf(commonest(examples, class_attr), "default")
        return create_tree(part, attributes.remove(best), class_attr)

    return Split(best.name, pmap({value: branch(value) for value in best.values}))


def having(examples: PVector[Example], attr: Attribute, value: Value) -> PVector[Example]:
    """The rows in which the attribute has this value."""
    return pvector([example for example in examples if example[attr.name] == value])


def class_sizes(examples: PVector[Example], class_attr: Attribute) -> dict[str, int]:
    """How many of the rows each class has."""
    return dict(countby(class_attr.name, examples))


def commonest(examples: PVector[Example], class_attr: Attribute) -> str:
    """The class with the most rows. In a tie, any of them will do."""
    sizes = class_sizes(examples, class_attr)
    return max(sizes, key=lambda label: sizes[label])


# Bonus: special leaves. When create_tree makes them, set I_DID_THE_BONUS at the top to True.


def is_special(node: Any) -> bool:
    """Bonus a. Whether a node, leaf or not, is a special leaf. Without the bonus, none is.

    >>> is_special(TREE_1)
    False
    """
    return is_leaf(node) and node.reason is not None


def special_type(node: Any) -> str:
    """Bonus b. "default" where no row arrives, "majority" where no attribute is left.

    >>> from grader.kit import get_tree
    >>> special_type(child(child(get_tree("bonus", create_tree), "star"), 1))
    'default'
    """
    return str(node.reason)


functions = globals()  # where the debugging functions find your accessors

if __name__ == "__main__":
    perform_test(functions, "food-small", create_tree)
