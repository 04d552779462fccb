"""A tree as text, Graphviz DOT or SVG."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from grader.common import drawing, picture
from grader.common.text import plural, printable
from grader.rules.tables import Value
from grader.rules.trees import Node
from reference.model.tree import NodeView, Tree, check_tree
from reference.options import whole_number, wrong


def caption(view: NodeView, levels: int | None = None) -> str:
    """The text of a node, in a drawing of the top `levels`."""
    if view.test is not None:
        return f"{view.test} ..." if view.depth + 1 == levels else view.test
    if not view.rows:
        return f"{view.label} (default)"
    if view.hits == view.rows:
        return f"{view.label} ({plural(view.rows, 'row')})"
    return f"{view.label} ({view.hits} of {plural(view.rows, 'row')})"


def edge(view: NodeView) -> str:
    """The text of the branch that leads to a node."""
    if view.condition is None:
        return ""
    share = f"{view.share:.0%}"
    if 0 < view.share < 1:
        share = {"0%": "<1%", "100%": ">99%"}.get(share, share)
    return f"{view.condition.branch} ({share})"


def _nested(views: Iterable[NodeView], convert: Callable[[NodeView], tuple[Value, Node]]) -> Node:
    """`convert` gives a node's branch and the node. Children come first, so nothing recurses."""
    waiting: dict[int, list[tuple[Value, Node]]] = {}  # for their parent, by depth
    for view in reversed(list(views)):
        value, node = convert(view)
        children = waiting.pop(view.depth + 1, None)
        if children:
            node = Node(node.label, tuple(reversed(children)))
        waiting.setdefault(view.depth, []).append((value, node))
    return node


def snapshot(tree: Tree) -> Node:
    """The tree as the grader sees one, for its checker."""
    check_tree(tree)
    return _nested(tree.walk(), _as_the_grader_sees)


def _as_the_grader_sees(view: NodeView) -> tuple[Value, Node]:
    value: Value = ""
    if view.condition is not None:
        condition = view.condition
        value = condition.value if isinstance(condition.value, int) else condition.branch
    if view.test is not None:
        return value, Node(view.test)
    if not view.rows:
        return value, Node(str(view.label), special="default")
    if view.hits < view.rows:
        return value, Node(str(view.label), special="majority")
    return value, Node(str(view.label))


def draw(tree: Tree, format: str = "text", levels: int | None = None) -> str:
    """The tree, or its top `levels`, with the share of rows on each branch."""
    check_tree(tree)
    if str(format) not in ("text", "dot", "svg"):
        raise wrong("format", format, "text, dot or svg")
    if levels is not None:
        levels = whole_number("levels", levels, least=1)
    if format == "dot":
        return _dot(tree, levels)
    root = _nested(tree.walk(levels), lambda view: (edge(view), Node(caption(view, levels))))
    return picture.svg(root) if format == "svg" else "\n".join(drawing.draw(root))


def _dot(tree: Tree, levels: int | None) -> str:
    lines = ["digraph tree {", '  node [shape=box, fontname="sans"];', '  edge [fontname="sans"];']
    path: list[int] = []
    for number, view in enumerate(tree.walk(levels)):
        style = ", style=rounded" if view.test is None else ""
        lines.append(f"  n{number} [label={_quoted(caption(view, levels))}{style}];")
        del path[view.depth :]
        if path:
            lines.append(f"  n{path[-1]} -> n{number} [label={_quoted(edge(view))}];")
        path.append(number)
    return "\n".join([*lines, "}"])


def _quoted(text: str) -> str:
    # Graphviz expands backslashes and HTML entities even inside quotes.
    plain = printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{plain}"'
