"""Finding a fair table: draw rows that follow a rough rule, then change them one at a time."""

from __future__ import annotations

from itertools import product
from random import Random
from typing import Any, NamedTuple, cast

from grader.common.errors import Refusal
from grader.rules.tables import Attribute, Table
from reference.exercises.fairness import Row, review
from reference.exercises.topics import topics
from reference.options import HOMEWORK_CRITERIA, CriterionName, whole_number, wrong

MAX_ROWS, MAX_ATTRIBUTES = 40, 6
FRESH_STARTS, CHANGES = 150, 200
EXCEPTIONS = 0.1  # the share of changed rows that go against the rule


class Shape(NamedTuple):
    """What all the exercises of one set have in common."""

    rows: int
    attributes: int
    height: int  # in levels, as the grader counts it
    criterion: CriterionName


class Exercise(NamedTuple):
    """A fair table, and a case to classify with its tree."""

    story: str
    table: Table
    case: dict[str, str]


def checked_shape(rows: Any, attributes: Any, height: Any, criterion: Any) -> Shape:
    """The shape, or a refusal that says which number cannot be."""
    rows, height = whole_number("rows", rows, 4), whole_number("height", height, 2)
    if rows > MAX_ROWS:
        raise wrong("rows", rows, f"at most {MAX_ROWS}, to be solved on paper")
    tallest = min(MAX_ATTRIBUTES + 1, rows - 1)
    if height > tallest:
        raise wrong("height", height, f"at most {tallest} for a table of {rows} rows")
    if attributes is None:
        attributes = max(_usual_attributes(rows), height - 1)
    attributes = whole_number("attributes", attributes, max(2, height - 1))
    if attributes > MAX_ATTRIBUTES:
        raise wrong("attributes", attributes, f"at most {MAX_ATTRIBUTES}")
    if not isinstance(criterion, str) or criterion not in HOMEWORK_CRITERIA:
        raise wrong("criterion", criterion, f"one of {', '.join(HOMEWORK_CRITERIA)}")
    return Shape(rows, attributes, height, cast(CriterionName, criterion))


def _usual_attributes(rows: int) -> int:
    """Enough for the rows to differ."""
    if rows < 10:
        return 3
    return 4 if rows <= 24 else 5


def find_exercise(shape: Shape, random: Random) -> Exercise:
    """The same exercise whenever `random` starts the same."""
    for _ in range(FRESH_STARTS):
        draft = _Draft(shape, random)
        if draft.make_fair():
            return draft.exercise()
    raise Refusal(
        f"No table of {shape.rows} rows and {shape.attributes} attributes was found whose only "
        f"tree has height {shape.height} and no near ties. Try more --rows, or a lower --height."
    )


class _Draft:
    """A table whose class follows a weighted vote of the attributes, so that it makes sense."""

    def __init__(self, shape: Shape, random: Random) -> None:
        self.shape, self.random = shape, random
        self.topic = random.choice(topics())
        self.names = random.sample(list(self.topic.attributes), shape.attributes)
        self.widths = [len(self.topic.attributes[name]) for name in self.names]
        self.cases = list(product(*map(range, self.widths)))
        # A low tree has room for only a few of the attributes.
        voters = random.sample(range(shape.attributes), min(shape.attributes, shape.height - 1))
        self.weights = {column: random.uniform(1, 2) for column in voters}
        self.threshold = random.uniform(0.35, 0.65) * sum(self.weights.values())
        self.rows: list[Row] = []
        for _ in range(shape.rows):
            self.rows.append(self._new_row(self.rows, exceptions=0))

    def _unused_cases(self, rows: list[Row]) -> list[Row]:
        used = {row[:-1] for row in rows}
        return [case for case in self.cases if case not in used]

    def _new_row(self, others: list[Row], exceptions: float) -> Row:
        """Rows repeat only when every combination of values has been used."""
        case = self.random.choice(self._unused_cases(others) or self.cases)
        vote = sum(weight * case[at] / (self.widths[at] - 1) for at, weight in self.weights.items())
        label = int(vote > self.threshold)
        if self.random.random() < exceptions:
            label = 1 - label
        return (*case, label)

    def _distance(self, rows: list[Row]) -> int:
        """From a fair table of the right height, in which neither class is rare."""
        height, faults = review(rows, self.widths, self.shape.criterion)
        of_second_class = sum(row[-1] for row in rows)
        rarer = min(of_second_class, len(rows) - of_second_class)
        return faults + 2 * abs(height - self.shape.height) + max(0, len(rows) // 4 - rarer)

    def make_fair(self) -> bool:
        """Replace one row after another, and keep each change that does no harm."""
        distance = self._distance(self.rows)
        for _ in range(CHANGES):
            if distance == 0:
                break
            rows = self.rows.copy()
            del rows[self.random.randrange(len(rows))]
            rows.append(self._new_row(rows, EXCEPTIONS))
            new_distance = self._distance(rows)
            if new_distance <= distance:
                self.rows, distance = rows, new_distance
        return distance == 0

    def exercise(self) -> Exercise:
        """The draft with its names."""
        topic = self.topic
        attributes = tuple(Attribute(name, tuple(topic.attributes[name])) for name in self.names)
        target = Attribute(topic.target, tuple(topic.classes))
        rows = tuple(
            tuple(column.values[at] for column, at in zip((*attributes, target), row, strict=True))
            for row in self.random.sample(self.rows, len(self.rows))
        )
        case = self.random.choice(self._unused_cases(self.rows) or self.cases)
        values = {
            name: topic.attributes[name][at] for name, at in zip(self.names, case, strict=True)
        }
        return Exercise(topic.story, Table(attributes, target, rows), values)
