"""Spreading the staff's work over the machine's cores."""

from __future__ import annotations

import argparse
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from grader.common.errors import GraderFault

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_JOBS = 60  # Windows waits on no more pipes at once
BATCHES_AHEAD = 8  # for each process, so that one slow batch does not leave the others idle
# For work of a few milliseconds on each item:
QUICK_BATCH = 8  # items
WORTH_A_PROCESS = 60  # items; starting one takes as long as half of so many


def job_count(text: str) -> int:
    """The value of --jobs."""
    if not (text.isdecimal() and 1 <= int(text) <= MAX_JOBS):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {MAX_JOBS}, not {text!r}")
    return int(text)


def cores() -> int:
    """Those that this process may use."""
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, MAX_JOBS)


@contextmanager
def safe_path() -> Iterator[None]:
    """Keep a new interpreter from importing from the current folder, which may be the download."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = before or "1"
    try:
        yield
    finally:
        if not before:
            del os.environ["PYTHONSAFEPATH"]


def map_quick_work(
    function: Callable[[Item], Result], items: Iterable[Item], count: int, jobs: int
) -> Iterator[Result]:
    """As `map`, on as many processes as `count` items are worth, and at most `jobs`."""
    jobs = min(jobs, count // WORTH_A_PROCESS)
    return (
        map_in_processes(function, items, jobs, QUICK_BATCH) if jobs > 1 else map(function, items)
    )


def map_in_processes(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int,
    batch_size: int = 1,
    prepare: Callable[[], object] | None = None,
) -> Iterator[Result]:
    """As `map`. Each process calls `prepare` first. Only a few items are in memory at a time."""
    waiting = iter(items)
    started: deque[Future[list[Result]]] = deque()
    with safe_path():
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start, (prepare,))
        try:
            while batch := list(islice(waiting, batch_size)):
                started.append(pool.submit(_map_batch, function, batch))
                if len(started) > BATCHES_AHEAD * jobs:
                    yield from started.popleft().result()
            while started:
                yield from started.popleft().result()
        except BrokenExecutor:
            raise GraderFault("One of the grader's own processes gave no answer.") from None
        finally:
            pool.shutdown(cancel_futures=True)


# What follows runs in each process of the pool.


def _start(prepare: Callable[[], object] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, with no traceback
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _map_batch(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return [function(item) for item in batch]
