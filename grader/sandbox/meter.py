"""Inside the worker: how much work the variants take, by a count that repeats from run to run."""

from collections.abc import Iterator
from contextlib import contextmanager

EVERY = 13  # counting makes code slower, so only every so many variants are counted
FEW_CALLS = 3000


class Meter:
    """Counts calls of functions, those inside toolz and pyrsistent included."""

    def __init__(self) -> None:
        from cProfile import Profile  # a correct file never needs it

        self._profile = Profile(subcalls=False)
        self._variants = self._calls = 0
        self._last = FEW_CALLS  # in the last variant that was counted

    @contextmanager
    def counting(self) -> Iterator[None]:
        """For the time that one variant runs."""
        self._variants += 1
        if self._variants % EVERY:
            yield
        else:
            try:
                with self._profile:
                    yield
            finally:
                self._add(sum(entry.callcount for entry in self._profile.getstats()))
                self._profile.clear()

    def _add(self, calls: int) -> None:
        """One that is far slower than the one before says little about those in between."""
        self._calls += calls + (EVERY - 1) * min(calls, 4 * self._last)
        self._last = max(calls, FEW_CALLS)

    def read(self) -> int:
        """The estimated calls since the last reading."""
        calls, self._calls = self._calls, 0
        return calls
