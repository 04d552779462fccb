"""Grading files on several processes, each with a grader of its own."""

from __future__ import annotations

import multiprocessing
from collections.abc import Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING, NamedTuple, Self

from grader.common.errors import GraderFault
from grader.engine.results import Report
from grader.engine.rubric import Rubric
from grader.staff.processes import safe_path

if TYPE_CHECKING:  # each process imports this module, and has no need of the store's
    from grader.staff.classroom.grading.jobs import Job


class Crash(NamedTuple):
    """The grader itself failed on a file."""

    message: str


def _serve(pipe: Connection, rubric: Rubric, seed: int) -> None:
    """Ends when the pipe closes, so it does not outlive a run that was killed."""
    from grader.engine.grading import Grader  # a rerun that grades nothing never loads it

    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        source, name = pipe.recv()
        try:
            with Grader(rubric, seed, many=True) as grader:
                while True:
                    pipe.send(grader.grade(source, name))
                    source, name = pipe.recv()
        except GraderFault as fault:
            pipe.send(Crash(str(fault)))


class Pool:
    """Starts a process only when there is work for it, and replaces one that fails."""

    def __init__(self, rubric: Rubric, seed: int) -> None:
        self._arguments = (rubric, seed)
        self._processes: dict[Connection, BaseProcess] = {}
        self._busy: dict[Connection, Job] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for pipe in self._processes:
            pipe.close()
        for pipe in list(self._processes):
            self._stop(pipe)

    def grade(self, jobs: Iterable[Job], at_once: int) -> Iterator[tuple[Job, Report | Crash]]:
        """In order of finishing. `jobs` is read only one job ahead of the processes."""
        for job in jobs:
            finished = [self._collect()] if len(self._busy) >= at_once else []
            idle = [pipe for pipe in self._processes if pipe not in self._busy]
            pipe = idle[0] if idle else self._start()
            self._busy[pipe] = job
            with suppress(OSError):  # a dead process is found when its answer is read
                pipe.send((job.source, job.name))
            yield from finished
        while self._busy:
            yield self._collect()

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        pipe, far_end = context.Pipe()
        process = context.Process(target=_serve, args=(far_end, *self._arguments))
        with safe_path():
            process.start()
        far_end.close()
        self._processes[pipe] = process
        return pipe

    def _collect(self) -> tuple[Job, Report | Crash]:
        ready = wait(list(self._busy))
        pipe = next(pipe for pipe in self._busy if pipe in ready)
        try:
            answer: Report | Crash = pipe.recv()
        except (EOFError, OSError):
            answer = Crash("The grader's own process ended without an answer.")
        if isinstance(answer, Crash):
            self._stop(pipe)
        return self._busy.pop(pipe), answer

    def _stop(self, pipe: Connection) -> None:
        pipe.close()
        process = self._processes.pop(pipe)
        process.join(timeout=3)
        process.kill()
        process.join()
