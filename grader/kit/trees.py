"""Trees that are given to a student's functions, and a learner that makes one."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from grader.rules.given_trees import Cut, Leaf, Split, Tree
from grader.rules.tables import Attribute, Value

__all__ = ["Cut", "Leaf", "Split", "Tree", "commonest_classes", "make_learner"]


def make_learner(name: str, class_attr: Attribute) -> Callable[[Iterable[Any]], Tree]:
    """A simple `learn`. Its tree tests `name` and gives each value its commonest class.

    >>> learn = make_learner("size", Attribute("big", ["no", "yes"]))
    >>> learn([{"size": 1, "big": "no"}])
    Split(name='size', branches=pmap({1: Leaf(label='no')}), majority='no')
    """
    from pyrsistent import pmap  # slow to load, and the judging process never needs it

    def learn(examples: Iterable[Any]) -> Tree:
        pairs = [(example[name], example[class_attr.name]) for example in examples]
        if not pairs:
            raise ValueError("learn was given no rows")
        labels, majority = commonest_classes(pairs)
        branches = pmap({value: Leaf(label) for value, label in labels.items()})
        return Split(name, branches, majority) if branches else Leaf(majority)

    return learn


def commonest_classes(pairs: Iterable[tuple[Value, Any]]) -> tuple[dict[Value, str], str]:
    """From pairs of a value and a class: each value's commonest class, and that of them all.

    A tie goes to the class that sorts first, so the order of the pairs does not matter.
    """
    ordered = sorted(pairs, key=lambda pair: pair[1])
    labels: dict[Value, str] = {}
    for (value, label), _ in Counter(ordered).most_common():
        if value is not None:
            labels.setdefault(value, label)
    [(majority, _)] = Counter(label for _, label in ordered).most_common(1)
    return labels, majority
