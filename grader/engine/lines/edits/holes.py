"""Filling the holes of a homework's patterns with what is in scope."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, product
from string import Formatter

from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.sites import Sorts

# The sorts of value that can fill each hole of a homework's patterns.
HOLES: dict[str, Sorts] = {
    "rows": frozenset({"rows"}),
    "other_rows": frozenset({"rows"}),
    "classes": frozenset({"rows", "labels", "counts"}),  # anything that tells the rows' classes
    "parts": frozenset({"parts"}),
    "example": frozenset({"example"}),
    "attribute": frozenset({"attribute", "name"}),
    "attributes": frozenset({"attributes"}),
    "class_attr": frozenset({"class"}),
    "value": frozenset({"text", "number"}),
    "cell": frozenset({"text", "number", "none"}),  # a value that may be missing
    "empty": frozenset({"empty"}),
    "none": frozenset({"none"}),
    "number": frozenset({"number"}),
    "tree": frozenset({"tree"}),
    "thing": frozenset({"other", "mapping", "collection", "function", "labels", "numbers"}),
}
ITSELF = "itself"  # the hole for the expression that is replaced
MAX_FILLINGS = 8  # of one pattern at one site


def filled(edit: Editor, patterns: Iterable[str], itself: str = "") -> Iterator[str]:
    """Each pattern, with each choice of different names for its holes."""
    for pattern in patterns:
        holes = _holes_in(pattern)
        choices = product(*(edit.scopes.fillers(edit.site, HOLES[hole]) for hole in holes))
        different = (names for names in choices if len(set(names)) == len(names))
        for names in islice(different, MAX_FILLINGS):
            yield pattern.format(**dict(zip(holes, names, strict=True)), **{ITSELF: itself})


@cache
def _holes_in(pattern: str) -> list[str]:
    fields = (field for _, field, _, _ in Formatter().parse(pattern))
    return [hole for hole in dict.fromkeys(fields) if hole and hole != ITSELF]
