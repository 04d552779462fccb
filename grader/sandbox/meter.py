"""Inside the worker: how much work the variants take, by a count that repeats from run to run."""

from collections.abc import Callable
from typing import TypeVar

from grader.sandbox.counted_rows import Reads

EVERY = 41  # counting calls makes code slower, so only every so many variants are counted
FEWEST_READS = 5  # that a variant is taken to make, since even one that reads nothing takes work
# Code that copies its rows can run away without reading them again. It is taken to make at least
# so many calls for each row and attribute.
RUNAWAY: dict[type[BaseException], int] = {RecursionError: 500, TimeoutError: 1500}

T = TypeVar("T")


class Meter:
    """Counts calls of functions, those inside toolz and pyrsistent included.

    A variant that is not counted is taken to make as many for each cell that it reads as the
    counted ones did.
    """

    def __init__(self, reads: Reads) -> None:
        from cProfile import Profile  # a correct file never needs it

        self._profile, self._reads = Profile(subcalls=False), reads
        self._variants, self._calls = 0, 0.0
        self._counted_calls, self._counted_reads = 0, 1

    def run(self, variant: Callable[[], T], size: int, is_as_written: bool) -> T:
        """Its result. The code as written is always counted, since many variants are like it."""
        self._variants = 0 if is_as_written else self._variants + 1
        is_counted, left, least = not self._variants % EVERY, self._reads.left, 0
        try:
            return self._profile.runcall(variant) if is_counted else variant()
        except BaseException as error:
            least = RUNAWAY.get(type(error), 0) * size
            raise
        finally:
            reads = FEWEST_READS + left - self._reads.left
            self._calls += self._counted(reads) if is_counted else max(least, self._guess(reads))

    def _counted(self, reads: int) -> int:
        calls = sum(entry.callcount for entry in self._profile.getstats())
        self._profile.clear()
        self._counted_calls += calls
        self._counted_reads += reads
        return calls

    def _guess(self, reads: int) -> float:
        return reads * self._counted_calls / self._counted_reads

    def read(self) -> int:
        """The estimated calls since the last reading."""
        calls, self._calls = self._calls, 0
        return int(calls)
