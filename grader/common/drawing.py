"""Trees as lines of text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grader.common.text import console_shows, printable

if TYPE_CHECKING:
    from grader.rules.trees import Node, Path


def caption(node: Node) -> str:
    """A node's label, with its special type if it has one."""
    label = node.label or "?"
    return printable(f"{label} ({node.special})" if node.special else label)


def draw(tree: Node, mark: Path | None = None, ascii_only: bool | None = None) -> list[str]:
    """One line per node, with an arrow at the end of `mark`.

    >>> from grader.rules.trees import Node
    >>> print("\\n".join(draw(Node("size", ((1, Node("no")), (2, Node("yes")))), (2,), True)))
    size
    |- 1: no
    `- 2: yes   <- here
    """
    if ascii_only is None:
        ascii_only = not console_shows("├")
    fork, corner, bar = ("|- ", "`- ", "|  ") if ascii_only else ("├─ ", "└─ ", "│  ")
    lines = []
    stack = [(tree, "", "", mark)]
    while stack:
        node, lead, indent, ahead = stack.pop()
        lines.append(lead + caption(node) + ("   <- here" if ahead == () else ""))
        for place, (value, child) in enumerate(reversed(node.branches)):
            joint, below = (fork, bar) if place else (corner, "   ")
            rest = ahead[1:] if ahead and ahead[0] == value else None
            stack.append((child, f"{indent}{joint}{printable(str(value))}: ", indent + below, rest))
    return lines
