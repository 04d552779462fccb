"""One worker under its clock: sending it requests, and reading what it answers."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from grader.common.errors import GraderFault
from grader.common.faults import Fault, locate
from grader.rules.tables import Table
from grader.sandbox import wire
from grader.sandbox.calls import Call, Garbled, Setting
from grader.sandbox.launch import Worker
from grader.sandbox.limits import Limits
from grader.sandbox.loops import blame_loop
from grader.sandbox.watchdog import Allowance, Watchdog

START_SECONDS = 30
MAX_QUESTIONS = 20_000  # of the stand-ins, in one call
MAX_DUMP = 100_000  # bytes kept of what a dying worker writes


class Connection:
    """A worker and its watchdog. `spent` is the time that earlier workers took on this file."""

    def __init__(
        self, worker: Worker, setting: Setting, limits: Limits, spent: float, asked_for: set[str]
    ) -> None:
        self.worker, self.setting, self.limits = worker, setting, limits
        self.asked_for = asked_for  # gets the name of each stand-in that asks a question
        self.watchdog = Watchdog(worker, limits, spent)

    def greet(self, public: Iterable[Table]) -> None:
        """Have the worker confine itself. Only then does it look at any request."""
        self.watchdog.awaited = Allowance(START_SECONDS, START_SECONDS)
        greeting = {
            "file": self.setting.file,
            "module": self.setting.module,
            "limits": self.limits._asdict(),
            "tables": {table.name: [table.columns, table.rows, table.tests] for table in public},
        }
        self.send(json.dumps(greeting))

    def await_start(self) -> None:
        """Wait for the answer to the greeting. A worker that gives none is a GraderFault."""
        self.watchdog.awaited = Allowance(START_SECONDS, START_SECONDS)
        line, dump = self._read_line()
        if line != b'{"value": "ready"}\n':
            said = dump.decode(errors="replace").strip().rpartition("\n")[2][-500:]
            if "No module named" in said:
                said += ". Set up with `python run.py grader FILE`"
            raise GraderFault(f"the worker did not start: {said}")

    def close(self) -> None:
        """End the worker."""
        self.watchdog.stop()
        self.worker.close()

    def send(self, line: str) -> None:
        """Write one line. The clock runs meanwhile, since the worker may never read it."""
        if not self.watchdog.awaited:
            self.watchdog.awaited = Allowance(self.limits.cpu_seconds, self.limits.wait_seconds)
        with suppress(OSError):  # it is dead, as the next read will find
            self.worker.requests.write(line.encode() + b"\n")
            self.worker.requests.flush()

    def receive(self, function: str, allowance: Allowance, call: Call | None, source: str) -> Any:
        """The next answer, or a fault. A stand-in's questions are answered on the way."""
        self.watchdog.awaited = allowance
        try:
            for _ in range(MAX_QUESTIONS):
                line, dump = self._read_line()
                if not line.endswith(b"\n") and len(line) < wire.MAX_LINE:
                    return self._cause_of_death(function, allowance, dump, source)
                kind, content = wire.read(line, call)
                if kind != "question":
                    return content
                self._answer_question(content, call)
            raise Garbled
        except Garbled:
            return Fault("garbled", function)
        finally:
            self.watchdog.awaited = None

    def _answer_question(self, content: Any, call: Call | None) -> None:
        match content:
            # Only for a function that stands in during this very call, and so is not being marked.
            # Edits are tried when all the marks are final.
            case [str(name), question] if call and (name in call.stand_ins or call.edit):
                self.asked_for.add(name)
                self.send(json.dumps(self.setting.answer_for(name, question)))
                self.watchdog.forgive_waiting()
            case _:
                raise Garbled

    def _read_line(self) -> tuple[bytes, bytes]:
        """The next message, or nothing if the worker is dead, and any other text before it."""
        dump = b""
        while True:
            line = self.worker.answers.readline(wire.MAX_LINE)
            if not line or line.startswith(b"{"):
                return line, dump
            dump = (dump + line)[-MAX_DUMP:]

    def _cause_of_death(
        self, function: str, allowance: Allowance, dump: bytes, source: str
    ) -> Fault:
        kind = self.watchdog.stopped_for or "crashed"
        if kind == "unrun":
            return out_of_time(function, self.limits)
        stack = wire.frames(dump, self.setting.file)
        seconds = allowance.cpu if kind == "timeout" else allowance.wait
        fault = locate(Fault(kind, function, f"{seconds:g} s"), stack)
        return blame_loop(fault, stack, source) if kind == "timeout" and stack else fault


def out_of_time(function: str, limits: Limits) -> Fault:
    """The fault of a call for which the file has no time left."""
    return Fault("unrun", function, f"your code used up its {limits.total_seconds:g} s")
