"""A tree as versioned JSON. The nodes are flat lists, so depth is no obstacle."""

from __future__ import annotations

import json
import os
from array import array
from typing import Any

import numpy as np

from grader.common.errors import Refusal
from reference.data.dataset import Attribute
from reference.model.nodes import FIELDS, Nodes, branch_counts
from reference.model.tree import Tree

FORMAT = 1
MAX_BYTES = 1_000_000_000


def to_data(tree: Tree) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "attributes": [attribute._asdict() for attribute in tree.attributes],
        "target": tree.target._asdict(),
        "nodes": {name: getattr(tree.nodes, name).tolist() for name in FIELDS},
    }


def to_json(tree: Tree) -> str:
    return json.dumps(to_data(tree), separators=(",", ":")) + "\n"


def read_model(path: str | os.PathLike[str]) -> Tree:
    name = os.fspath(path)
    try:
        if os.path.getsize(name) > MAX_BYTES:
            raise Refusal(f"{name} is over 1 GB, which is the limit for a model.")
        with open(name, encoding="utf-8-sig") as file:
            data = json.load(file)
        if data["format"] != FORMAT:
            raise Refusal(
                f"{name} has format {data['format']!r}, and this version reads format {FORMAT}. "
                "Fit the tree again."
            )
        columns = {field: _column(field, data["nodes"][field]) for field in FIELDS}
        attributes = tuple(map(_attribute, data["attributes"]))
        return _checked(Tree(attributes, _attribute(data["target"]), Nodes(**columns)))
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}. Check the path.") from None
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
        raise Refusal(f"{name} is not a model ({cause}). Make one with `fit --save`.") from None


def _attribute(data: dict[str, Any]) -> Attribute:
    name, numeric, values = data["name"], data["numeric"], data["values"]
    _require(isinstance(name, str) and isinstance(numeric, bool), "an attribute is misdescribed")
    plain = isinstance(values, list) and all(isinstance(v, str | int | float) for v in values)
    _require(plain, f"the values of {name!r} are not a list of strings or numbers")
    return Attribute(name, numeric, tuple(values))


def _column(name: str, items: Any) -> Any:
    try:
        column = np.asarray(array("d" if name in ("gain", "cuts") else "i", items))
    except (TypeError, OverflowError) as error:
        raise ValueError(f"in {name!r}: {error}") from None
    _require(np.isfinite(column).all(), f"{name!r} holds a number that is not finite")
    return column


def _checked(tree: Tree) -> Tree:
    """A damaged file must be refused here, not give wrong answers later."""
    nodes, count = tree.nodes, len(tree.nodes)
    same = all(len(getattr(nodes, name)) == count for name in FIELDS if name != "cuts")
    _require(
        count and same and nodes.cut_count.sum() == len(nodes.cuts), "its lists differ in length"
    )
    parent, branch, inner = nodes.parent[1:], nodes.branch[1:], nodes.attribute >= 0
    ordered = (parent >= 0) & (parent < np.arange(1, count)) & (np.diff(nodes.keys) > 0)
    _require(nodes.parent[0] == -1 and ordered.all(), "its nodes do not form a tree")
    _require(np.array_equal(inner, np.diff(nodes.first_child) > 0), "a node has lost its children")
    for name, low, high in (
        ("attribute", -1, len(tree.attributes) - 1),
        ("label", 0, len(tree.target.values) - 1),
        ("hits", 1, nodes.size),
        ("cut_count", 0, np.inf),
    ):
        values = getattr(nodes, name)
        _require(((values >= low) & (values <= high)).all(), f"{name!r} is out of range")
    last = branch_counts(nodes, tree.attributes) - (inner & (nodes.fill == 0))
    declared = (branch >= np.minimum(nodes.fill[parent], 1)) & (branch <= last[parent])
    fills = (nodes.fill >= 0) & (nodes.fill <= last)
    _require(declared.all() and fills.all(), "a branch is out of range")
    owner = np.repeat(np.arange(count), nodes.cut_count)
    rising = (np.diff(nodes.cuts) > 0) | (np.diff(owner) > 0)
    on_numbers = np.append(tree.numeric, False)[nodes.attribute[owner]]
    _require(rising.all() and on_numbers.all(), "its cuts are out of place")
    return tree


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
