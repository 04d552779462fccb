"""Inside the worker: telling a flat list addressed by indices from nested nodes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import FunctionType
from typing import Any

from grader.sandbox.readers import Result

MAX_DEPTH = 6


def is_flat(result: Result) -> bool:
    """Judged by the two leaves of TREE_1, as `child` gives them."""
    root = result.value
    one, other = (result.names["child"](root, value) for value in ("round", "square"))
    return _are_cursors(one, other) or (_is_slice(one, root) and _is_slice(other, root))


def _are_cursors(one: Any, other: Any) -> bool:
    """They are bare indices, or hold the same whole tree and differ only in an index."""
    if type(one) is int:
        return type(other) is int
    if len(_fields(one)) != len(_fields(other)):
        return False
    pairs = list(zip(_fields(one), _fields(other), strict=True))
    differing = [pair for pair in pairs if pair[0] is not pair[1] and pair[0] != pair[1]]
    only_indices = all(type(field) is int for pair in differing for field in pair)
    return bool(differing) and only_indices and _holds(one, "shape", MAX_DEPTH)


def _is_slice(leaf: Any, root: Any) -> bool:
    """It is not stored in the root, but cut out of the root's own list of cells."""
    cells = [cell for cell in _cells(leaf) if cell is not None]
    if not cells or _holds(root, leaf, MAX_DEPTH):
        return False
    return all(any(cell is known for known in _cells(root)) for cell in cells)


def _cells(node: Any) -> list[Any]:
    """The items of a node that is a sequence, or that only wraps one."""
    fields = _fields(node)
    if not isinstance(node, Sequence):
        node = fields[0] if len(fields) == 1 else None
    return _fields(node) if isinstance(node, Sequence) else []


def _holds(thing: Any, wanted: Any, depth: int) -> bool:
    if thing is wanted or (isinstance(wanted, str) and thing == wanted):
        return True
    return depth > 0 and any(_holds(field, wanted, depth - 1) for field in _fields(thing))


def _fields(thing: Any) -> list[Any]:
    """What a value is directly made of."""
    if isinstance(thing, str | bytes | type):
        return []
    if isinstance(thing, Mapping):
        return [thing[key] for key in sorted(thing, key=repr)]
    if isinstance(thing, Sequence):
        return list(thing)
    if isinstance(thing, FunctionType):
        return [cell.cell_contents for cell in thing.__closure__ or ()]
    slots = [name for kind in type(thing).__mro__ for name in getattr(kind, "__slots__", ())]
    names = [*getattr(thing, "__dict__", ()), *slots]
    return [getattr(thing, name, None) for name in names if not name.startswith("__")]
