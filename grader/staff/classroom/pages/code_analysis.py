"""The slow part of a staff page. It needs no store, so other processes can do it."""

from __future__ import annotations

from typing import NamedTuple

from grader.staff.classroom.pages.listing import coloured_lines
from grader.staff.copies.fingerprints import Starter
from grader.staff.copies.lines import MatchingLines, matching_lines


class Sources(NamedTuple):
    """A student's code, and that which is shown beside it. Either is empty if there is none."""

    own: str
    other: str


class Analysis(NamedTuple):
    """The student's lines as HTML, and those that the two files have in common."""

    coloured: list[str]
    matching: MatchingLines


def analyse(starter: Starter, sources: Sources) -> Analysis:
    """Colour one file, and compare it with the other."""
    own, other = sources
    matching = matching_lines(own, other, starter) if other else MatchingLines([], [])
    return Analysis(coloured_lines(own), matching)
