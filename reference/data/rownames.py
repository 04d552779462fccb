"""Columns that only number or name the rows. Such a column fits every row and predicts nothing.

In a tiny table a real attribute may differ on every row too. So the fewer the rows, the more the
column's name has to say before it is left out.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np

from reference.arrays import Floats
from reference.data.dataset import Value
from reference.data.numbers import have_one_unit, number
from reference.data.raw import MISSING, Column, Numbers, RawTable

Certainty = Literal["no", "perhaps", "yes"]

# `ID`, `Patient ID`, `patient_id` and `PassengerId`, but not `acid` or `paid`
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid|identifier)($|[\W_]))|[a-z]I[dD]$")
# These are compared by their letters alone, so `#` and `No.` are among them.
COUNTER_NAMES = frozenset(
    {
        *("", "no", "nr", "num", "number", "sno", "slno", "srno", "nrcrt", "serial", "index"),
        *("idx", "row", "rowno", "rownumber", "rownames", "unnamed", "rid", "tid", "record"),
        *("example", "instance", "case", "sample", "obs", "observation", "item", "day"),
        *("patient", "person", "student", "customer"),
    }
)
LABEL_NAMES = frozenset({"name", "names", "fullname", "rownames", "example", "instance"})
QUANTITY_NAMES = frozenset({"year", "month", "week", "hour", "hours", "time", "age", "x"})

NEARLY_ALL = 0.9  # real lists repeat a few ids and names
FEWEST_ROWS = 3
# With a name that says nothing, it takes this many rows:
ROWS_FOR_NUMBERED_LABELS = 5  # more than the quarters, Q1 to Q4
ROWS_FOR_LABELS = 8  # more than the days of the week
ROWS_FOR_COUNTER = 13  # more than the months
ROWS_FOR_UNTIDY = 30  # for a counter with gaps or out of order, and labels with repeats


def names_the_rows(table: RawTable, at: int) -> Certainty:
    """Whether the column is the rows' number, id or name."""
    name, column = table.names[at], table.columns[at]
    if table.rows < FEWEST_ROWS or _letters(name) in QUANTITY_NAMES:
        return "no"
    if isinstance(column, Numbers):
        return _numbers_the_rows(name, column.numbers)
    if column.declared or len(column.values) < NEARLY_ALL * table.rows:
        return "no"
    if _starts_with_fraction(table, column):
        return "no"
    values = [column.values[code] for code in np.unique(column.codes).tolist()]
    values = [value for value in values if value not in MISSING]
    if len(values) < NEARLY_ALL * table.rows:
        return "no"
    if ID_NAME.search(name):
        return "yes"
    numbers = np.array([number(value, table.decimal) for value in column.values])[column.codes]
    if 2 * np.isnan(numbers).sum() < table.rows:
        return _numbers_the_rows(name, numbers)
    return _labels_the_rows(name, values, table.rows)


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name)).casefold()


def _starts_with_fraction(table: RawTable, column: Column) -> bool:
    """A quick way to pass over most measurements."""
    assert not isinstance(column, Numbers)
    return any(number(value, table.decimal) % 1 > 0 for value in column.values[:20])


def _numbers_the_rows(name: str, numbers: Floats) -> Certainty:
    rows = len(numbers)
    if (numbers[:100] % 1 > 0).any():
        return "no"
    numbers = numbers[np.isfinite(numbers)]
    if len(numbers) < NEARLY_ALL * rows or (numbers % 1).any():
        return "no"
    span = numbers.max() - numbers.min() + 1
    if span < NEARLY_ALL * rows:
        return "no"
    different = len(np.unique(numbers))
    if different >= NEARLY_ALL * rows and ID_NAME.search(name):
        return "yes"
    if different < len(numbers) or span > 1.5 * rows:
        return "no"
    counts_up = span == rows and bool((np.diff(numbers) == 1).all())
    if _letters(name) in COUNTER_NAMES or rows >= ROWS_FOR_UNTIDY:
        return "yes"
    if counts_up and numbers[0] in (0, 1) and rows >= ROWS_FOR_COUNTER:
        return "yes"
    return "perhaps" if counts_up and rows >= ROWS_FOR_NUMBERED_LABELS else "no"


def _labels_the_rows(name: str, values: Sequence[Value], rows: int) -> Certainty:
    if have_one_unit(values):
        return "no"
    if _letters(name) in LABEL_NAMES or rows >= ROWS_FOR_UNTIDY:
        return "yes"
    if len(values) < rows:
        return "perhaps"
    is_numbered = len({re.sub(r"\d+$", "", str(value)) for value in values}) == 1  # D1, D2, D3
    if is_numbered and (rows >= ROWS_FOR_NUMBERED_LABELS or _letters(name) in COUNTER_NAMES):
        return "yes"
    if rows >= ROWS_FOR_LABELS:
        return "yes"
    return "perhaps" if rows >= ROWS_FOR_NUMBERED_LABELS else "no"
