"""The rules of ID3, checked node by node. No tree is ever compared with an expected one."""

from __future__ import annotations

from grader.rules.measures import BY_GAIN, Criterion, commonest
from grader.rules.structure import Flaw, FlawKind, Site, malformed, misread, sites
from grader.rules.tables import Table
from grader.rules.trees import Node

WRONG_CLASS: dict[str | None, FlawKind] = {
    None: "leaf-class",
    "default": "default-class",
    "majority": "majority-class",
}


def flaws(tree: Node, table: Table, criterion: Criterion = BY_GAIN) -> list[Flaw]:
    """Every departure from the rules, from the root down. A legal tree has none."""
    found = []
    for site in sites(tree, table):
        if kind := misread(site):
            found.append(Flaw(kind, site))
        if not site.node.label:
            continue
        if kind := malformed(site, table) or _against_id3(site, table, criterion):
            found.append(Flaw(kind, site))
    return found


def special_type(site: Site) -> str | None:
    """The type that a leaf here must have."""
    if not site.rows:
        return "default"
    return "majority" if site.mixed else None


def _against_id3(site: Site, table: Table, criterion: Criterion) -> FlawKind | None:
    node = site.node
    if not node.branches:
        special = special_type(site)
        if node.label not in commonest(site.rows or site.above):
            return WRONG_CLASS[special]
        # A leaf whose type could not be read has that for its flaw already.
        return "leaf-type" if node.special != special and not node.fault else None
    if not site.mixed:
        return "needless-split"
    if len(site.unused) == 1:
        return None
    best = criterion.best(site.rows, site.unused)
    return None if table.position(node.label) in best else "not-best"
