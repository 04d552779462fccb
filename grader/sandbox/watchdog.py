"""The clock. A thread of the parent watches the worker, and ends it when it passes a limit.

Only CPU time and time asleep count. Time spent waiting for a busy machine does not.
"""

from __future__ import annotations

import os
import threading
from typing import TYPE_CHECKING, NamedTuple

from grader.common.faults import FaultKind
from grader.sandbox.launch import Worker
from grader.sandbox.limits import Limits

if TYPE_CHECKING:
    import psutil

TICK = 0.05
PATIENCE = 12  # ticks before quick calls are looked at too; most runs are over by then
MAX_THREADS = 64
GRACE = 1.0  # seconds in which to write the stack


class Allowance(NamedTuple):
    cpu: float
    wait: float


class Watchdog:
    def __init__(self, worker: Worker, limits: Limits, spent: float) -> None:
        self.worker, self.limits = worker, limits
        self.awaited: Allowance | None = None  # a new object for each call; None between calls
        self.stopped_for: FaultKind | None = None
        self._waited = 0.0  # in the present call
        self.spent = spent  # on this submission, by earlier workers too
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def forgive_waiting(self) -> None:
        """The worker was waiting for the parent's answer, which is not the student's time."""
        self._waited = 0.0

    def stop(self) -> None:
        self._done.set()
        self._thread.join()

    def _watch(self) -> None:
        seen, ticks = None, 0
        while ticks < PATIENCE and not (self.awaited and self.awaited is seen):
            seen, ticks = self.awaited, ticks + 1
            if self._done.wait(TICK):
                return
        import psutil

        try:
            self.stopped_for = self._first_excess(psutil.Process(self.worker.pid))
        except psutil.Error:  # it is gone, or can no longer be watched
            self.stopped_for = None
        if self.stopped_for and self.worker.ask_for_stack():
            self._done.wait(GRACE)
        self.worker.kill()

    def _first_excess(self, process: psutil.Process) -> FaultKind | None:
        call, last, start = None, 0.0, 0.0
        while not self._done.wait(TICK):
            with process.oneshot():
                cpu, status = sum(process.cpu_times()[:2]), process.status()
                memory, threads = process.memory_info().rss, process.num_threads()
            if memory > self.limits.memory_mb * 2**20 or threads > MAX_THREADS:
                return "memory"
            if status == "zombie":
                return None
            # Windows calls every process running; there only the standing clock shows sleep.
            idle = cpu == last if os.name == "nt" else status in ("sleeping", "stopped")
            pause = max(0.0, TICK - (cpu - last)) if idle and self.awaited else 0.0
            self.spent += cpu - last + pause
            if self.awaited is not call:
                call, start, self._waited = self.awaited, cpu, 0.0
            last, self._waited = cpu, self._waited + pause
            if call and cpu - start > call.cpu:
                return "timeout"
            if call and self._waited > call.wait:
                return "asleep"
            if self.spent > self.limits.total_seconds:
                return "unrun"
        return None
