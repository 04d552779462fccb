"""What a homework adds to the search for a faulty line."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.engine.results import Mistake, ProblemKind
from grader.sandbox.sorts import Sort


class Definition(NamedTuple):
    """Right expressions for a variable, and for those of its pieces that a word stands for."""

    whole: str
    pieces: Mapping[str, str]


class Repairs(NamedTuple):
    """What a homework adds to the search in one file.

    In its patterns, {rows}, {attribute} and the other holes of edits/holes.py stand for any name in
    scope that has such a value, and `the_right` is the RightValues object of its `in_worker.py`.
    """

    words: Sequence[str]  # strings that a solution may have to spell exactly
    values: Mapping[Sort, Sequence[str]]  # right expressions, by the sort of their value
    definitions: Mapping[str, Definition]  # of top-level variables
    cases: Sequence[str]  # one-line statements that a function may lack
    marks: Sequence[str] = ()  # those of the words that a node may have to be marked with
    fields: Sequence[Sequence[str]] = ()  # fields of what it gives, in groups that get mixed up
    mistakes: Mapping[str, Mistake] = {}  # what it shows, if a cure is made from this pattern
    broad: Sequence[str] = ()  # patterns that do so much that a cure by one shows no line
    last_steps: Sequence[str] = ()  # patterns that belong where a graded function returns
    results: Sequence[str] = ()  # what it may have to return
    likely: Mapping[ProblemKind, Sequence[str]] = {}  # the patterns to try first for a problem
