"""A source as a set of shapes: each operation, with its inputs down to a few levels."""

from __future__ import annotations

import ast
from collections.abc import Collection
from typing import Literal, NamedTuple
from zlib import crc32

from grader.staff.copies.graph import Node, reachable
from grader.staff.copies.parsing import parse_what_parses
from grader.staff.copies.statements import read_module

LEVELS = 4
MAX_CHARACTERS = 200_000
MAX_NODES = 10_000
LOW_32_BITS = 0xFFFF_FFFF

# How much of a file is compared. With "part", definitions that do not parse are left out.
Coverage = Literal["whole", "part", "not Python", "too large", "too deep"]


class Shapes(NamedTuple):
    """The shapes of a source. `lines[i]` is the line on which `shapes[i]` starts."""

    coverage: Coverage
    shapes: list[int]
    lines: list[int]


def defined_names(source: str) -> frozenset[str]:
    """The top-level names of a trusted source, less those that it imports."""
    statements = parse_what_parses(source).statements
    definitions = [one for one in statements if not isinstance(one, ast.Import | ast.ImportFrom)]
    return frozenset(read_module(definitions))


def find_shapes(source: str, required: Collection[str]) -> Shapes:
    """The shapes of the code that the required top-level names depend on."""
    if len(source) > MAX_CHARACTERS:
        return Shapes("too large", [], [])
    statements, whole = parse_what_parses(source)
    if not whole and not statements:
        return Shapes("not Python", [], [])
    try:
        variables = read_module(statements)
    except RecursionError:
        return Shapes("too deep", [], [])

    roots = [variable for name, variable in variables.items() if name in required]
    if not roots or not whole:
        # There is no telling which helpers are in use.
        roots = list(variables.values())
    module = Node("module", roots)
    nodes = reachable([module])[1:]
    if len(nodes) > MAX_NODES:
        return Shapes("too large", [], [])
    shapes, lines = _hash_levels(nodes)
    return Shapes("whole" if whole else "part", shapes, lines)


def _hash_levels(nodes: list[Node]) -> tuple[list[int], list[int]]:
    """Hash each node with its inputs' hashes, again and again: each round sees one level more.

    Python hashes a tuple of integers alike in every process, which is not true of strings.
    """
    hashes = {node: crc32(node.label.encode()) for node in nodes}
    operations = [node for node in nodes if node.inputs]
    labels = [hashes[node] for node in operations]
    hash_of = hashes.__getitem__
    shapes: list[int] = []
    for _ in range(LEVELS):
        level = []
        for node, label in zip(operations, labels, strict=True):
            if node.ordered:
                shape = hash((label, *map(hash_of, node.inputs)))
            else:
                shape = hash((label, sum(map(hash_of, node.inputs))))
            level.append(shape & LOW_32_BITS)
        hashes.update(zip(operations, level, strict=True))
        shapes += level
    return shapes, [node.line for node in operations] * LEVELS
