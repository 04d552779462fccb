"""A second core, for work that NumPy and Arrow do outside the interpreter's lock."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
R = TypeVar("R")
THREADS = min(4, os.cpu_count() or 1)


def _pool(threads: int) -> Executor:
    from concurrent.futures import ThreadPoolExecutor  # 0.01 s, which a small table is spared

    return ThreadPoolExecutor(threads)


def map_in_threads(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """The result of the work on each item."""
    if len(items) < 3:  # too few to repay the threads
        return [work(item) for item in items]
    with _pool(THREADS) as pool:
        return list(pool.map(work, items))


def read_ahead(items: Iterator[T]) -> Iterator[T]:
    """The same items, each fetched while the one before is in use."""

    def fetch() -> T | None:
        return next(items, None)

    with _pool(1) as pool:
        item = fetch()
        while item is not None:
            coming = pool.submit(fetch)
            yield item
            item = coming.result()
