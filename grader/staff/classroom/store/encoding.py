"""Records as JSON, by field name, so that a field added later takes its default."""

from __future__ import annotations

from typing import Any, TypeVar

from cattrs import cols
from cattrs.preconf.json import make_converter

from grader.intake.choice import NoChoice
from grader.intake.entries import Entry
from grader.staff.classroom.store.records import Work

Value = TypeVar("Value")

_converter = make_converter(detailed_validation=False)


@_converter.register_unstructure_hook_factory(cols.is_namedtuple)
def _writer(kind: Any) -> Any:
    omit_if_default = True
    return cols.namedtuple_dict_unstructure_factory(kind, _converter, omit_if_default)


@_converter.register_structure_hook_factory(cols.is_namedtuple)
def _reader(kind: Any) -> Any:
    return cols.namedtuple_dict_structure_factory(kind, _converter)


def _work(data: dict[str, Any], _: object) -> Work | NoChoice:
    if "status" in data:
        return _converter.structure(data, NoChoice)
    return _converter.structure(data, Work)


_converter.register_structure_hook_func(lambda kind: kind == Work | NoChoice, _work)
# A download's entries can be read only while it is open, so none is stored.
_converter.register_unstructure_hook_func(lambda kind: kind == tuple[Entry, ...], lambda _: [])
_converter.register_structure_hook_func(lambda kind: kind == tuple[Entry, ...], lambda *_: ())


def encode(value: object, kind: Any = None) -> str:
    """`kind` is the value's type, where the value does not show it."""
    return _converter.dumps(value, kind, separators=(",", ":"))


def decode(text: str | bytes, kind: type[Value]) -> Value:
    """The value that `encode` wrote."""
    return _converter.loads(text, kind)
