"""Inside the worker: the right quantities that the search for a faulty line puts into variants.

They are used only after the marks are final. Impurities and scores still come from the parent.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping
from functools import cache
from typing import Any

from pyrsistent import pvector
from toolz import groupby, valmap

from grader.kit import make_test
from grader.rules.tables import Attribute
from grader.sandbox.stand_ins import Ask


def count_classes(examples: Any, class_attr: Attribute) -> Hashable:
    """All that the impurity depends on."""
    return tuple(sorted(Counter([example[class_attr.name] for example in examples]).values()))


def count_parts(examples: Any, attr: Attribute, class_attr: Attribute) -> Hashable:
    """All that the score depends on: how many rows of each class have each value."""
    pairs = Counter([(example[attr.name], example[class_attr.name]) for example in examples])
    values = dict.fromkeys(value for value, _ in pairs)
    classes = dict.fromkeys(label for _, label in pairs)
    return tuple(tuple(pairs[value, label] for label in classes) for value in values)


class RightValues:
    """`classes` may be rows, their classes, or counts by class. An `attr` may be just a name."""

    def __init__(self, ask: Ask) -> None:
        self.ask = cache(ask)
        self.class_attr = Attribute("", ())

    def labels(self, classes: Any) -> list[str]:
        """The class of each row."""
        if isinstance(classes, Mapping):
            return list(Counter(dict(classes)).elements())
        return [one if isinstance(one, str) else one[self.class_attr.name] for one in classes]

    def counts(self, classes: Any) -> Counter[str]:
        """How many rows each class has."""
        return Counter(self.labels(classes))

    def shares(self, classes: Any) -> list[float]:
        """The share of each class that occurs."""
        counts = self.counts(classes)
        return [count / counts.total() for count in counts.values()]

    def commonest(self, classes: Any) -> str:
        """A class with the most rows."""
        return self.counts(classes).most_common(1)[0][0]

    def impurity(self, classes: Any) -> Any:
        """Of the class."""
        return self.ask("impurity", tuple(sorted(self.counts(classes).values())))

    def split_entropy(self, rows: Any, attr: Any) -> Any:
        """The entropy of an attribute's own values, where impurity is entropy."""
        return self.ask("impurity", count_classes(rows, _column(attr)))

    def decrease(self, rows: Any, attr: Any) -> Any:
        """The impurity that one attribute removes."""
        return self.ask("decrease", count_parts(rows, _column(attr), self.class_attr))

    def score(self, rows: Any, attr: Any) -> Any:
        """Of one attribute."""
        return self.ask("score", count_parts(rows, _column(attr), self.class_attr))

    def scores(self, rows: Any, attributes: Any) -> dict[Any, Any]:
        """Of each attribute."""
        return {attr: self.score(rows, attr) for attr in attributes}

    def best(self, rows: Any, attributes: Any) -> Any:
        """An attribute of greatest score."""
        return Counter(self.scores(rows, attributes)).most_common(1)[0][0]

    def groups(self, rows: Any, attr: Any) -> Any:
        """The rows that have each value that occurs."""
        return valmap(pvector, groupby(_name(attr), rows))

    def part(self, rows: Any, attr: Any, value: Any) -> Any:
        """The rows that have one value."""
        return self.groups(rows, attr).get(value, pvector())

    def parts(self, rows: Any, attr: Attribute) -> list[Any]:
        """The rows that have each declared value."""
        return [self.part(rows, attr, value) for value in attr.values]

    def shapes(self) -> tuple[Any, ...]:
        """The builder's arguments for the table whose tree is TREE_1."""
        columns = {"shape": ["round", "square"], "class": ["yes", "no"]}
        test = make_test(columns, [["round", "yes"], ["square", "no"]])
        self.class_attr = test.class_attr
        return test.examples, test.attributes, test.class_attr

    def others(self, attributes: Any, attr: Any) -> Any:
        """All the attributes but one."""
        return pvector([one for one in attributes if _name(one) != _name(attr)])


def _column(attr: Any) -> Attribute:
    return Attribute(_name(attr), ())


def _name(attr: Any) -> Any:
    return attr.name if isinstance(attr, Attribute) else attr
