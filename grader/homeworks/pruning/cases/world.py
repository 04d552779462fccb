"""Making trees and rows over four attributes: words, whole numbers from 0, and two numbers."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Literal

from grader.homeworks.pruning.checkers.routes import meets, routes
from grader.homeworks.pruning.outline import Outline, Way, cut, split
from grader.rules.tables import Attribute, Row, Table, Value

Kinds = Literal["splits", "cuts", "both"]  # of inner nodes

# For each column, the names that the seed chooses from. They sort in the order of the columns.
NAMES = (
    ("colour", "crest", "dye", "fabric", "coat"),
    ("floors", "gears", "knots", "legs", "holes"),
    ("offset", "mark", "pitch", "rise", "lift"),
    ("slope", "swing", "tilt", "trend", "shift"),
    ("type", "verdict", "variety", "zone", "work"),
)
WORDS = ("amber", "blue", "brown", "green", "grey", "olive", "pink", "red", "teal", "white")
CLASSES = ("ash", "birch", "cedar", "elm", "fir", "maple", "oak", "pine", "willow", "yew")
NUMBERS = (-3, -1.5, -0.25, 0, 0.5, 2, 9.75, 10, 100)
JUST_ABOVE = 2**-10


class World:
    """The columns and the random choices of one family."""

    def __init__(self, family: str, seed: int, classes: int = 3) -> None:
        naming = Random(seed)
        word, whole, first, second, class_name = (naming.choice(names) for names in NAMES)
        self.family = family
        self.random = Random(family)  # no seed changes its choices
        self.attributes = (
            Attribute(word, tuple(sorted(naming.sample(WORDS, 3)))),
            Attribute(whole, (0, 1, 2)),
            Attribute(first, ()),
            Attribute(second, ()),
        )
        self.labels = tuple(sorted(naming.sample(CLASSES, classes)))
        self.class_attr = Attribute(class_name, self.labels)
        self.names = [attribute.name for attribute in self.attributes]

    def table(self, rows: Sequence[Row], columns: Sequence[int] = range(4)) -> Table:
        """These rows, which have a value for each of these attributes."""
        attributes = tuple(self.attributes[column] for column in columns)
        return Table(attributes, self.class_attr, tuple(rows), name=self.family)

    def tree(self, levels: int, kinds: Kinds = "both", gaps: bool = False) -> Outline:
        """A tree of at most so many levels. With `gaps`, one value of each Split has no branch."""
        columns = {"splits": (0, 1), "cuts": (2, 3), "both": (0, 1, 2, 3)}[kinds]
        left = {column: self.attributes[column].values or NUMBERS for column in columns}
        return self._grow(levels, left, gaps, self.random.choice(self.labels))

    def _grow(
        self, levels: int, left: dict[int, Sequence[Value]], gaps: bool, label: str
    ) -> Outline:
        """`left` has the values and thresholds that the way here has not ruled out."""
        open_columns = [column for column, values in left.items() if values]
        if levels <= 1 or not open_columns:
            return Outline(label)
        column = self.random.choice(open_columns)
        name, values = self.names[column], list(left[column])
        # One branch goes to the full depth. The others end sooner, which keeps trees small.
        depths = self.random.sample([levels - 1, self.random.randrange(min(levels, 3)), 1], 3)
        labels = self.random.sample(self.labels * 2, 3)
        if self.attributes[column].values:
            if gaps:
                values.remove(self.random.choice(values))
                depths.remove(1)
            children = {
                value: self._grow(depth, {**left, column: ()}, gaps, below)
                for value, depth, below in zip(values, depths, labels, strict=False)
            }
            return split(name, children, label)
        depths.remove(1)
        at = self.random.randrange(len(values))
        low = self._grow(depths[0], {**left, column: values[:at]}, gaps, labels[0])
        high = self._grow(depths[1], {**left, column: values[at + 1 :]}, gaps, labels[1])
        return cut(name, NUMBERS[NUMBERS.index(values[at])], low, high, label)

    def row(self, way: Way = (), missing: float = 0, narrowly: bool = True) -> Row:
        """A row that goes this way, perhaps only `narrowly`. Each value is missing by a chance."""
        values = {name: self.random.choice(own or NUMBERS) for name, own in self.attributes}
        for condition in way:
            name, operator, value = condition
            if narrowly or not meets(values[name], condition):
                values[name] = value + JUST_ABOVE if operator == ">" else value
        cells = [None if self.random.random() < missing else value for value in values.values()]
        return (*cells, self.random.choice(self.labels))

    def mostly_fitting(self, tree: Outline, rows: Sequence[Row], noise: float) -> Table:
        """The rows with the classes that the tree gives them, except by this chance."""
        fitted = []
        for row, route in zip(rows, routes(tree, self.table(rows)), strict=True):
            is_noise = self.random.random() < noise
            fitted.append(row if is_noise else (*row[:-1], route[-1].node.label))
        return self.table(fitted)
