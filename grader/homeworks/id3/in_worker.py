"""The part of this homework that is loaded in the worker. It computes no entropy and no gain."""

from __future__ import annotations

from collections import Counter
from typing import Any

from grader.rules.accessors import TreeReader, as_node
from grader.rules.tables import Attribute
from grader.rules.trees import Node
from grader.sandbox.readers import Result


def read_tree(result: Result, declared: list[Any], *options: Any) -> list[Any]:
    """The student's tree, as their accessors show it. The options are a TreeReader's."""
    tree = as_node(result.value, result.function)
    return _as_lists(
        TreeReader(result.names, result.file, dict(declared), *options).read(
            tree, result.function == "TREE_1"
        )
    )


def _as_lists(node: Node) -> list[Any]:
    return [node.label, [_as_lists(child) for _, child in node.branches], node.special, node.fault]


def is_flat(result: Result) -> bool:
    """A leaf that is an index, or that still holds the root's attribute, is a cursor."""
    leaf = result.names["child"](result.value, "round")
    return isinstance(leaf, int) or "'shape'" in repr(leaf)


def count_classes(examples: Any, class_attr: Attribute) -> tuple[int, ...]:
    """All that the entropy depends on."""
    return tuple(sorted(Counter([example[class_attr.name] for example in examples]).values()))


def count_parts(examples: Any, attr: Attribute, class_attr: Attribute) -> tuple[Any, ...]:
    """All that the gain depends on: how many rows of each class have each value."""
    pairs = Counter([(example[attr.name], example[class_attr.name]) for example in examples])
    values = dict.fromkeys(value for value, _ in pairs)
    classes = dict.fromkeys(label for _, label in pairs)
    return tuple(tuple(pairs[value, label] for label in classes) for value in values)


READERS = {"tree": read_tree, "is_flat": is_flat}
STAND_INS = {"compute_entropy": count_classes, "compute_gain": count_parts}
