"""The clock. A thread of the parent watches the worker, and ends it when it passes a limit.

Only CPU time and time asleep count. Time spent waiting for a busy machine does not.
"""

from __future__ import annotations

import sys
import threading
import time
from typing import TYPE_CHECKING, NamedTuple

from grader.common.faults import FaultKind
from grader.sandbox.launch import Worker
from grader.sandbox.limits import Limits

if TYPE_CHECKING:
    import psutil

TICK = 0.05  # seconds between two looks at the worker
QUIET_TICKS = 12  # before quick calls are looked at too; most runs are over by then
PAUSE = 0.5  # seconds; a tick this long means that the grader itself was not running
MAX_THREADS = 64
GRACE = 1.0  # seconds in which to write the stack
MACH_TICK = 125 / 3  # nanoseconds, which psutil takes for one on some Macs


class Allowance(NamedTuple):
    """The seconds that one call may take."""

    cpu: float
    wait: float


class Watchdog:
    """Watches one worker. `spent` is the time that earlier workers took on the same file."""

    def __init__(self, worker: Worker, limits: Limits, spent: float) -> None:
        self.worker, self.limits, self.spent = worker, limits, spent
        self.awaited: Allowance | None = None  # a new object for each call; None between calls
        self.stopped_for: FaultKind | None = None
        self._used = self._waited = 0.0  # in the present call
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def forgive_waiting(self) -> None:
        """The worker was waiting for the parent's answer, which is not the student's time."""
        self._waited = 0.0

    def stop(self) -> None:
        """Stop watching."""
        self._done.set()
        self._thread.join()

    def _watch(self) -> None:
        if not self._is_needed():
            return
        import psutil  # slow to load, and a correct file is graded before it is needed

        try:
            self.stopped_for = self._first_excess(psutil.Process(self.worker.pid), _clock_error())
        except psutil.Error:  # it is gone, or can no longer be watched
            self.stopped_for = None
        if self.stopped_for and self.worker.ask_for_stack():
            self._done.wait(GRACE)
        self.worker.kill()

    def _is_needed(self) -> bool:
        """Wait until one call has taken a whole tick, or the worker has lived for a while."""
        for _ in range(QUIET_TICKS):
            awaited = self.awaited
            if self._done.wait(TICK):
                return False
            if awaited and awaited is self.awaited:
                break
        return True

    def _first_excess(self, process: psutil.Process, clock_error: float) -> FaultKind | None:
        call, cpu_before, looked = None, 0.0, time.monotonic()
        while not self._done.wait(TICK):
            with process.oneshot():
                cpu, status = sum(process.cpu_times()[:2]) * clock_error, process.status()
                memory, threads = process.memory_info().rss, process.num_threads()
            if memory > self.limits.memory_mb * 2**20 or threads > MAX_THREADS:
                return "memory"
            if status == "zombie":
                return None
            used, cpu_before = cpu - cpu_before, cpu
            idle = max(0.0, TICK - used) if self.awaited and _is_idle(status, used) else 0.0
            self.spent += used + idle
            # While the grader was paused, the worker went on through many calls.
            was_paused, looked = time.monotonic() - looked > PAUSE, time.monotonic()
            if self.awaited is not call:
                call, self._used, self._waited = self.awaited, 0.0, 0.0
            elif not was_paused and status != "stopped":
                self._used += used
                self._waited += idle
            if call and self._used > call.cpu:
                return "timeout"
            if call and self._waited > call.wait:
                return "asleep"
            if self.spent > self.limits.total_seconds:
                return "unrun"
        return None


def _is_idle(status: str, used: float) -> bool:
    if sys.platform == "linux":
        return status in ("sleeping", "stopped")
    return used < TICK / 20  # Windows and macOS call a sleeping process running


def _clock_error() -> float:
    """By what factor psutil's CPU times are too low, going by those of this process."""
    import psutil

    reported = sum(psutil.Process().cpu_times()[:2])
    return MACH_TICK if 0 < reported < time.process_time() / 10 else 1.0
