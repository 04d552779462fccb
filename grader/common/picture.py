"""Trees as SVG. They grow to the right, one leaf to a line, so that a phone can show them."""

from __future__ import annotations

from html import escape
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from grader.common.drawing import caption
from grader.common.text import printable

if TYPE_CHECKING:
    from grader.rules.trees import Node, Path

LETTER, LINE, BOX, MARGIN = 8, 34, 24, 8
INNER, LEAF, MARKED = ("#e7eefb", "#35589c"), ("#eaf6ec", "#2f7040"), ("#fde3e0", "#b3261e")


class Place(NamedTuple):
    node: Node
    parent: int
    depth: int
    value: str
    marked: bool


def svg(tree: Node, mark: Path | None = None) -> str:
    """A picture that stands alone or goes inside a page, with the node at `mark` in red."""
    places = _places(tree, mark)
    levels = 1 + max(place.depth for place in places)
    gaps, boxes = [0] * levels, [0] * levels
    for place in places:
        gap = _width(place.value) + 14 if place.depth else 0
        gaps[place.depth] = max(gaps[place.depth], gap)
        boxes[place.depth] = max(boxes[place.depth], _width(caption(place.node)))
    ends = [MARGIN + end for end in accumulate(map(sum, zip(gaps, boxes, strict=True)))]
    ys = _heights(places)
    edges, shapes = [], []
    for place, y in zip(places, ys, strict=True):
        x = ends[place.depth] - boxes[place.depth]
        if place.depth:
            bend = ends[place.depth - 1] + 8
            start = ends[place.depth - 1] - boxes[place.depth - 1]
            edges.append(f"M{start} {ys[place.parent]}H{bend}V{y}H{x}")
            shapes.append(f'<text x="{bend + 6}" y="{y - 5}">{escape(place.value)}</text>')
        shapes.append(_box(place, x, y))
    width, height = ends[-1] + MARGIN, max(ys) + LINE // 2 + MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" aria-label="decision tree" font-family="monospace" '
        f'font-size="13" fill="#1b1b1f"><rect width="100%" height="100%" rx="6" fill="#fff"/>'
        f'<path d="{"".join(edges)}" fill="none" stroke="#777"/>{"".join(shapes)}</svg>'
    )


def _width(text: str) -> int:
    # East Asian letters take two cells.
    return LETTER * sum(2 if ord(letter) >= 0x2E80 else 1 for letter in text) + 14


def _places(tree: Node, mark: Path | None) -> list[Place]:
    places: list[Place] = []
    stack = [(tree, 0, 0, "", mark)]
    while stack:
        node, parent, depth, label, ahead = stack.pop()
        for value, child in reversed(node.branches):
            rest = ahead[1:] if ahead and ahead[0] == value else None
            stack.append((child, len(places), depth + 1, printable(str(value)), rest))
        places.append(Place(node, parent, depth, label, ahead == ()))
    return places


def _heights(places: list[Place]) -> list[int]:
    """Leaves take a line each; an inner node is level with its first leaf."""
    leaves_before = accumulate((not place.node.branches for place in places[:-1]), initial=0)
    return [MARGIN + LINE // 2 + LINE * count for count in leaves_before]


def _box(place: Place, x: int, y: int) -> str:
    text, inner = caption(place.node), bool(place.node.branches)
    fill, stroke = MARKED if place.marked else INNER if inner else LEAF
    emphasis = ' class="marked" stroke-width="3"' if place.marked else ""
    return (
        f'<rect x="{x}" y="{y - BOX // 2}" width="{_width(text)}" height="{BOX}" '
        f'rx="{3 if inner else 12}" fill="{fill}" stroke="{stroke}"{emphasis}/>'
        f'<text x="{x + 7}" y="{y + 4}">{escape(text)}</text>'
    )
