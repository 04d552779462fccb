"""Inside the worker: how much work the variants take, by a count that repeats from run to run."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from grader.sandbox.counted_rows import Reads

EVERY = 41  # counting calls makes code slower, so only every so many variants are counted
FEWEST_READS = 5  # that a variant is taken to make, since even one that reads nothing takes work
# Code that copies its rows can run away without reading them again. It is taken to make at least
# so many calls for each row and attribute.
RUNAWAY: dict[type[BaseException], int] = {RecursionError: 500, TimeoutError: 1500}

T = TypeVar("T")


class Sample(NamedTuple):
    """The totals of some counted variants."""

    calls: int
    reads: int


FIRST_GUESS = Sample(calls=20, reads=1)


class Meter:
    """Counts calls of functions, those inside toolz and pyrsistent included.

    A variant that is not counted is taken to make as many for each cell that it reads as the
    counted ones did.
    """

    def __init__(self, reads: Reads) -> None:
        from cProfile import Profile  # a correct file never needs it

        self._profile, self._reads = Profile(subcalls=False), reads
        self._variants, self._calls = 0, 0.0
        self._sample = FIRST_GUESS

    def run(self, variant: Callable[[], T], size: int, is_as_written: bool) -> T:
        """Its result. The code as written is always counted, since many variants are like it."""
        if is_as_written:
            self._variants, self._sample = 0, FIRST_GUESS
        is_counted, left, runaway = not self._variants % EVERY, self._reads.left, 0
        self._variants += 1
        try:
            return self._profile.runcall(variant) if is_counted else variant()
        except BaseException as error:
            runaway = RUNAWAY.get(type(error), 0) * size
            raise
        finally:
            reads = FEWEST_READS + left - self._reads.left
            if is_counted:
                self._count(reads, is_typical=not runaway)
            else:
                self._calls += max(runaway, reads * self._sample.calls / self._sample.reads)

    def _count(self, reads: int, is_typical: bool) -> None:
        calls = sum(entry.callcount for entry in self._profile.getstats())
        self._profile.clear()
        self._calls += calls
        if is_typical:
            self._sample = Sample(self._sample.calls + calls, self._sample.reads + reads)

    def read(self) -> int:
        """The estimated calls since the last reading."""
        calls, self._calls = self._calls, 0
        return int(calls)
