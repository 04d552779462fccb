"""What the parent can ask of a worker: to call a named function on plain arguments."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from grader.rules.tables import Table


class Examples(NamedTuple):
    """As an argument: the table's rows, which arrive as a PVector of PMaps."""

    table: Table


class Reader(NamedTuple):
    """How a result comes back: the worker makes it plain, and the parent checks what it says."""

    name: str  # of one of the worker's readers
    check: Callable[[Any, Call], Hashable]  # raises Garbled at anything unexpected


class Call(NamedTuple):
    """One call of one function of the student's."""

    function: str
    arguments: tuple[Hashable, ...] | None  # see `values.encode`; None reads a variable instead
    reader: Reader
    details: tuple[Hashable, ...] = ()  # further arguments for the reader
    secret: bool = False  # the arguments come from a staff-only table
    fresh: bool = False  # load the file again first
    stand_ins: tuple[str, ...] = ()  # the student's functions for which the parent answers

    @property
    def tables(self) -> list[Table]:
        """The tables among the arguments. Larger ones get more time and deeper recursion."""
        return [one.table for one in self.arguments or () if isinstance(one, Examples)]


class Setting(NamedTuple):
    """What a worker must be told about the homework."""

    file: str  # the name that the submission has in tracebacks
    module: str  # has the homework's READERS and STAND_INS, and is loaded in the worker
    answer_for: Callable[[str, Any], object]  # answers a stand-in's question, in the parent


class Garbled(Exception):
    """The worker sent something that the wire format does not allow."""
