"""What the parent can ask of a worker: to call a named function on plain arguments."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from grader.rules.tables import Table

RIGHT_VALUES = "the_right"  # the name under which a variant finds the homework's RightValues
CHOICE = "__n__"  # and that of the switch, where one text holds many variants


class Examples(NamedTuple):
    """As an argument: the table's rows, which arrive as a PVector of PMaps."""

    table: Table


class Pairs(NamedTuple):
    """As an argument, or inside one: keys and values, which arrive as a PMap."""

    pairs: tuple[tuple[Hashable, Hashable], ...]


class Callback(NamedTuple):
    """As an argument: a function, which one of the homework's CALLBACKS makes in the worker."""

    name: str
    arguments: tuple[Hashable, ...]  # of its maker


class Reader(NamedTuple):
    """How a result comes back: the worker makes it plain, and the parent checks what it says."""

    name: str  # of one of the worker's readers
    check: Callable[[Any, "Call"], Hashable]  # raises Garbled at anything unexpected


class Edit(NamedTuple):
    """New text for one top-level statement of the file."""

    line: int  # where the statement starts
    text: str
    dependents: tuple[int, ...] = ()  # where the statements start that must run again with it
    choices: int = 0  # the variants in it, if it has a switch; the answer then has one for each


class Call(NamedTuple):
    """One call of one function of the student's."""

    function: str
    arguments: tuple[Hashable, ...] | None  # see `values.encode`; None reads a variable instead
    reader: Reader
    details: tuple[Hashable, ...] = ()  # further arguments for the reader
    secret: bool = False  # the arguments come from a staff-only table
    fresh: bool = False  # load the file again first
    stand_ins: tuple[str, ...] = ()  # the student's functions for which the parent answers
    edit: Edit | None = None  # make the call on this variant of the file instead

    @property
    def account(self) -> tuple[object, ...]:
        """Calls that end a worker are counted by this, so that one loop does not cost the rest."""
        return self.function, self.stand_ins, self.edit is not None

    @property
    def time_factor(self) -> float:
        """An edit that makes the code slow is no cure, and is not worth waiting for."""
        return 0.3 + 0.002 * self.edit.choices if self.edit else 1

    @property
    def tables(self) -> list[Table]:
        """The tables among the arguments. Larger ones get more time and deeper recursion."""
        return [one.table for one in self.arguments or () if isinstance(one, Examples)]


class Setting(NamedTuple):
    """What a worker must be told about the homework."""

    file: str  # the name that the submission has in tracebacks
    module: str  # has the homework's READERS, STAND_INS and RightValues, for the worker
    answer_for: Callable[[str, Any], object]  # answers a stand-in's question, in the parent


class Garbled(Exception):
    """The worker sent something that the wire format does not allow."""
