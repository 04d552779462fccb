"""ID3 by Gini impurity, in functional style. ASSIGNMENT.md has the rules and the points.

Grade it:  python run.py grader decision_tree_create.py
"""

from __future__ import annotations

from typing import Any

from grader.kit import Attribute, Example, Value, perform_test  # isort: skip

from pyrsistent import PMap, PVector, pmap, pvector

I_DID_THE_BONUS = False

# Task 1: the tree. Its representation is yours to choose; a pmap or a PClass per node works well.


def is_leaf(node: Any) -> bool:
    """Task 1a. Whether a node is a leaf. A special leaf is a leaf too.

    >>> is_leaf(TREE_1), is_leaf(child(TREE_1, "round"))
    (False, True)
    """
    raise NotImplementedError


def leaf_class(node: Any) -> str:
    """Task 1b. The class that a leaf gives. Called on leaves only.

    >>> leaf_class(child(TREE_1, "round"))
    'yes'
    """
    raise NotImplementedError


def attribute(node: Any) -> str:
    """Task 1c. The name of the attribute that a node tests. Called on inner nodes only.

    >>> attribute(TREE_1)
    'shape'
    """
    raise NotImplementedError


def child(node: Any, value: Value) -> Any:
    """Task 1d. The node down the branch for a declared value. Called on inner nodes only.

    >>> leaf_class(child(TREE_1, "square"))
    'no'
    """
    raise NotImplementedError


def is_node(thing: Any) -> bool:
    """Task 1e, optional. True for every node of your trees, and false for None.

    >>> is_node(TREE_1), is_node(None)
    (True, False)
    """
    raise NotImplementedError


# Task 1f. Build this tree by hand: it tests "shape"; "round" gives "yes", "square" gives "no".
TREE_1: Any = NotImplemented


def compute_gini(examples: PVector[Example], class_attr: Attribute) -> float:
    """Task 2. The Gini impurity of the class: 1 less the sum of the classes' squared shares.

    There is at least one example.

    >>> from grader.kit import get_test
    >>> weather = get_test("weather")
    >>> round(compute_gini(weather.examples, weather.class_attr), 3)
    0.459
    """
    raise NotImplementedError


def compute_gain(examples: PVector[Example], attr: Attribute, class_attr: Attribute) -> float:
    """Task 3. The Gini impurity, less the size-weighted impurity of the parts that `attr` makes.

    >>> from grader.kit import get_test
    >>> examples, (outlook, *_), play, _ = get_test("weather")
    >>> round(compute_gain(examples, outlook, play), 3)
    0.116
    """
    raise NotImplementedError


def create_tree(
    examples: PVector[Example], attributes: PVector[Attribute], class_attr: Attribute
) -> Any:
    """Task 4. The ID3 tree: a leaf if the rows share a class, else a split of greatest Gini gain.

    Split even when that gain is zero, with a branch for each declared value.

    >>> from grader.kit import get_tree
    >>> attribute(get_tree("weather", create_tree))
    'Outlook'
    """
    raise NotImplementedError


# Bonus: special leaves. When create_tree makes them, set I_DID_THE_BONUS at the top to True.


def is_special(node: Any) -> bool:
    """Bonus a. Whether a node, leaf or not, is a special leaf. Without the bonus, none is.

    >>> is_special(TREE_1)
    False
    """
    return False


def special_type(node: Any) -> str:
    """Bonus b. "default" where no row arrives, "majority" where no attribute is left.

    >>> from grader.kit import get_tree
    >>> special_type(child(child(get_tree("bonus", create_tree), "star"), 1))
    'default'
    """
    raise NotImplementedError


functions = globals()  # where the debugging functions find your accessors

if __name__ == "__main__":
    perform_test(functions, "food-small", create_tree)
