"""The parent's side of reading a tree: what it asks for, and its check of what comes back."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from grader.rules.accessors import most_letters, most_nodes
from grader.rules.tables import Table
from grader.rules.trees import Node
from grader.sandbox.calls import Call, Garbled, Reader
from grader.sandbox.wire import read_fault, read_text


def tree_details(table: Table, special: bool, is_node: bool) -> tuple[Hashable, ...]:
    """What the worker's reader needs to know, in the order of TreeReader's arguments."""
    return table.attributes, most_nodes(table), most_letters(table), special, is_node


def _check_tree(data: Any, call: Call) -> Node:
    details: tuple[Any, ...] = call.details
    attributes, nodes, letters, *_ = details
    declared = dict(attributes)
    # Past its last node, a reader still says for each open branch that it stopped there.
    room = nodes * (1 + max(map(len, declared.values()), default=0))

    def check(node: Any, levels: int) -> Node:
        nonlocal room
        room -= 1
        if room < 0 or not isinstance(node, list) or len(node) != len(Node._fields):
            raise Garbled
        label, children = read_text(node[0], letters), node[1]
        special = None if node[2] is None else read_text(node[2], letters)
        fault = None if node[3] is None else read_fault(node[3])
        if children == [] and (label or fault):
            return Node(label, (), special, fault)
        values = declared.get(label)
        if not (levels and values and isinstance(children, list) and len(children) == len(values)):
            raise Garbled
        below = [check(child, levels - 1) for child in children]
        return Node(label, tuple(zip(values, below, strict=True)), special, fault)

    return check(data, len(attributes) + 1)


TREE = Reader("tree", _check_tree)
