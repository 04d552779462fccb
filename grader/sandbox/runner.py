"""Calling one submission's functions. An accident costs a worker; the next call gets another."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, Self

from grader.common.errors import GraderFault
from grader.common.faults import HALTS, TOP_LEVEL, Fault
from grader.rules.tables import Table
from grader.sandbox import wire
from grader.sandbox.calls import Call, Setting
from grader.sandbox.connection import Connection, out_of_time
from grader.sandbox.launch import Launcher
from grader.sandbox.limits import Limits
from grader.sandbox.sorts import Sort
from grader.sandbox.watchdog import Allowance

MAX_STOPS = 2  # of one function, after which it is not called again
MAX_RETRIES = 5  # calls of one file that get a second try after a crash
LOADING_FACTOR = 3  # loading may import half of the standard library from a cold disk
LONG_TABLE = 100  # rows; a longer table gets a call's time for each so many
MANY_BATCHES = 16
MAX_WORK = 10**9
KEPT_BACK = 0.1  # the share of a file's time that a patient call leaves for the later tasks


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
        self.load_faults: list[Fault] = []  # of top-level statements, which the rest does without
        self.claims_bonus = False
        self.stalled = False  # a call slept or crashed, which a busy machine can cause
        self.stops: Counter[tuple[object, ...]] = Counter()  # by `Call.account`
        self.asked_for: set[str] = set()  # the stand-ins that have asked a question
        self.meanwhile: Callable[[], object] | None = None  # for when the worker has much to do
        self._live: Connection | None = None
        self._spent = 0.0
        self._saw_secret = False
        self._holds_a_copy = False  # of the source, with spies in it
        self._retries = 0
        self._skipped: list[Fault] = []  # top-level statements that ended a worker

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

    def stream(
        self, batches: Sequence[Sequence[Call]], is_patient: Callable[[], bool] = lambda: False
    ) -> Iterator[tuple[int, int, Any]]:
        """Each answer as it arrives, after its batch's number and its place there.

        A batch ends at its first fault. A call on a long table may take the file's remaining time
        if `is_patient` says so when its turn comes.
        """
        sent = 0  # many batches go at once, so that the worker never waits for the judging
        try:
            for number, calls in enumerate(batches):
                for place, call in enumerate(calls):
                    answer: Any = None
                    if number >= sent or not self._live:
                        waiting = [calls[place:], *batches[number + 1 :]]
                        answer = self._prepare(call)
                        sent = 0 if answer else number + self._send_alike(waiting)
                    if not answer:
                        answer = self._receive(call, is_patient)
                    yield number, place, answer
                    if isinstance(answer, Fault):
                        break
        except GeneratorExit:  # the answers still on their way must not go to later calls
            self.close()
            raise

    def call(self, call: Call) -> Any:
        """The answer to one call, or a fault."""
        [(_, _, answer)] = self.stream([[call]])
        return answer

    def spy_on(self, spied: str, calls: Sequence[Call]) -> dict[int, frozenset[Sort]]:
        """Make the calls on this copy of the source. Gives what the spy saw at each place."""
        if not calls or self._prepare(calls[0]._replace(function=TOP_LEVEL)):
            return {}
        written, self.source = self.source, spied
        try:
            if isinstance(self._load(counts_loops=calls[0].edit is not None), Fault):
                return {}
            list(self.stream([[call] for call in calls]))
            if not self._live:
                return {}
            self._command("sightings")
            return wire.read_sightings(self._await_command())
        finally:
            self.source = written
            self._holds_a_copy = True

    def work_of_variants(self) -> int:
        """The calls of functions that they have made since this was last asked, roughly."""
        if not self._live:
            return 0
        self._command("work")
        work = self._await_command()
        return work if type(work) is int and 0 <= work < MAX_WORK else MAX_WORK

    def _prepare(self, call: Call) -> Fault | None:
        """Have a worker ready, or say why the call cannot be made."""
        if self.stops[call.account] >= MAX_STOPS:
            return Fault("unrun", call.function, "it was stopped twice already")
        if self._spent > self.limits.total_seconds:
            return out_of_time(call.function, self.limits)
        if self._saw_secret and not call.secret:  # or it could tell the student what it saw
            self.close()
        if self._live and self._live.watchdog.stopped_for:  # it answered just as it was stopped
            self.close()
        if self._live and self._holds_a_copy:
            self._load()
        if not self._live and not self.unloadable:
            self._start()
        self._saw_secret = call.secret
        return self.unloadable

    def _start(self) -> None:
        """Load the file in a new worker, without the top-level statements that end one."""
        retried = False
        while isinstance(loaded := self._connect_and_load(), Fault):
            if loaded.kind == "crashed" and not retried:
                retried = True
            elif loaded.kind in HALTS and loaded.outer and len(self._skipped) < MAX_STOPS:
                self._skipped.append(loaded)
            else:
                self.unloadable = loaded
                return
        claims_bonus, faults = loaded
        self.claims_bonus |= claims_bonus
        self.load_faults = self.load_faults or sorted(
            [*self._skipped, *faults], key=lambda one: one.outer
        )

    def _connect_and_load(self) -> Fault | tuple[bool, list[Fault]]:
        try:
            self._connect()
        except GraderFault:  # it may have been killed from outside as it started
            self.close()
            self._connect()
        return self._await_load()

    def _connect(self) -> None:
        """The file is sent at once, so that the worker never waits for this process."""
        worker = self.launcher.start()
        self._live = Connection(worker, self.setting, self.limits, self._spent, self.asked_for)
        self._live.greet(self.public)
        self._send_source()
        self._use_the_wait()
        self._live.await_start()

    def _load(self, counts_loops: bool = False) -> Fault | tuple[bool, list[Fault]]:
        """Variants need their loops counted. If only they follow, that saves compiling twice."""
        self._send_source(counts_loops)
        self._use_the_wait()
        return self._await_load()

    def _send_source(self, counts_loops: bool = False) -> None:
        self._holds_a_copy = False
        skipped = [one.outer for one in self._skipped]
        self._command("load", source=self.source, skipped=skipped, counts_loops=counts_loops)

    def _await_load(self) -> Fault | tuple[bool, list[Fault]]:
        loaded = self._await_command()
        return loaded if isinstance(loaded, Fault) else wire.read_loaded(loaded)

    def _send_alike(self, batches: Sequence[Sequence[Call]]) -> int:
        """Send the leading batches that this worker may see. Gives how many those are."""
        assert self._live
        alike = list(takewhile(lambda calls: calls[0].secret == self._saw_secret, batches))
        self._live.send(wire.request(alike))
        if len(alike) >= MANY_BATCHES:
            self._use_the_wait()
        return len(alike)

    def _use_the_wait(self) -> None:
        """Do the work that was left for `meanwhile`. The worker's clock stands still."""
        assert self._live
        if self.meanwhile:
            work, self.meanwhile = self.meanwhile, None
            self._live.watchdog.awaited = None
            work()

    def _command(self, command: str, **fields: object) -> None:
        assert self._live
        self._live.send(json.dumps([[{"command": command, **fields}]]))

    def _await_command(self) -> Any:
        return self._await(TOP_LEVEL, self._allowance(LOADING_FACTOR), None)

    def _receive(self, call: Call, is_patient: Callable[[], bool]) -> Any:
        rows = sum(len(table.rows) for table in call.tables)
        patient = rows > LONG_TABLE and is_patient()
        allowance = self._allowance(max(1, rows / LONG_TABLE) * call.time_factor, patient)
        answer = self._await(call.function, allowance, call)
        if isinstance(answer, Fault) and answer.kind == "crashed" and self._retries < MAX_RETRIES:
            # The system may have killed it, as when memory is short. So try this call alone.
            self._retries += 1
            answer = self._prepare(call)
            if not answer:
                self._send_alike([[call]])
                answer = self._await(call.function, allowance, call)
                self.close()  # the calls that were waiting behind it must be sent again
        if isinstance(answer, Fault) and answer.kind in HALTS:
            self.stops[call.account] += 1
        return answer

    def _allowance(self, factor: float, patient: bool = False) -> Allowance:
        assert self._live
        left = self.limits.total_seconds * (1 - KEPT_BACK) - self._live.watchdog.spent
        least = int(left) if patient else 0
        return Allowance(
            max(least, self.limits.cpu_seconds * factor),
            max(least, self.limits.wait_seconds * factor),
        )

    def _await(self, function: str, allowance: Allowance, call: Call | None) -> Any:
        assert self._live
        answer = self._live.receive(function, allowance, call, self.source)
        if isinstance(answer, Fault) and answer.kind in HALTS:
            self.stalled |= answer.kind in ("asleep", "crashed")
            self.close()
        return answer
