"""A bar on the terminal, for work that takes longer than a second."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

Tick = Callable[[float], None]  # receives the share of the work that is done
PATIENCE = 1.0  # seconds
LOOK = "{desc} {percentage:3.0f}% {bar} {elapsed}"


def silent(done: float) -> None:
    """The tick of work that nobody watches."""


def part_of(tick: Tick, start: float, stop: float) -> Tick:
    """The tick of a step that takes the whole work from the share `start` to the share `stop`."""
    return lambda done: tick(start + done * (stop - start))


@contextmanager
def progress(title: str) -> Iterator[Tick]:
    """Gives the function to call with the share of the work that is done."""
    due, bar = monotonic() + PATIENCE, None

    def tick(done: float) -> None:
        nonlocal bar
        if bar is None and monotonic() >= due:
            from tqdm import tqdm  # importing it takes longer than most runs

            bar = stack.enter_context(tqdm(desc=title, total=1, leave=False, bar_format=LOOK))
        if bar is not None:
            bar.n = min(done, 1)
            bar.refresh()

    with ExitStack() as stack:
        yield tick if sys.stderr and sys.stderr.isatty() else silent
