"""The parent's side of the wire: one line of JSON each way. Every answer is suspect."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from math import isfinite
from typing import Any, Literal, NamedTuple, get_args

from grader.common.faults import MAX_FRAMES, SENTENCES, TOP_LEVEL, Fault, Frame
from grader.sandbox import values
from grader.sandbox.calls import Call, Garbled, Reader
from grader.sandbox.sorts import Sort

MAX_LINE = 2_000_000  # bytes in one message
MAX_TEXT = 400  # characters in one text of a message
SORTS: tuple[Sort, ...] = get_args(Sort)
MAX_LINE_NUMBER = 10**7
MAX_REMEMBERED = 5000  # bytes of a message whose decoding is worth keeping

_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Message(NamedTuple):
    """What a worker says: a result, why there is none, or a stand-in's question."""

    kind: Literal["value", "fault", "question"]
    content: Any


def request(batches: Iterable[Iterable[Call]]) -> str:
    """Batches of calls as one line. The worker leaves a batch at its first fault."""
    encoded = ("[" + ",".join(map(encode, calls)) + "]" for calls in batches)
    return "[" + ",".join(encoded) + "]"


def prepare(calls: Iterable[Call]) -> None:
    """Encode these calls now, so that the worker will not have to wait for that."""
    for call in calls:
        _fields(call)


def encode(call: Call) -> str:
    """One call as JSON."""
    if call.edit is None:
        return "{" + _fields(call) + "}"
    return f'{{"edit":{json.dumps(call.edit)},{_fields(call._replace(edit=None))}}}'


@lru_cache(maxsize=1024)  # every student of a class gets the same calls, and so does every variant
def _fields(call: Call) -> str:
    fields = {
        "command": "call",
        "function": call.function,
        "arguments": values.encode(call.arguments),
        "reader": call.reader.name,
        "details": call.details,
        "fresh": call.fresh,
        "stand_ins": call.stand_ins,
        "size": sum(len(table.rows) + len(table.attributes) for table in call.tables),
    }
    return _as_json(fields)[1:-1]


def read(line: bytes, call: Call | None) -> Message:
    """A message, with the answer to `call` checked by its reader."""
    if call and call.edit and call.edit.choices:
        return _read_each(parse(line), call.edit.choices, call._replace(edit=None))
    if call and len(line) < MAX_REMEMBERED:  # a class mostly sends the same short lines
        return _read_short(line, call._replace(edit=None) if call.edit else call)
    return _read(line, call)


def _read_each(message: Message, count: int, call: Call) -> Message:
    """The answers of all the variants in one text. Each is a line, and many are alike."""
    if message.kind != "value":
        return message
    if not isinstance(message.content, list) or len(message.content) != count:
        raise Garbled
    lines = [read_text(one, MAX_LINE).encode(errors="replace") for one in message.content]
    answers = {line: read(line, call) for line in set(lines)}
    if any(answer.kind == "question" for answer in answers.values()):
        raise Garbled
    return Message("value", [answers[line].content for line in lines])


def _read(line: bytes, call: Call | None) -> Message:
    message = parse(line)
    if call and message.kind == "value":
        return Message("value", call.reader.check(message.content, call))
    return message


_read_short = lru_cache(maxsize=1024)(_read)


def parse(line: bytes) -> Message:
    """The kind and content of a message."""
    try:
        [(kind, content)] = json.loads(line).items()
    except (ValueError, AttributeError, RecursionError):
        raise Garbled from None
    if kind not in ("value", "fault", "question"):
        raise Garbled
    return Message(kind, read_fault(content) if kind == "fault" else content)


def read_fault(data: Any) -> Fault:
    """A fault, with each of its fields checked and cut to size."""
    if not isinstance(data, list) or len(data) != len(Fault._fields):
        raise Garbled
    kind, function, detail, error, line, within, outer, subject = data
    if read_text(kind) not in SENTENCES or not isinstance(within, list):
        raise Garbled
    return Fault(
        kind,
        read_text(function),
        read_text(detail),
        read_text(error),
        _read_line_number(line),
        tuple(map(read_text, within[:MAX_FRAMES])),
        _read_line_number(outer),
        read_text(subject),
    )


def read_text(data: Any, most: int = MAX_TEXT) -> str:
    """A text, cut to size."""
    if not isinstance(data, str):
        raise Garbled
    return data[:most]


def read_loaded(data: Any) -> Fault | tuple[bool, list[Fault]]:
    """The answer to "load": whether the bonus is claimed, and what top-level statements raised."""
    with suppress(Garbled):
        match data:
            case [bool(claims_bonus), list(faults)]:
                return claims_bonus, [read_fault(fault) for fault in faults[:MAX_FRAMES]]
    return Fault("garbled", TOP_LEVEL)


def read_sightings(data: Any) -> dict[int, frozenset[Sort]]:
    """The answer to "sightings": the sorts of value that the spy saw at each place."""
    seen = {}
    for pair in data if isinstance(data, list) else ():
        match pair:
            case [int(place), list(sorts)]:
                seen[place] = frozenset(sort for sort in sorts if sort in SORTS)
    return seen


def _read_line_number(data: Any) -> int:
    if type(data) is not int or not 0 <= data < MAX_LINE_NUMBER:
        raise Garbled
    return data


def _check_number(data: Any, call: Call) -> float:
    if type(data) is not float or not isfinite(data):
        raise Garbled
    return data


def _check_value(data: Any, call: Call) -> Any:
    from grader.sandbox.decoding import decode  # slow to load, and not every homework needs it

    try:
        return decode(data)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Garbled from None


# The readers that every worker has. A homework can add its own.
NUMBER = Reader("number", _check_number)
VALUE = Reader("value", _check_value)


def frames(dump: bytes, file: str) -> list[Frame]:
    """The student's frames in the last stack that faulthandler wrote, outermost first."""
    pattern = rf'File "{re.escape(file)}", line (\d{{1,7}}|\?+) in (\S{{1,100}})'
    for stack in reversed(dump.decode("ascii", "replace").split("most recent call first")):
        if found := re.findall(pattern, stack):
            return [(name, int(line) if line.isdigit() else 0) for line, name in reversed(found)]
    return []
