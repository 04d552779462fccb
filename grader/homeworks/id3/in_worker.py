"""The part of this homework that is loaded in the worker. It computes no entropy and no gain."""

from __future__ import annotations

from typing import Any

from grader.homeworks.id3.flat_lists import is_flat
from grader.homeworks.id3.right_values import RightValues, count_classes, count_parts
from grader.rules.accessors import TreeReader, as_node
from grader.rules.trees import Node
from grader.sandbox.readers import Result

__all__ = ["READERS", "STAND_INS", "RightValues"]


def read_tree(result: Result, declared: list[Any], *options: Any) -> list[Any]:
    """The student's tree, as their accessors show it. The options are a TreeReader's."""
    tree = as_node(result.value, result.function)
    return _as_lists(TreeReader(result.names, result.file, dict(declared), *options).read(tree))


def _as_lists(node: Node) -> list[Any]:
    return [node.label, [_as_lists(child) for _, child in node.branches], node.special, node.fault]


READERS = {"tree": read_tree, "is_flat": is_flat}
STAND_INS = {
    "compute_entropy": count_classes,
    "compute_gini": count_classes,
    "compute_gain": count_parts,
    "compute_gain_ratio": count_parts,
}
