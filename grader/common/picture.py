"""Trees as SVG: wide, with one leaf to a line, or narrow, with one node to a line."""

from __future__ import annotations

from html import escape
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from grader.common.drawing import caption
from grader.common.text import plural, printable

if TYPE_CHECKING:
    from grader.rules.trees import Node, Path

LETTER, LINE, BOX, MARGIN, INDENT = 8, 34, 24, 8, 20
PAGE_WIDTH = 800  # of the text, on a large screen
HERE = "\u2190 here"
# Each kind of box has a class, by which a page can give it other colours than these.
COLOURS = {
    "inner": 'fill="#e7eefb" stroke="#35589c"',
    "leaf": 'fill="#eaf6ec" stroke="#2f7040"',
    "marked": 'fill="#fde3e0" stroke="#b3261e" stroke-width="3"',
}


class Place(NamedTuple):
    """A node, and how it hangs from its parent."""

    node: Node
    parent: int
    depth: int
    value: str
    marked: bool


class Layout(NamedTuple):
    """Where everything goes."""

    name: str
    edges: list[str]  # as SVG paths
    shapes: list[str]
    width: int
    last_y: int


def svg(tree: Node, mark: Path | None = None) -> str:
    """A picture that stands alone or goes inside a page, with the node at `mark` in red."""
    places = _places(tree, mark)
    return _picture(_wide(places), places)


def svgs_for_any_screen(tree: Node, mark: Path | None = None) -> str:
    """The wide picture if a page can hold it, and the narrow one. The page's CSS shows one."""
    places = _places(tree, mark)
    wide = _wide(places)
    layouts = [wide, _narrow(places)] if wide.width <= PAGE_WIDTH else [_narrow(places)]
    return "".join(_picture(layout, places) for layout in layouts)


def _picture(layout: Layout, places: list[Place]) -> str:
    width, height = layout.width, layout.last_y + LINE // 2 + MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{layout.name}" '
        f'viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" '
        f'aria-label="{escape(_in_words(places))}" font-family="monospace" font-size="13" '
        f'fill="#1b1b1f"><rect class="paper" width="100%" height="100%" rx="6" fill="#fff"/>'
        f'<path d="{"".join(layout.edges)}" fill="none" stroke="#777"/>'
        f"{''.join(layout.shapes)}</svg>"
    )


def _in_words(places: list[Place]) -> str:
    """For someone who cannot see the picture."""
    root = caption(places[0].node)
    if len(places) == 1:
        said = f"A decision tree that is one leaf, {root}."
    else:
        said = f"A decision tree of {plural(len(places), 'node')}, which first tests {root}."
    for place in places:
        if place.marked:
            said += f" The marked node is {caption(place.node)}, {_way_to(place, places)}."
    return said


def _way_to(place: Place, places: list[Place]) -> str:
    steps = []
    while place.depth:
        parent = places[place.parent]
        steps.append(f"{caption(parent.node)}: {place.value}")
        place = parent
    return f"under {', '.join(reversed(steps))}" if steps else "at the root"


def _wide(places: list[Place]) -> Layout:
    """Each level has a column."""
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
    return Layout("wide", edges, shapes, ends[-1] + MARGIN, max(ys))


def _narrow(places: list[Place]) -> Layout:
    """Each level is indented a little, as in the drawing for a terminal."""
    ys = [MARGIN + LINE // 2 + LINE * line for line in range(len(places))]
    edges, shapes, width = [], [], 0
    for place, y in zip(places, ys, strict=True):
        x = MARGIN + INDENT * place.depth
        if place.depth:
            edges.append(f"M{x - INDENT + 6} {ys[place.parent] + BOX // 2}V{y}H{x - 3}")
            shapes.append(f'<text x="{x}" y="{y + 4}">{escape(place.value)}:</text>')
            x += _width(place.value)
        shapes.append(_box(place, x, y))
        x += _width(caption(place.node))
        if place.marked:
            shapes.append(f'<text x="{x + 7}" y="{y + 4}">{HERE}</text>')
            x += _width(HERE)
        width = max(width, x)
    return Layout("narrow", edges, shapes, width + MARGIN, ys[-1])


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
    kind = "inner" if inner else "leaf"
    if place.marked:
        kind = "marked"
    return (
        f'<rect x="{x}" y="{y - BOX // 2}" width="{_width(text)}" height="{BOX}" '
        f'rx="{3 if inner else 12}" class="{kind}" {COLOURS[kind]}/>'
        f'<text x="{x + 7}" y="{y + 4}">{escape(text)}</text>'
    )
