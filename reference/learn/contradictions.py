"""Rows that agree on every attribute and differ in class."""

from __future__ import annotations

import numpy as np

from grader.common.errors import Refusal
from grader.common.text import plural
from reference.arrays import Ints, pair, unpair
from reference.data.dataset import Dataset

SHOWN = 20  # sets of rows, and rows of each set


def refuse_contradictions(data: Dataset) -> None:
    """Refuse data that has such rows, and list their lines."""
    set_of_row = _sets_of_equal_rows(data)
    sets, _ = unpair(np.unique(pair(set_of_row, data.y)))
    has_several_classes = np.bincount(sets) > 1
    clashing = list(dict.fromkeys(set_of_row[has_several_classes[set_of_row]].tolist()))
    if not clashing:
        return
    lines = _describe(data, [np.flatnonzero(set_of_row == each) for each in clashing[:SHOWN]])
    if len(clashing) > SHOWN:
        lines.append(f"and {len(clashing) - SHOWN} more")
    listed = "".join(f"  {line}\n" for line in lines)
    raise Refusal(
        f"{data.name} has {plural(len(clashing), 'set')} of rows with equal attributes and "
        f"different classes:\n{listed}Correct them, or use --contradictions majority."
    )


def _sets_of_equal_rows(data: Dataset) -> Ints:
    set_of_row = np.zeros(len(data), int)
    for codes in data.codes:
        set_of_row = np.unique(pair(set_of_row, codes), return_inverse=True)[1]
    return set_of_row


def _describe(data: Dataset, sets: list[Ints]) -> list[str]:
    """A line for each set: its first rows, and one row of each of its classes."""
    shown = []
    for rows in sets:
        of_each_class = rows[np.unique(data.y[rows], return_index=True)[1]]
        shown.append(np.union1d(rows[:SHOWN], of_each_class[:SHOWN]).tolist())
    all_shown = [row for rows in shown for row in rows]
    where = dict(zip(all_shown, data.locate(all_shown), strict=True))  # the file is read once
    lines = []
    for rows, some in zip(sets, shown, strict=True):
        line = ", ".join(f"{where[row]} ({data.target.values[data.y[row]]!r})" for row in some)
        if len(rows) > len(some):
            line += f" and {len(rows) - len(some)} more"
        lines.append(line)
    return lines
