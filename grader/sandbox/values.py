"""Values on the wire. JSON has no tuples, trees or examples, so those travel under a tag."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

from grader.kit.trees import Cut, Leaf, Split
from grader.rules.tables import Attribute, Row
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
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, Iterable):
        return [encode(item) for item in value]
    raise NotPlain(f"a {type(value).__name__} is not a plain value")


def decode(data: Any) -> Any:
    """What `encode` was given, with each sequence a PVector and each mapping a PMap."""
    if not isinstance(data, list | dict):
        return data
    from pyrsistent import pmap, pvector  # slow to load, and the parent seldom needs it

    if isinstance(data, list):
        return pvector([decode(item) for item in data])
    [(tag, content)] = data.items()
    if tag == "examples":
        names, rows = content
        return _examples(tuple(names), tuple(map(tuple, rows)))
    if tag == "mapping":
        return pmap({decode(key): decode(item) for key, item in content})
    if tag == "Attribute":
        name, values = content
        return Attribute(sys.intern(name), pvector(values))
    return RECORDS[tag](*map(decode, content))


def column_names(arguments: Iterable[Any]) -> set[str]:
    """The keys of the examples among some decoded arguments."""
    firsts = [one[0] for one in arguments if isinstance(one, Sequence) and len(one)]
    return {name for first in firsts if isinstance(first, Mapping) for name in first}


@lru_cache(maxsize=256)  # a named table is used for many calls
def _examples(names: tuple[str, ...], rows: tuple[Row, ...]) -> Any:
    from grader.kit.inputs import as_examples

    return as_examples([sys.intern(name) for name in names], rows)
