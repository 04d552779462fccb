"""The lines that two sources have in common, for a side-by-side page."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from grader.staff.copies.fingerprints import Starter
from grader.staff.copies.graph import NO_LINE
from grader.staff.copies.shapes import Shapes, find_shapes

MATCHING_SHARE = 0.6  # of a line's shapes

_shapes_of = lru_cache(maxsize=16)(find_shapes)  # a typical file is the closest to many others


class MatchingLines(NamedTuple):
    """Line numbers on each side, from 1, in order."""

    left: list[int]
    right: list[int]


def matching_lines(left: str, right: str, starter: Starter) -> MatchingLines:
    """The lines of each source whose shapes are mostly in the other, and not in the starter."""
    left_shapes = _shapes_of(left, starter.names)
    right_shapes = _shapes_of(right, starter.names)
    shared = set(left_shapes.shapes) & set(right_shapes.shapes)
    return MatchingLines(
        _lines_with(shared, left_shapes, starter), _lines_with(shared, right_shapes, starter)
    )


def _lines_with(shared: set[int], found: Shapes, starter: Starter) -> list[int]:
    own: Counter[int] = Counter()
    matched: Counter[int] = Counter()
    for shape, line in zip(found.shapes, found.lines, strict=True):
        if line != NO_LINE and shape not in starter.shapes:
            own[line] += 1
            if shape in shared:
                matched[line] += 1
    return sorted(line for line in matched if matched[line] >= MATCHING_SHARE * own[line])
