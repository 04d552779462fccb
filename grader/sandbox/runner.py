"""Calling one submission's functions. An accident costs a worker; the next call gets another."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, Self

from grader.common.errors import GraderFault
from grader.common.faults import IMPORT, Fault, locate
from grader.engine.rubric import Rubric
from grader.sandbox import wire
from grader.sandbox.launch import Launcher, Worker
from grader.sandbox.loops import blame_loop
from grader.sandbox.oracle import consult
from grader.sandbox.watchdog import Allowance, Watchdog
from grader.sandbox.wire import Answer, Call, Garbled

HALTS = frozenset({"timeout", "asleep", "memory", "crashed", "garbled", "unrun"})
STRIKES = 2
START_SECONDS = 30
MAX_DUMP = 100_000


class Runner:
    def __init__(self, source: str, rubric: Rubric, launcher: Launcher) -> None:
        self.source, self.limits, self.launcher = source, rubric.limits, launcher
        self.public = rubric.public
        self.load_fault: Fault | None = None
        self.claims_bonus = False
        self.stalled = False
        self.strikes: Counter[str] = Counter()
        self._live: tuple[Worker, Watchdog] | None = None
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
        if self._live:
            (worker, watchdog), self._live = self._live, None
            watchdog.stop()
            worker.close()
            self._spent = watchdog.spent

    def ask(self, batches: Sequence[Sequence[Call]]) -> Iterator[tuple[int, Call, Answer]]:
        """Each answer with its batch's number. A batch ends at its first fault. Take them all."""
        sent = 0  # many batches go at once, so that the worker never waits for the judging
        for number, calls in enumerate(batches):
            if number >= sent or not self._live:
                if refusal := self._prepare(calls[0]):
                    sent = 0
                    yield number, calls[0], refusal
                    continue
                alike = list(takewhile(lambda b: b[0].secret == self._saw_secret, batches[number:]))
                sent = number + len(alike)
                self._send(wire.request(alike))
            for call in calls:
                scale = max(1, len(call.table.rows) / 100)
                answer: Answer = self._receive(call.function, scale, call)
                yield number, call, answer
                if isinstance(answer, Fault):
                    break

    def one(self, call: Call) -> Answer:
        [(_, _, answer)] = self.ask([[call]])
        return answer

    def probe(self, spied: str, calls: Sequence[Call]) -> dict[int, bool]:
        """Make the calls on this copy of the source. For each spy: did it see a mutable value?"""
        if not calls or self._prepare(Call("probe", calls[0].table)):
            return {}
        if self._command("probe", source=spied) is not None:
            self.close()  # the next worker gets the file as it was written
            return {}
        list(self.ask([[call] for call in calls]))
        match self._live and self._command("sightings"):
            case list(pairs):
                valid = (pair for pair in pairs if isinstance(pair, list) and len(pair) == 2)
                return {place: bool(mutable) for place, mutable in valid if type(place) is int}
        return {}

    def looks_flat(self) -> bool:
        """Whether TREE_1's nodes look like places in one list. Ask right after reading it."""
        return bool(self._live) and self._command("flat") is True

    def _prepare(self, call: Call) -> Fault | None:
        """Have a worker ready, or say why the call cannot be made."""
        if self.strikes[call.function] >= STRIKES:
            return Fault("unrun", call.function, "it was stopped twice already")
        if self._spent > self.limits.total_seconds:
            return self._out_of_time(call.function)
        if self._saw_secret and not call.secret:  # or it could tell the student what it saw
            self.close()
        if self._live and self._live[1].verdict:  # it answered just as it was being stopped
            self.close()
        if not self._live and not self.load_fault:
            self._start()
        self._saw_secret = call.secret
        return self.load_fault

    def _out_of_time(self, function: str) -> Fault:
        return Fault("unrun", function, f"your code used up its {self.limits.total_seconds:g} s")

    def _start(self) -> None:
        worker = self.launcher.start()
        watchdog = Watchdog(worker, self.limits, self._spent)
        self._live = worker, watchdog
        self._send(json.dumps(self.limits._asdict()))
        watchdog.awaited = Allowance(START_SECONDS, START_SECONDS)
        line, dump = self._read(worker)
        if line != b'{"value": "ready"}\n':
            said = dump.decode(errors="replace").strip().rpartition("\n")[2][-500:]
            hint = ". Set up with `python run.py grader FILE`" * ("No module named" in said)
            raise GraderFault(f"the worker did not start: {said}{hint}")
        tables = {table.name: wire.plain_table(table, with_tests=True) for table in self.public}
        loaded = self._command("load", source=self.source, tables=tables)
        self.load_fault = loaded if isinstance(loaded, Fault) else None
        self.claims_bonus = self.claims_bonus or loaded is True

    def _command(self, name: str, **fields: object) -> Any:
        self._send(json.dumps([[{"function": name, **fields}]]))
        # Loading may import half of the standard library from a cold disk.
        return self._receive(IMPORT, 3, None)

    def _send(self, line: str) -> None:
        assert self._live
        worker, watchdog = self._live
        watchdog.awaited = watchdog.awaited or Allowance(*self.limits[:2])  # it may never read
        try:
            worker.requests.write(line.encode() + b"\n")
            worker.requests.flush()
        except OSError:  # it is dead, as the next read will find
            pass

    def _read(self, worker: Worker) -> tuple[bytes, bytes]:
        """The next message, or nothing if the worker is dead, and any other text before it."""
        dump = b""
        while (line := worker.answers.readline(wire.MAX_LINE)) and not line.startswith(b"{"):
            dump = (dump + line)[-MAX_DUMP:]
        return line, dump

    def _receive(self, function: str, scale: float, call: Call | None) -> Any:
        assert self._live
        worker, watchdog = self._live
        allowance = Allowance(self.limits.cpu_seconds * scale, self.limits.wait_seconds * scale)
        watchdog.awaited = allowance
        try:
            while True:
                line, dump = self._read(worker)
                if not line.endswith(b"\n") and len(line) < wire.MAX_LINE:
                    return self._halt(
                        function, self._cause(function, watchdog.verdict, allowance, dump)
                    )
                key, content = wire.read(line, call)
                if key == "fault":
                    return self._halt(function, content) if content.kind in HALTS else content
                if key == "value":
                    return content
                if not (call and call.mend):
                    raise Garbled
                self._send(repr(consult(content)))
        except Garbled:
            return self._halt(function, Fault("garbled", function))
        finally:
            watchdog.awaited = None

    def _cause(self, function: str, kind: str | None, allowance: Allowance, dump: bytes) -> Fault:
        if kind == "unrun":
            return self._out_of_time(function)
        self.stalled |= kind == "asleep"
        stack = wire.frames(dump)
        seconds = allowance.cpu if kind == "timeout" else allowance.wait
        fault = locate(Fault(kind or "crashed", function, f"{seconds:g} s"), stack)
        return blame_loop(fault, stack, self.source) if kind == "timeout" else fault

    def _halt(self, function: str, fault: Fault) -> Fault:
        self.strikes[function] += 1
        self.close()
        return fault
