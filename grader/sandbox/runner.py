"""Calling one submission's functions. An accident costs a worker; the next call gets another."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, Self

from grader.common.faults import HALTS, TOP_LEVEL, Fault
from grader.rules.tables import Table
from grader.sandbox import wire
from grader.sandbox.calls import Call, Garbled, Setting
from grader.sandbox.connection import Connection, out_of_time
from grader.sandbox.launch import Launcher
from grader.sandbox.limits import Limits
from grader.sandbox.watchdog import Allowance

MAX_STOPS = 2  # of one function, after which it is not called again
LOADING_FACTOR = 3  # loading may import half of the standard library from a cold disk
LONG_TABLE = 100  # rows; a longer table gets a call's time for each so many


class Runner:
    """One submission, loaded in a worker. Use it in a `with` block."""

    def __init__(
        self,
        source: str,
        setting: Setting,
        limits: Limits,
        public: Iterable[Table],
        launcher: Launcher,
    ) -> None:
        self.source, self.setting, self.limits, self.launcher = source, setting, limits, launcher
        self.public = public
        self.unloadable: Fault | None = None  # why none of the file can be called
        self.claims_bonus = False
        self.stalled = False
        self.stops: Counter[Hashable] = Counter()
        self._live: Connection | None = None
        self._spent = 0.0
        self._saw_secret = False

    def __enter__(self) -> Self:
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the worker, if there is one."""
        if self._live:
            connection, self._live = self._live, None
            connection.close()
            self._spent = connection.watchdog.spent

    def ask(self, batches: Sequence[Sequence[Call]]) -> list[list[Any]]:
        """The answers to each batch of calls. A batch ends at its first fault."""
        answers: list[list[Any]] = [[] for _ in batches]
        for number, answer in self.stream(batches):
            answers[number].append(answer)
        return answers

    def stream(self, batches: Sequence[Sequence[Call]]) -> Iterator[tuple[int, Any]]:
        """As `ask`, but each answer as it arrives, with its batch's number."""
        sent = 0  # many batches go at once, so that the worker never waits for the judging
        try:
            for number, calls in enumerate(batches):
                if number >= sent or not self._live:
                    if refusal := self._prepare(calls[0]):
                        sent = 0
                        yield number, refusal
                        continue
                    sent = number + self._send_alike(batches[number:])
                for call in calls:
                    answer = self._receive(call)
                    yield number, answer
                    if isinstance(answer, Fault):
                        break
        except GeneratorExit:  # the answers still on their way must not go to later calls
            self.close()
            raise

    def call(self, call: Call) -> Any:
        """The answer to one call, or a fault."""
        [[answer]] = self.ask([[call]])
        return answer

    def spy_on(self, spied: str, calls: Sequence[Call]) -> dict[int, bool]:
        """Make the calls on this copy of the source. For each spy: did it see a mutable value?"""
        if not calls or self._prepare(calls[0]._replace(function=TOP_LEVEL)):
            return {}
        try:
            if isinstance(self._command("load", source=spied, skipped=[]), Fault):
                return {}
            self.ask([[call] for call in calls])
            return _read_sightings(self._command("sightings") if self._live else [])
        finally:
            self.close()  # the next worker gets the file as it was written

    def _prepare(self, call: Call) -> Fault | None:
        """Have a worker ready, or say why the call cannot be made."""
        if self.stops[call.function] >= MAX_STOPS:
            return Fault("unrun", call.function, "it was stopped twice already")
        if self._spent > self.limits.total_seconds:
            return out_of_time(call.function, self.limits)
        if self._saw_secret and not call.secret:  # or it could tell the student what it saw
            self.close()
        if self._live and self._live.watchdog.stopped_for:  # it answered just as it was stopped
            self.close()
        if not self._live and not self.unloadable:
            self._start()
        self._saw_secret = call.secret
        return self.unloadable

    def _start(self) -> None:
        self._live = Connection(self.launcher.start(), self.setting, self.limits, self._spent)
        self._live.greet()
        tables = {table.name: [table.columns, table.rows, table.tests] for table in self.public}
        self._command("tables", tables=tables)
        match self._command("load", source=self.source, skipped=[]):
            case Fault() as fault:
                self.unloadable = fault
            case [bool(claims_bonus), []]:
                self.claims_bonus |= claims_bonus
            case [_, [fault, *_]]:
                try:
                    self.unloadable = wire.read_fault(fault)
                except Garbled:
                    self.unloadable = Fault("garbled", TOP_LEVEL)

    def _send_alike(self, batches: Sequence[Sequence[Call]]) -> int:
        """Send the leading batches that this worker may see. Gives how many those are."""
        assert self._live
        alike = list(takewhile(lambda calls: calls[0].secret == self._saw_secret, batches))
        self._live.send(wire.request(alike))
        return len(alike)

    def _command(self, command: str, **fields: object) -> Any:
        assert self._live
        self._live.send(json.dumps([[{"command": command, **fields}]]))
        return self._await(TOP_LEVEL, LOADING_FACTOR, None)

    def _receive(self, call: Call) -> Any:
        rows = sum(len(table.rows) for table in call.tables)
        return self._await(call.function, max(1, rows / LONG_TABLE), call)

    def _await(self, function: str, factor: float, call: Call | None) -> Any:
        assert self._live
        allowance = Allowance(self.limits.cpu_seconds * factor, self.limits.wait_seconds * factor)
        answer = self._live.receive(function, allowance, call, self.source)
        if isinstance(answer, Fault) and answer.kind in HALTS:
            self.stops[function] += 1
            self.stalled |= answer.kind == "asleep"
            self.close()
        return answer


def _read_sightings(data: Any) -> dict[int, bool]:
    seen = {}
    for pair in data if isinstance(data, list) else ():
        match pair:
            case [int(place), bool(mutable)]:
                seen[place] = mutable
    return seen
