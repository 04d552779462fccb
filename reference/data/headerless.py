"""Telling a table that has no header from one that has."""

from __future__ import annotations

import re
from math import isfinite
from typing import Literal

import numpy as np

from reference.data.numbers import ABSENT, number
from reference.data.raw import MISSING, Column, Numbers, RawTable
from reference.data.roles import is_class_name

# What a column's top cell is like, beside the cells below it.
Likeness = Literal["same value", "same kind", "word over numbers", "new word", "no telling"]

SAMPLE = 200  # different values of each column
FEWEST_ROWS = 5  # in fewer, values differ by chance


def seems_headerless(table: RawTable) -> bool:
    """Whether what was taken for the header is more like one of the rows."""
    found = []
    for name, column in zip(table.names, table.columns, strict=True):
        likeness = _likeness(table, name, column)
        if likeness == "word over numbers":
            return False
        found.append(likeness)
    if not found or is_class_name(table.names[-1]):
        return False
    if found[-1] != "same value" and _count_evenly(table):
        return False
    return found.count("same value") + found.count("same kind") > found.count("new word")


def _likeness(table: RawTable, name: str, column: Column) -> Likeness:
    if name == "?":
        return "same value"
    if not name or name.casefold() in ABSENT:
        return "no telling"
    is_number = isfinite(number(name, table.decimal))
    if isinstance(column, Numbers):
        return "same kind" if is_number else "word over numbers"
    values = [value for value in column.values[:SAMPLE] if value not in MISSING]
    if name in map(str, values):
        return "same value"
    if values and all(isfinite(number(value, table.decimal)) for value in values):
        return "same kind" if is_number else "word over numbers"
    if {_without_digits(value) for value in values} == {_without_digits(name)}:  # D1 over D2
        return "same kind"
    # Where the values below do not recur, a new one is no surprise.
    return "no telling" if len(column.values) == table.rows >= FEWEST_ROWS else "new word"


def _without_digits(value: object) -> str:
    return re.sub(r"\d+", "0", str(value))


def _count_evenly(table: RawTable) -> bool:
    """Names such as 0, 1, 2 or 2010, 2015, 2020."""
    numbers = np.array([number(name, table.decimal) for name in table.names])
    steps = np.diff(numbers[np.isfinite(numbers)])
    if len(steps) == 1:
        return bool(steps[0] == 1)
    return len(steps) > 1 and bool(steps[0] > 0 and (steps == steps[0]).all())
