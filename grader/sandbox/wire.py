"""The parent's side of the wire: one line of JSON each way. Every answer is suspect."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from math import isfinite
from typing import Any, NamedTuple

from grader.common.faults import SENTENCES, Fault
from grader.rules.tables import Table
from grader.rules.trees import Node

MAX_LINE = 8_000_000
MAX_REMEMBERED = 5000
MAX_TEXT = 400
FRAME = re.compile(rb'File "decision_tree_create\.py", line (\d{1,7}|\?+) in (\S{1,100})')


class Call(NamedTuple):
    function: str  # "TREE_1", "compute_entropy", "compute_gain" or "create_tree"
    table: Table
    attr: int = 0  # the column that compute_gain is asked about
    secret: bool = False
    fresh: bool = False  # load the module again first
    mend: tuple[str, ...] = ()  # functions for which the parent answers; never when scoring


Answer = float | Node | Fault


class Garbled(Exception):
    """The worker sent something that the wire format does not allow."""


def plain_table(table: Table, with_tests: bool = False) -> list[Any]:
    return [table.columns, table.rows, table.tests if with_tests else []]


@lru_cache(maxsize=512)
def encode(call: Call) -> str:
    fields = {"function": call.function, "attr": call.attr, "fresh": call.fresh, "mend": call.mend}
    return json.dumps({**fields, "table": plain_table(call.table)}, separators=(",", ":"))


def request(batches: Iterable[Iterable[Call]]) -> str:
    return "[[" + "],[".join(",".join(map(encode, calls)) for calls in batches) + "]]"


def read(line: bytes, call: Call | None) -> tuple[str, Any]:
    """A message, with the answer to `call` decoded. A class mostly sends the same short lines."""
    return (_read_short if call and len(line) < MAX_REMEMBERED else _read)(line, call)


def _read(line: bytes, call: Call | None) -> tuple[str, Any]:
    key, content = parse(line)
    return key, answer(content, call) if call and key == "value" else content


_read_short = lru_cache(maxsize=512)(_read)


def parse(line: bytes) -> tuple[str, Any]:
    """The key and content of a message."""
    try:
        [(key, content)] = json.loads(line).items()
    except (ValueError, AttributeError, RecursionError):
        raise Garbled from None
    if key not in ("value", "fault", "consult"):
        raise Garbled
    return key, fault(content) if key == "fault" else content


def fault(data: Any) -> Fault:
    match data:
        case [
            str(kind),
            str(function),
            str(detail),
            str(error),
            int(line),
            list(within),
            int(outer),
        ] if (
            kind in SENTENCES
            and 0 <= line < 10**7
            and 0 <= outer < 10**7
            and len(within) <= 20
            and all(isinstance(name, str) for name in within)
        ):
            function, detail, error, *names = (
                t[:MAX_TEXT] for t in (function, detail, error, *within)
            )
            return Fault(kind, function, detail, error, line, tuple(names), outer)
    raise Garbled


def answer(data: Any, call: Call) -> float | Node:
    if call.function in ("TREE_1", "create_tree"):
        return _node(data, dict(call.table.attributes), len(call.table.attributes) + 1)
    if type(data) is not float or not isfinite(data):
        raise Garbled
    return data


def _node(data: Any, declared: dict[str, Any], room: int) -> Node:
    match data:
        case [str(label), list(children), None | str() as special, flaw]:
            why = None if flaw is None else fault(flaw)
            if not children and (label or why):
                return Node(label, (), special, why)
            if room and children and len(children) == len(declared.get(label, ())):
                below = (_node(child, declared, room - 1) for child in children)
                return Node(label, tuple(zip(declared[label], below, strict=True)), special, why)
    raise Garbled


def frames(dump: bytes) -> list[tuple[str, int]]:
    """The student's frames in the last stack that faulthandler wrote, outermost first."""
    stacks = (FRAME.findall(stack) for stack in reversed(dump.split(b"most recent call first")))
    found = next(filter(None, stacks), [])
    return [
        (name.decode("ascii", "replace"), int(line) if line.isdigit() else 0)
        for line, name in reversed(found)
    ]
