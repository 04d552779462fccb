"""Rows that agree on every attribute and differ in class."""

from __future__ import annotations

from itertools import islice

import numpy as np

from grader.common.errors import Refusal
from grader.common.text import plural
from reference.arrays import pair
from reference.data.dataset import Dataset

SHOWN = 20  # sets of rows, and rows of each set


def refuse_contradictions(data: Dataset) -> None:
    kind = np.zeros(len(data), int)
    for codes in data.codes:
        kind = np.unique(pair(kind, codes), return_inverse=True)[1]
    classes = np.bincount(np.unique(pair(kind, data.y)) >> 32)
    clashing = list(dict.fromkeys(kind[classes[kind] > 1].tolist()))
    if not clashing:
        return
    sets = []
    for rows in (np.flatnonzero(kind == each) for each in clashing[:SHOWN]):
        of_each_class = rows[np.unique(data.y[rows], return_index=True)[1]]
        sets.append((np.union1d(rows[:SHOWN], of_each_class[:SHOWN]).tolist(), len(rows)))
    shown = [row for rows, _ in sets for row in rows]
    places = zip(data.locate(shown), data.y[shown], strict=True)
    cells = (f"{place} ({data.target.values[label]!r})" for place, label in places)
    lines = [", ".join(islice(cells, len(rows))) + _more(total - len(rows)) for rows, total in sets]
    raise Refusal(
        f"{data.name} has {plural(len(clashing), 'set')} of rows with equal attributes and "
        "different classes:\n  "
        + "\n  ".join(lines)
        + _more(len(clashing) - len(sets), "\n  ")
        + "\nCorrect them, or use --contradictions majority."
    )


def _more(count: int, gap: str = " ") -> str:
    return f"{gap}and {count} more" if count else ""
