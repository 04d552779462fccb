"""Inside the worker: the student's file, and the commands that the parent can give about it."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from importlib import import_module
from types import ModuleType
from typing import Any

from grader.common.faults import TOP_LEVEL, CallFailed, Fault, capture
from grader.rules.tables import Attribute
from grader.sandbox.calls import CHOICE, RIGHT_VALUES, Callback
from grader.sandbox.counted_rows import Reads
from grader.sandbox.decoding import column_names, decode
from grader.sandbox.meter import Meter
from grader.sandbox.program import Names, Program
from grader.sandbox.readers import READERS, Result
from grader.sandbox.sorts import SPY
from grader.sandbox.spy import Spy
from grader.sandbox.stand_ins import Ask, StandIn

BONUS_FLAG = "I_DID_THE_BONUS"
PLACEHOLDERS = (None, NotImplemented, Ellipsis)
# Frames for recursion, beside some for each row and attribute. Runaway recursion should end soon,
# and sooner still in the many variants that the search for a faulty line tries.
FRAMES, FRAMES_EACH = 400, 8
VARIANT_FRAMES, VARIANT_FRAMES_EACH = 45, 4
# Rounds of a variant's loops in one call, and cells that it reads, beside some for each pair of
# rows and attributes.
ROUNDS, ROUNDS_EACH = 500, 30
READS, READS_EACH = 1000, 40

_as_json = json.JSONEncoder().encode  # bound now, since the student's code may change the module


class Student:
    """One submission. `homework` is the module with its READERS, STAND_INS and RightValues.

    It may also have CALLBACKS, and a `claims_bonus(names)` to take the place of the flag.
    """

    program: Program

    def __init__(self, file: str, homework: ModuleType, ask: Ask) -> None:
        self.file, self.homework, self.ask = file, homework, ask
        self.readers = {**READERS, **homework.READERS}
        self.spy, self.reads = Spy(), Reads()
        # The file comes back after each copy with spies in it.
        self._program_for = lru_cache(maxsize=2)(
            partial(Program, file=file, given={"print": _print, SPY: self.spy})
        )
        self.right_values = homework.RightValues(ask)
        self.names: Names = {}
        self.as_loaded: Names = {}
        self.stand_ins: list[StandIn] = []
        self.skipped: list[int] = []
        self.edit: list[Any] | None = None
        self.commands: dict[str, Callable[..., object]] = {
            "load": self.load,
            "call": self.call,
            "sightings": self.sightings,
            "work": lambda: self.meter.read(),
        }

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """Carry out one request. Whatever goes wrong becomes a fault."""
        match request.get("edit"):
            case [*edit, choices] if choices:  # one message for all is far quicker than one each
                given = request["arguments"] and list(map(decode, request["arguments"]))
                shared = {**request, "arguments": given, "edit": [*edit, 0]}
                each = ({**shared, "choice": choice} for choice in range(choices))
                return {"value": [_as_json(self.answer(one)) for one in each]}
        try:
            return {"value": self.commands[request.pop("command")](**request)}
        except CallFailed as failed:
            return {"fault": failed.fault}
        except BaseException as error:
            return {"fault": capture(error, request.get("function", TOP_LEVEL), self.file)}

    def load(self, source: str, skipped: list[int], counts_loops: bool) -> tuple[bool, list[Fault]]:
        """Run the file. Gives whether it claims the bonus, and what its top level raised."""
        self.spy.forget()
        self.program = self._program_for(source, counts_loops=counts_loops)
        self.skipped = skipped
        faults = self._run([], self.program)
        claims_bonus = getattr(self.homework, "claims_bonus", _has_flag)
        return claims_bonus(self.names), faults

    def call(
        self,
        function: str,
        arguments: list[Any] | None,
        reader: str,
        details: list[Any],
        fresh: bool,
        stand_ins: list[str],
        size: int,
        edit: list[Any] | None = None,
        choice: int = 0,
    ) -> object:
        """Call a function, or read a variable, and give the result as the reader makes it."""
        is_switch = bool(edit) != bool(self.edit)
        if fresh or is_switch or stand_ins != [one.name for one in self.stand_ins]:
            self._run(stand_ins, self.program.counted if edit else self.program)
        self._seed()
        given = None if arguments is None else list(map(self._argument, arguments))
        if not edit:
            for stand_in in self.stand_ins:
                stand_in.new_call()
            sys.setrecursionlimit(FRAMES + FRAMES_EACH * size)
            return self._result(function, given, reader, details)
        sys.setrecursionlimit(VARIANT_FRAMES + VARIANT_FRAMES_EACH * size)
        self.spy.rounds_left = ROUNDS + ROUNDS_EACH * size**2
        self.reads.left = READS + READS_EACH * size**2
        given = given and list(map(self.reads.counted, given))

        def variant() -> object:
            self._become_variant([*edit[:-1], choice], given or [])
            return self._result(function, given, reader, details)

        return self.meter.run(variant, max(1, size), is_as_written=not edit[1])

    def _result(
        self, function: str, given: list[Any] | None, reader: str, details: list[Any]
    ) -> object:
        value: Any = self.names.get(function)
        if any(value is placeholder for placeholder in PLACEHOLDERS):
            raise CallFailed(Fault("todo" if function in self.names else "missing", function))
        if given is not None:
            value = value(*given)
        result = Result(value, function, self.names, self.file, given or ())
        return self.readers[reader](result, *details)

    @cached_property
    def meter(self) -> Meter:
        """Of the variants' work."""
        return Meter(lambda: self.spy.rounds_left + self.reads.left)

    def sightings(self) -> list[tuple[int, list[str]]]:
        """The sorts of value that the spy has seen at each place."""
        return [(place, sorted(sorts)) for place, sorts in self.spy.sightings.items()]

    def _argument(self, data: Any) -> Any:
        value = decode(data)
        if isinstance(value, Callback):
            return self.homework.CALLBACKS[value.name](*value.arguments)
        return value

    def _run(self, stand_ins: list[str], program: Program) -> list[Fault]:
        """Run the file afresh. Stand-ins are placed as it runs, so that aliases get them too."""
        self.stand_ins = [
            StandIn(name, self.homework.STAND_INS[name], self.ask) for name in stand_ins
        ]
        self.edit = None
        self._seed()
        self.spy.rounds_left = ROUNDS
        self.names, faults = program.run(self.skipped, self._place_stand_ins if stand_ins else None)
        self.as_loaded = dict(self.names)
        return faults

    def _seed(self) -> None:
        """Random tie-breaks are legal, and reports must repeat. Other files are spared the time."""
        if self.program.mentions_random:
            import_module("random").seed(0)

    def _place_stand_ins(self, names: Names) -> None:
        for stand_in in self.stand_ins:
            stand_in.take_place(names)

    def _become_variant(self, edit: list[Any], arguments: list[Any]) -> None:
        """Undo the last edit and make this one. The marks are final by now."""
        attributes = [one for one in arguments if isinstance(one, Attribute)]
        if attributes:
            self.spy.class_attr = self.right_values.class_attr = attributes[-1]
        if self.program.has_spies:
            self.spy.names = column_names(arguments)
        if edit != self.edit:
            self.edit = [None]  # in case this one raises
            self.names.clear()
            line, text, dependents, choice = edit
            self.names.update(self.as_loaded, **{RIGHT_VALUES: self.right_values, CHOICE: choice})
            self.program.counted.run_edit(self.names, line, text, dependents)
            self._place_stand_ins(self.names)
            self.edit = edit


def _has_flag(names: Names) -> bool:
    return bool(names.get(BONUS_FLAG))


def _print(*values: object, file: Any = None, **options: Any) -> None:
    """Output is dropped before it is formatted, so that debugging prints cost no time."""
    if (file or sys.stdout) not in (sys.__stdout__, sys.__stderr__):
        print(*values, file=file, **options)
