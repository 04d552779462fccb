"""A tree as text, Graphviz DOT or SVG."""

from __future__ import annotations

from collections.abc import Callable

from grader.common import drawing, picture
from grader.common.text import plural, printable
from grader.rules.tables import Value
from grader.rules.trees import Node
from reference.model.tree import Place, Tree
from reference.options import wrong


def caption(place: Place) -> str:
    if place.test is not None:
        return place.test
    if not place.rows:
        return f"{place.label} (default)"
    of = "" if place.hits == place.rows else f"{place.hits} of "
    return f"{place.label} ({of}{plural(place.rows, 'row')})"


def edge(place: Place) -> str:
    share = f"{place.share:.0%}"
    if 0 < place.share < 1:
        share = {"0%": "<1%", "100%": ">99%"}.get(share, share)
    return f"{place.condition.branch} ({share})" if place.condition else ""


def _cut_short(place: Place, levels: int | None) -> str:
    return caption(place) + " ..." * (place.test is not None and place.depth + 1 == levels)


def _nested(places: list[Place], convert: Callable[[Place], tuple[Value, Node]]) -> Node:
    """Children first, so that nothing recurses."""
    below: dict[int, list[tuple[Value, Node]]] = {}
    for place in reversed(places):
        value, node = convert(place)
        if children := below.pop(place.depth + 1, None):
            node = Node(node.label, tuple(reversed(children)))
        below.setdefault(place.depth, []).append((value, node))
    return node


def snapshot(tree: Tree) -> Node:
    """The tree as the grader sees one, for its checker."""

    def convert(place: Place) -> tuple[Value, Node]:
        way = place.condition
        value = "" if not way else way.value if isinstance(way.value, int) else way.branch
        special = "default" if not place.rows else "majority" if place.hits < place.rows else None
        return value, Node(place.test) if place.test else Node(str(place.label), (), special)

    return _nested([*tree.places()], convert)


def draw(tree: Tree, format: str = "text", levels: int | None = None) -> str:
    """The tree, or its top `levels`, with the share of rows on each branch."""
    if format not in ("text", "dot", "svg"):
        raise wrong("format", format, "text, dot or svg")
    if levels is not None and levels < 1:
        raise wrong("levels", levels, "at least 1")
    places = [*tree.places(levels)]
    if format == "dot":
        return _dot(places, levels)
    root = _nested(places, lambda place: (edge(place), Node(_cut_short(place, levels))))
    return picture.svg(root) if format == "svg" else "\n".join(drawing.draw(root))


def _dot(places: list[Place], levels: int | None) -> str:
    lines = ["digraph tree {", '  node [shape=box, fontname="sans"];', '  edge [fontname="sans"];']
    path: list[int] = []
    for number, place in enumerate(places):
        style = ", style=rounded" if place.test is None else ""
        lines.append(f"  n{number} [label={_quoted(_cut_short(place, levels))}{style}];")
        path[place.depth :] = [number]
        if place.depth:
            lines.append(f"  n{path[-2]} -> n{number} [label={_quoted(edge(place))}];")
    return "\n".join([*lines, "}"])


def _quoted(text: str) -> str:
    # Graphviz expands backslashes and HTML entities even inside quotes.
    plain = printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{plain}"'
