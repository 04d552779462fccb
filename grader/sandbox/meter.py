"""Inside the worker: how much work the variants take, by a count that repeats from run to run."""

from collections.abc import Callable
from typing import TypeVar

EVERY = 19  # counting makes code slower, so only every so many variants are counted
FEW_CALLS = 500  # for each row and attribute

Ending = type[BaseException] | None  # what a variant raised
FIRST_GUESSES: dict[Ending, float] = {RecursionError: 2 * FEW_CALLS, TimeoutError: 5 * FEW_CALLS}

T = TypeVar("T")


class Meter:
    """Counts calls of functions, those inside toolz and pyrsistent included.

    A variant that is not counted is taken to cost as much, for its size, as the last one that
    ended as it did.
    """

    def __init__(self) -> None:
        from cProfile import Profile  # a correct file never needs it

        self._profile = Profile(subcalls=False)
        self._variants, self._calls = 0, 0.0
        self._usual = dict(FIRST_GUESSES)

    def run(self, variant: Callable[[], T], size: int, is_as_written: bool) -> T:
        """Its result. The code as written is always counted, since many variants cost as much."""
        self._variants = 0 if is_as_written else self._variants + 1
        is_counted, ending = not self._variants % EVERY, None
        try:
            return self._profile.runcall(variant) if is_counted else variant()
        except BaseException as error:
            ending = type(error)
            raise
        finally:
            if is_counted:
                self._note(ending, size, is_as_written)
            else:
                self._calls += self._usual.get(ending, 0) * size

    def _note(self, ending: Ending, size: int, is_typical: bool) -> None:
        calls = sum(entry.callcount for entry in self._profile.getstats())
        self._profile.clear()
        self._calls += calls
        # One that is far slower than the one before says little about the next.
        most = 4 * max(FEW_CALLS, self._usual.get(ending, 0))
        self._usual[ending] = calls / size if is_typical else min(calls / size, most)

    def read(self) -> int:
        """The estimated calls since the last reading."""
        calls, self._calls = self._calls, 0
        return int(calls)
