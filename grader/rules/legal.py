"""The rules of ID3, checked node by node. No tree is ever compared with an expected one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.kit.snapshot import Node, Path
from grader.kit.tables import Row, Table
from grader.rules.measures import commonest, gains, greatest, split

# What can be wrong with a node. "unreadable" and "inconsistent" are faults of the accessors.
STRUCTURAL = frozenset({"unreadable", "inconsistent", "undeclared", "repeated", "not-split"})


class Site(NamedTuple):
    """A node, with all that the rules need to know to judge it."""

    node: Node
    path: Path
    rows: Sequence[Row]
    above: Sequence[Row]  # the parent's rows
    unused: tuple[int, ...]  # the columns not yet tested on the path


class Flaw(NamedTuple):
    kind: str
    site: Site


def sites(tree: Node, table: Table) -> Iterator[Site]:
    """Every node, parents first, down to any split that cannot be followed."""
    columns = {attribute.name: column for column, attribute in enumerate(table.attributes)}
    stack = [Site(tree, (), table.rows, table.rows, tuple(columns.values()))]
    while stack:
        yield (site := stack.pop())
        if site.node.branches and (column := columns.get(site.node.label, -1)) in site.unused:
            parts = split(site.rows, column)
            unused = tuple(other for other in site.unused if other != column)
            for value, child in reversed(site.node.branches):
                path = (*site.path, value)
                stack.append(Site(child, path, parts.get(value, ()), site.rows, unused))


def flaws(tree: Node, table: Table) -> list[Flaw]:
    """Every departure from the rules, from the root down. A legal tree has none."""
    found = []
    for site in sites(tree, table):
        if site.node.fault:
            found.append(Flaw("inconsistent" if site.node.label else "unreadable", site))
        if site.node.label and (kind := (_split if site.node.branches else _leaf)(site, table)):
            found.append(Flaw(kind, site))
    return found


def _split(site: Site, table: Table) -> str | None:
    if site.node.label not in table.names[:-1]:
        return "undeclared"
    column = table.position(site.node.label)
    declared = table.attributes[column].values
    values = [value for value, _ in site.node.branches]
    if len(values) != len(declared) or set(values) != set(declared):
        return "undeclared"
    if column not in site.unused:
        return "repeated"
    if site.node.special:
        return "inconsistent"
    if len({row[-1] for row in site.rows}) < 2:
        return "needless-split"
    if len(site.unused) > 1 and column not in greatest(gains(site.rows, site.unused)):
        return "not-best"
    return None


def _leaf(site: Site, table: Table) -> str | None:
    if site.node.label not in table.class_attr.values:
        return "undeclared"
    mixed = len({row[-1] for row in site.rows}) > 1
    if mixed and site.unused:
        return "not-split"
    special = "majority" if mixed else None if site.rows else "default"
    if site.node.label not in commonest(site.rows or site.above or table.rows):
        return f"{special or 'leaf'}-class"
    return "leaf-type" if site.node.special != special else None
