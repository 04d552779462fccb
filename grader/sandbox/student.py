"""Inside the worker: the student's file, and the commands that the parent can give about it."""

from __future__ import annotations

import random
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from grader.common.faults import TOP_LEVEL, CallFailed, Fault, capture
from grader.kit import inputs
from grader.rules.tables import Attribute, Table
from grader.sandbox import values
from grader.sandbox.program import Names, Program
from grader.sandbox.readers import READERS, Result
from grader.sandbox.spy import SPY, Spy
from grader.sandbox.stand_ins import Ask, StandIn

BONUS_FLAG = "I_DID_THE_BONUS"
PLACEHOLDERS = (None, NotImplemented, Ellipsis)


class Student:
    """One submission. `homework` is the module with its READERS and STAND_INS."""

    program: Program

    def __init__(self, file: str, homework: ModuleType, ask: Ask) -> None:
        self.file, self.homework, self.ask = file, homework, ask
        self.readers = {**READERS, **homework.READERS}
        self.spy = Spy()
        self.names: Names = {}
        self.stand_ins: list[str] = []
        self.skipped: list[int] = []
        self.commands: dict[str, Callable[..., object]] = {
            "tables": self.provide_tables,
            "load": self.load,
            "call": self.call,
            "sightings": self.sightings,
        }

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """Carry out one request. Whatever goes wrong becomes a fault."""
        try:
            random.seed(0)  # random tie-breaks are legal, and reports must repeat
            return {"value": self.commands[request.pop("command")](**request)}
        except CallFailed as failed:
            return {"fault": failed.fault}
        except BaseException as error:
            return {"fault": capture(error, request.get("function", TOP_LEVEL), self.file)}

    def provide_tables(self, tables: dict[str, Any]) -> None:
        """Give the kit the public tables, whose files the worker cannot read."""
        for name, (columns, rows, tests) in tables.items():
            *attributes, class_attr = (Attribute(*column) for column in columns)
            inputs.PROVIDED[name] = Table(
                tuple(attributes), class_attr, tuple(map(tuple, rows)), tuple(map(tuple, tests))
            )

    def load(self, source: str, skipped: list[int]) -> tuple[bool, list[Fault]]:
        """Run the file. Gives whether it claims the bonus, and what its top level raised."""
        self.program = Program(source, self.file, {"print": _print, SPY: self.spy})
        self.skipped = skipped
        faults = self._run([])
        return bool(self.names.get(BONUS_FLAG)), faults

    def call(
        self,
        function: str,
        arguments: list[Any] | None,
        reader: str,
        details: list[Any],
        fresh: bool,
        stand_ins: list[str],
        size: int,
    ) -> object:
        """Call a function, or read a variable, and give the result as the reader makes it."""
        if fresh or stand_ins != self.stand_ins:
            self._run(stand_ins)
            random.seed(0)
        # Room to recurse over the rows, and no more: runaway recursion should end soon.
        sys.setrecursionlimit(400 + 8 * size)
        value = self.names.get(function)
        if any(value is placeholder for placeholder in PLACEHOLDERS):
            raise CallFailed(Fault("todo" if function in self.names else "missing", function))
        if arguments is not None:
            value = value(*map(values.decode, arguments))  # type: ignore[misc]
        return self.readers[reader](Result(value, function, self.names, self.file), *details)

    def sightings(self) -> list[tuple[int, bool]]:
        """For each place that the spy has seen, whether a mutable value passed there."""
        return list(self.spy.sightings.items())

    def _run(self, stand_ins: list[str]) -> list[Fault]:
        """Run the file afresh. Stand-ins are placed as it runs, so that aliases get them too."""
        self.stand_ins = stand_ins
        if not stand_ins and not self.skipped:
            try:
                self.names = self.program.run()  # quicker, and right for most files
                return []
            except BaseException:
                pass
        placed = [StandIn(name, self.homework.STAND_INS[name], self.ask) for name in stand_ins]

        def place_stand_ins(names: Names) -> None:
            for stand_in in placed:
                stand_in.take_place(names)

        self.names, faults = self.program.run_each(self.skipped, place_stand_ins)
        return faults


def _print(*values: object, file: Any = None, **options: Any) -> None:
    """Output is dropped before it is formatted, so that debugging prints cost no time."""
    if (file or sys.stdout) not in (sys.__stdout__, sys.__stderr__):
        print(*values, file=file, **options)
