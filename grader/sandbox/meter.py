"""Inside the worker: how much work the variants take, by a count that repeats from run to run."""

from collections.abc import Iterator
from contextlib import contextmanager

EVERY = 7  # counting makes code slower, so only every so many variants are counted


class Meter:
    """Counts calls of functions, those inside toolz and pyrsistent included."""

    def __init__(self) -> None:
        from cProfile import Profile  # a correct file never needs it

        self._profile = Profile(subcalls=False)
        self._variants = 0

    @contextmanager
    def counting(self) -> Iterator[None]:
        """For the time that one variant runs."""
        self._variants += 1
        if self._variants % EVERY:
            yield
        else:
            with self._profile:
                yield

    def read(self) -> int:
        """The estimated calls since the last reading."""
        calls = sum(entry.callcount for entry in self._profile.getstats())
        self._profile.clear()
        return calls * EVERY
