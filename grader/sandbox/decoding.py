"""Values off the wire. It is apart from `values.py`, since pyrsistent is slow to load."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from pyrsistent import pmap, pvector

from grader.kit.inputs import as_examples
from grader.rules.tables import Attribute, Row
from grader.sandbox.values import RECORDS


def decode(data: Any) -> Any:
    """What `values.encode` was given, with each sequence a PVector and each mapping a PMap."""
    if not isinstance(data, list | dict):
        return data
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
    return as_examples([sys.intern(name) for name in names], rows)
