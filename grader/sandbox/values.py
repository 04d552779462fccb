"""Values on the wire. JSON has no tuples, trees or examples, so those travel under a tag."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from grader.rules.given_trees import Cut, Leaf, Split
from grader.rules.tables import Attribute
from grader.sandbox.calls import Callback, Examples, Pairs

RECORDS: dict[str, Any] = {kind.__name__: kind for kind in (Attribute, Leaf, Split, Cut, Callback)}


class NotPlain(TypeError):
    """A value cannot travel. Any other error comes from the code that makes it lazily."""


def encode(value: Any) -> Any:
    """The value as JSON data. It raises NotPlain for any other value.

    >>> encode(Split("size", {1: Leaf("no")}, "no"))
    {'Split': ['size', {'mapping': [[1, {'Leaf': ['no']}]]}, 'no']}
    """
    if value is None or type(value) in (bool, int, float, str):
        return value
    if type(value) is tuple:  # the commonest, and the tests below are slow
        return [encode(item) for item in value]
    if isinstance(value, Examples):
        return {"examples": [value.table.names, value.table.rows]}
    if type(value) in RECORDS.values():
        return {type(value).__name__: [encode(field) for field in value]}
    if isinstance(value, Pairs | Mapping):
        pairs = value.pairs if isinstance(value, Pairs) else value.items()
        return {"mapping": [[encode(key), encode(item)] for key, item in pairs]}
    if isinstance(value, str):
        return str.__str__(value)
    from numbers import Integral, Real  # the parent, which starts in a hurry, never gets here

    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, Iterable):
        return [encode(item) for item in value]
    raise NotPlain(f"a {type(value).__name__} is not a plain value")
