"""Whether a tree is well formed. Which attribute is best is no concern of this file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.common.faults import sentence
from grader.common.text import printable
from grader.rules.tables import Row, Table, Value
from grader.rules.trees import Node, Path, descend

# An "unreadable" node has no label; an "inconsistent" one has, but its accessors disagree.
STRUCTURAL = frozenset({"unreadable", "inconsistent", "undeclared", "repeated", "not-split"})


class Site(NamedTuple):
    """A node, with all that the rules need to know to judge it."""

    node: Node
    path: Path
    rows: Sequence[Row]
    above: Sequence[Row]  # the parent's rows
    unused: tuple[int, ...]  # the columns not yet tested on the path
    tested: tuple[str, ...] = ()  # the attribute behind each step of the path

    @property
    def mixed(self) -> bool:
        return len({row[-1] for row in self.rows}) > 1

    @property
    def condition(self) -> str:
        return ", ".join(f"{n} = {v}" for n, v in zip(self.tested, self.path, strict=True))

    @property
    def place(self) -> str:
        return f"under {self.condition}" if self.path else "at the root"


class Flaw(NamedTuple):
    kind: str
    site: Site


def split(rows: Iterable[Row], column: int) -> dict[Value, list[Row]]:
    parts: dict[Value, list[Row]] = {}
    for row in rows:
        parts.setdefault(row[column], []).append(row)
    return parts


def sites(tree: Node, table: Table) -> Iterator[Site]:
    """Every node, parents first, down to any split that cannot be followed."""
    columns = {attribute.name: column for column, attribute in enumerate(table.attributes)}
    stack = [Site(tree, (), table.rows, table.rows, tuple(columns.values()))]
    while stack:
        yield (site := stack.pop())
        if site.node.branches and (column := columns.get(site.node.label, -1)) in site.unused:
            parts, tested = split(site.rows, column), (*site.tested, site.node.label)
            unused = tuple(other for other in site.unused if other != column)
            for value, child in reversed(site.node.branches):
                path = (*site.path, value)
                stack.append(Site(child, path, parts.get(value, ()), site.rows, unused, tested))


def misread(site: Site) -> str | None:
    """The kind of flaw in what the accessors said of a node, if there is one."""
    if not site.node.label:
        return "unreadable"
    return "inconsistent" if site.node.fault or (site.node.special and site.node.branches) else None


def malformed(site: Site, table: Table) -> str | None:
    """The kind of flaw in the form of a readable node, if there is one."""
    label, branches = site.node.label, site.node.branches
    if not branches:
        if label not in table.class_attr.values:
            return "undeclared"
        return "not-split" if site.unused and site.mixed else None
    declared = dict(table.attributes).get(label, ())
    if len(branches) != len(declared) or {value for value, _ in branches} != set(declared):
        return "undeclared"
    return "repeated" if label in site.tested else None


def describe(flaw: Flaw) -> str:
    node, place = flaw.site.node, flaw.site.place
    if node.fault and flaw.kind in ("unreadable", "inconsistent"):
        return printable(f"{place}, {sentence(node.fault)}")
    text = {
        "inconsistent": "is_special says true for an inner node",
        "undeclared": f"{node.label!r} is not a declared class",
        "repeated": f"{node.label} is tested a second time on one path (is there a cycle?)",
        "not-split": "a leaf stands where the rows are mixed and attributes are left",
    }[flaw.kind]
    return printable(f"{place}, {text}")


def misclassified(tree: Node, table: Table, rows: Iterable[Row]) -> str | None:
    """The first of these rows that does not get its class, in a sentence."""
    names = table.names
    for row in dict.fromkeys(rows):
        if (given := descend(tree, dict(zip(names, row, strict=True)))[1].label) != row[-1]:
            got = f"gets {given}" if given else "gets no class"
            return printable(f"({', '.join(map(str, row[:-1]))}) is {row[-1]}, but {got}")
    return None
