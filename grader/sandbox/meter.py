"""Inside the worker: how much work the variants take, by a count that repeats from run to run."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

ONE_IN = 20  # counting calls makes code slower, so it is done for only one step in so many
FEWEST_STEPS = 5  # even a variant that reads nothing takes some work
# Code that copies its rows can recurse without end in a few steps. That is taken to make at least
# so many for each row and attribute.
RECURSION_STEPS = 25

T = TypeVar("T")


class Sample(NamedTuple):
    """The totals of some counted variants."""

    calls: int
    steps: int


NOTHING = Sample(calls=0, steps=0)


class Meter:
    """Counts calls of functions, those inside toolz and pyrsistent included.

    A step is a round of a loop or the reading of a cell, and those are always counted. A variant
    whose calls are not counted is taken to make as many for each step as the counted ones did.
    """

    def __init__(self, steps_left: Callable[[], int]) -> None:
        from cProfile import Profile  # a correct file never needs it

        self._profile, self._steps_left = Profile(subcalls=False), steps_left
        self._calls = 0.0
        self._steps, self._sample = 0, NOTHING  # since the code last ran as written

    def run(self, variant: Callable[[], T], size: int, is_as_written: bool) -> T:
        """Its result. The code as written is always counted, since many variants are like it."""
        if is_as_written:
            self._steps, self._sample = 0, NOTHING
        is_counted = self._steps >= ONE_IN * self._sample.steps
        before, least = self._steps_left(), 0
        try:
            return self._profile.runcall(variant) if is_counted else variant()
        except RecursionError:
            least = RECURSION_STEPS * size
            raise
        finally:
            steps = FEWEST_STEPS + max(least, before - self._steps_left())
            self._steps += steps
            if is_counted:
                self._count(steps)
            else:
                self._calls += steps * self._sample.calls / self._sample.steps

    def _count(self, steps: int) -> None:
        calls = sum(entry.callcount for entry in self._profile.getstats())
        self._profile.clear()
        self._calls += calls
        self._sample = Sample(self._sample.calls + calls, self._sample.steps + steps)

    def read(self) -> int:
        """The estimated calls since the last reading."""
        calls, self._calls = self._calls, 0
        return int(calls)
