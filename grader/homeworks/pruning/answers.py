"""The form of each answer on the wire. Anything else, or anything too large, raises Garbled.

The worker checks a result with these, to tell the student. The parent checks it again.
"""

from __future__ import annotations

from itertools import count
from typing import Any, NamedTuple

from grader.homeworks.pruning.outline import Condition, Outline, Way, cut, split
from grader.rules.tables import Value
from grader.sandbox.calls import Garbled

MEASURES = ("accuracy", "sensitivity", "specificity", "precision")
MAX_ROWS = 300  # of a table
MAX_LETTERS = 200  # of a name, a value or a class
MAX_ITEMS = 2 * MAX_ROWS  # of any list in an answer, and the nodes of a tree
MAX_LEVELS = 40

Positions = tuple[int, ...]  # of rows in the table; equal rows all have that of the first


class Rule(NamedTuple):
    """The conditions on the way to a leaf, and its class."""

    conditions: Way
    label: str


class Validation(NamedTuple):
    """What cross_validate returned, and each different set of rows that `learn` was given."""

    share: float
    trainings: tuple[Positions, ...]


def read_label(data: Any) -> str:
    """A class, or a name."""
    if not isinstance(data, str) or not 0 < len(data) <= MAX_LETTERS:
        raise Garbled
    return data


def read_number(data: Any) -> float:
    """A finite number."""
    if type(data) not in (int, float) or not abs(data) <= 1e300:
        raise Garbled
    number: float = data
    return number


def read_number_or_none(data: Any) -> float | None:
    """A threshold, or a measure."""
    return None if data is None else read_number(data)


def read_value(data: Any) -> Value:
    """What a row or a branch may hold."""
    if isinstance(data, str) and len(data) <= MAX_LETTERS:
        return data
    return read_number_or_none(data)


def read_list(data: Any, length: int | None = None) -> list[Any]:
    """A list, of this length if one is given."""
    if not isinstance(data, list) or len(data) > MAX_ITEMS or length not in (None, len(data)):
        raise Garbled
    return data


def read_measures(data: Any) -> tuple[float | None, ...]:
    """The four measures, in the order of MEASURES."""
    return tuple(map(read_number_or_none, read_list(data, len(MEASURES))))


def read_tree(data: Any) -> Outline:
    """A tree of the kit, as `values.encode` wrote it."""
    numbers = count(1)

    def read(node: Any, level: int) -> Outline:
        if next(numbers) > MAX_ITEMS or level > MAX_LEVELS or type(node) is not dict:
            raise Garbled
        match list(node.items()):
            case [("Leaf", [label])]:
                return Outline(read_label(label))
            case [("Cut", [name, threshold, low, high, majority])]:
                low, high = read(low, level + 1), read(high, level + 1)
                name, majority = read_label(name), read_label(majority)
                return cut(name, read_number(threshold), low, high, majority)
            case [("Split", [name, {"mapping": items}, majority])]:
                pairs = [read_list(item, 2) for item in read_list(items)]
                branches = {read_value(value): read(child, level + 1) for value, child in pairs}
                return split(read_label(name), branches, read_label(majority))
        raise Garbled

    return read(data, 1)


def read_parts(data: Any, rows: int) -> tuple[Positions, ...]:
    """Folds, or sets of training rows, of a table that has so many rows."""
    parts = tuple(tuple(read_list(part)) for part in read_list(data))
    if not all(type(at) is int and 0 <= at < rows for part in parts for at in part):
        raise Garbled
    return parts


def read_validation(data: Any, rows: int) -> Validation:
    """The outcome of cross_validate on a table that has so many rows."""
    share, trainings = read_list(data, 2)
    return Validation(read_number(share), read_parts(trainings, rows))


def read_rules(data: Any) -> tuple[Rule, ...]:
    """Pairs of conditions and a class."""
    pairs = [read_list(rule, 2) for rule in read_list(data)]
    return tuple(
        Rule(tuple(map(_read_condition, read_list(conditions))), read_label(label))
        for conditions, label in pairs
    )


def _read_condition(data: Any) -> Condition:
    name, operator, value = read_list(data, 3)
    return Condition(read_label(name), read_label(operator), read_value(value))
