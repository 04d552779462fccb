"""Hypothesis strategies for this homework's trees and tables."""

from __future__ import annotations

from hypothesis import strategies as st

from grader.homeworks.pruning.outline import Outline, cut, split
from grader.rules.tables import Attribute, Table

NUMBERS = (0, 1, -1, 0.5, 2.25, 10)
LABELS = ("yes", "no", "maybe")
COLOUR = Attribute("colour", ("red", "green", "blue"))
SIZE = Attribute("size", (0, 1, 2))
WEIGHT = Attribute("weight", ())
CLASS = Attribute("class", LABELS)


def tables(min_rows: int = 1, max_rows: int = 10) -> st.SearchStrategy[Table]:
    """Rows may repeat or contradict each other, and any value but the class may be missing."""
    choices = [(*COLOUR.values, None), (*SIZE.values, None), (*NUMBERS, None), LABELS]
    row = st.tuples(*map(st.sampled_from, choices))
    rows = st.lists(row, min_size=min_rows, max_size=max_rows)
    return rows.map(lambda drawn: Table((COLOUR, SIZE, WEIGHT), CLASS, tuple(drawn)))


@st.composite
def trees(
    draw: st.DrawFn, levels: int = 4, unused: tuple[Attribute, ...] = (COLOUR, SIZE)
) -> Outline:
    """A tree for those tables. A Split may lack branches, and is not repeated below itself."""
    label = draw(st.sampled_from(LABELS))
    tested = draw(st.sampled_from([*unused, WEIGHT, None])) if levels > 1 else None
    if tested is None:
        return Outline(label)
    below = trees(levels - 1, tuple(one for one in unused if one != tested))
    if tested == WEIGHT:
        return cut(WEIGHT.name, draw(st.sampled_from(NUMBERS)), draw(below), draw(below), label)
    values = draw(st.lists(st.sampled_from(tested.values), min_size=1, unique=True))
    return split(tested.name, {value: draw(below) for value in values}, label)
