"""A tree as versioned JSON. The nodes are flat lists, so depth is no obstacle."""

from __future__ import annotations

import json
import os
from array import array
from math import isfinite
from typing import Any

import numpy as np

from grader.common.errors import Refusal
from reference.arrays import Mask
from reference.data.dataset import Attribute
from reference.model.nodes import FIELDS, FLOAT_FIELDS, Nodes, branch_counts
from reference.model.sums import Term
from reference.model.tree import Tree
from reference.options import path_text

FORMATS = (1, 2)  # 2 adds two-way splits and sums, and is written only for a tree that has them
MAX_BYTES = 1_000_000_000


def to_json(tree: Tree) -> str:
    """The text of a saved model."""
    data: dict[str, object] = {
        "format": 1,
        "attributes": [attribute._asdict() for attribute in tree.attributes],
        "target": tree.target._asdict(),
        "nodes": {name: getattr(tree.nodes, name).tolist() for name in FIELDS},
    }
    if tree.sums or not _cuts_on_numbers(tree).all():
        data["format"] = 2
        data["sums"] = [[term._asdict() for term in terms] for terms in tree.sums]
    return json.dumps(data, separators=(",", ":")) + "\n"


def read_model(path: str | os.PathLike[str]) -> Tree:
    """The tree that `save` wrote. A damaged file is refused here, not met as a wrong answer."""
    name = path_text(path)
    try:
        if os.path.getsize(name) > MAX_BYTES:
            raise Refusal(f"{name} is over 1 GB, which is the limit for a model.")
        with open(name, encoding="utf-8-sig") as file:
            data = json.load(file)
        if data["format"] not in FORMATS:
            raise Refusal(
                f"{name} has format {data['format']!r}, and this version reads formats "
                "1 and 2. Fit the tree again."
            )
        return _tree(data)
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}. Check the path.") from None
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise Refusal(f"{name} is not a model ({cause}). Make one with `fit --save`.") from None


def _tree(data: dict[str, Any]) -> Tree:
    nodes = Nodes(**{name: _numbers(name, data["nodes"][name]) for name in FIELDS})
    attributes = tuple(_attribute(each) for each in data["attributes"])
    listed = data["sums"] if data["format"] == 2 else []
    sums = tuple(tuple(_term(term, attributes) for term in terms) for terms in listed)
    _require(all(sums), "a sum has no terms")
    tree = Tree(attributes, _attribute(data["target"]), nodes, sums)
    _check_shape(nodes)
    _check_ranges(tree)
    _check_cuts(tree)
    _check_branches(tree)
    return tree


def _attribute(data: dict[str, Any]) -> Attribute:
    name, numeric, values = data["name"], data["numeric"], data["values"]
    _require(isinstance(name, str) and isinstance(numeric, bool), "an attribute is misdescribed")
    plain = isinstance(values, list) and all(isinstance(v, str | int | float) for v in values)
    _require(plain, f"the values of {name!r} are not a list of strings or numbers")
    return Attribute(name, numeric, tuple(values))


def _term(data: dict[str, Any], attributes: tuple[Attribute, ...]) -> Term:
    term = Term(**data)
    is_typed = type(term.attribute) is int and type(term.code) is int
    _require(is_typed and 0 <= term.attribute < len(attributes), "a term has no attribute")
    attribute = attributes[term.attribute]
    codes = [0] if attribute.numeric else range(1, len(attribute.values) + 1)
    _require(term.code in codes, "a term has no value")
    _require(all(map(isfinite, (term.weight, term.usual, term.share))), "a term is not finite")
    return term


def _numbers(name: str, items: Any) -> Any:
    try:
        numbers = np.asarray(array("d" if name in FLOAT_FIELDS else "i", items))
    except (TypeError, OverflowError) as error:
        raise ValueError(f"in {name!r}: {error}") from None
    _require(np.isfinite(numbers).all(), f"{name!r} holds a number that is not finite")
    return numbers


def _check_shape(nodes: Nodes) -> None:
    count = len(nodes)
    even = all(len(getattr(nodes, name)) == count for name in FIELDS if name != "cuts")
    all_cuts = nodes.cut_count.sum() == len(nodes.cuts)
    _require(count and even and all_cuts, "its lists differ in length")
    parent = nodes.parent[1:]
    in_order = (parent >= 0) & (parent < np.arange(1, count)) & (np.diff(nodes.keys) > 0)
    _require(nodes.parent[0] == -1 and in_order.all(), "its nodes do not form a tree")
    has_children = np.diff(nodes.first_child) > 0
    _require(np.array_equal(nodes.attribute >= 0, has_children), "a node has lost its children")


def _check_ranges(tree: Tree) -> None:
    for name, low, high in (
        ("attribute", -1, len(tree.testable) - 1),
        ("label", 0, len(tree.target.values) - 1),
        ("hits", 1, tree.nodes.size),
        ("cut_count", 0, np.inf),
    ):
        values = getattr(tree.nodes, name)
        _require(((values >= low) & (values <= high)).all(), f"{name!r} is out of range")


def _cuts_on_numbers(tree: Tree) -> Mask:
    on_numbers: Mask = np.append(tree.numeric, False)[tree.nodes.attribute[tree.nodes.node_of_cut]]
    return on_numbers


def _check_cuts(tree: Tree) -> None:
    nodes = tree.nodes
    rising = (np.diff(nodes.cuts) > 0) | (np.diff(nodes.node_of_cut) > 0)
    value_counts = np.array([*(len(each.values) for each in tree.testable), 0])
    last_code = value_counts[nodes.attribute[nodes.node_of_cut]]
    are_codes = (nodes.cuts % 1 == 0) & (nodes.cuts >= 1) & (nodes.cuts <= last_code)
    _require(
        rising.all() and (_cuts_on_numbers(tree) | are_codes).all(), "its cuts are out of place"
    )


def _check_branches(tree: Tree) -> None:
    nodes = tree.nodes
    has_gap_branch = (nodes.attribute >= 0) & (nodes.fill == 0)
    first = np.where(has_gap_branch, 0, 1)
    last = branch_counts(nodes, tree.testable) - has_gap_branch
    parent, branch = nodes.parent[1:], nodes.branch[1:]
    branches_exist = (branch >= first[parent]) & (branch <= last[parent])
    fills_exist = (nodes.fill >= 0) & (nodes.fill <= last)
    _require(branches_exist.all() and fills_exist.all(), "a branch is out of range")


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
