"""Whether a tree is well formed. Which attribute is best is no concern of this file."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from grader.common.faults import sentence
from grader.common.text import printable
from grader.rules.tables import Row, Table, Value
from grader.rules.trees import Node, Path, descend

FlawKind = Literal[
    "unreadable",  # the node has no label
    "inconsistent",  # it has one, but its accessors disagree
    "undeclared",
    "repeated",
    "not-split",
    "needless-split",
    "not-best",
    "leaf-class",
    "default-class",
    "majority-class",
    "leaf-type",
]
STRUCTURAL: tuple[FlawKind, ...] = (
    "unreadable",
    "inconsistent",
    "undeclared",
    "repeated",
    "not-split",
)


class Site(NamedTuple):
    """A node, with all that the rules need to know to judge it."""

    node: Node
    path: Path
    rows: Sequence[Row]
    above: Sequence[Row]  # the parent's rows, or else the nearest that there are further up
    unused: tuple[int, ...]  # the columns not yet tested on the path
    tested: tuple[str, ...] = ()  # the attribute behind each step of the path

    @property
    def mixed(self) -> bool:
        """Whether its rows have several classes."""
        return len({row[-1] for row in self.rows}) > 1

    @property
    def condition(self) -> str:
        """What its rows have in common: "size = big, shape = round"."""
        return ", ".join(f"{n} = {v}" for n, v in zip(self.tested, self.path, strict=True))

    @property
    def place(self) -> str:
        """Where it is, to end a sentence."""
        return f"under {self.condition}" if self.path else "at the root"


class Flaw(NamedTuple):
    """A node that breaks a rule."""

    kind: FlawKind
    site: Site


def split(rows: Iterable[Row], column: int) -> dict[Value, list[Row]]:
    """The rows that have each value of a column, for the values that occur."""
    parts: dict[Value, list[Row]] = {}
    for row in rows:
        parts.setdefault(row[column], []).append(row)
    return parts


def sites(tree: Node, table: Table) -> Iterator[Site]:
    """Every node, parents first, down to any split that cannot be followed."""
    columns = {attribute.name: column for column, attribute in enumerate(table.attributes)}
    stack = [Site(tree, (), table.rows, table.rows, tuple(columns.values()))]
    while stack:
        site = stack.pop()
        yield site
        column = columns.get(site.node.label, -1)
        if site.node.branches and column in site.unused:
            parts, tested = split(site.rows, column), (*site.tested, site.node.label)
            unused = tuple(other for other in site.unused if other != column)
            above = site.rows or site.above  # a wrong tree may split where there are no rows
            for value, child in reversed(site.node.branches):
                path = (*site.path, value)
                stack.append(Site(child, path, parts.get(value, ()), above, unused, tested))


def misread(site: Site) -> FlawKind | None:
    """The kind of flaw in what the accessors said of a node, if there is one."""
    if not site.node.label:
        return "unreadable"
    return "inconsistent" if site.node.fault or (site.node.special and site.node.branches) else None


def malformed(site: Site, table: Table) -> FlawKind | None:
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


def describe_structure(flaw: Flaw) -> str:
    """A structural flaw and its place, in one line."""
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
        _, leaf = descend(tree, dict(zip(names, row, strict=True)))
        if leaf.label != row[-1]:
            got = f"gets {leaf.label}" if leaf.label else "gets no class"
            return printable(f"({', '.join(map(str, row[:-1]))}) is {row[-1]}, but {got}")
    return None
