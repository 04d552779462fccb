"""Inside the worker: rows that end a variant which has read them too often.

An edit can make a recursion take minutes. A count ends it sooner than the clock, and repeatably.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from pyrsistent import PMap, PVector, pvector


class Reads:
    """How many more cells the present variant may read."""

    def __init__(self) -> None:
        self.left = 0
        self._counted = lru_cache(maxsize=256)(self._count)

    def counted(self, argument: Any) -> Any:
        """Rows are given as counted ones, and any other argument as it is."""
        is_rows = isinstance(argument, PVector) and argument and isinstance(argument[0], PMap)
        return self._counted(argument) if is_rows else argument

    def _count(self, rows: PVector[Any]) -> PVector[Any]:
        copies = {row: CountedRow(row, self) for row in rows}
        return pvector([copies[row] for row in rows])


class CountedRow(PMap):  # type: ignore[type-arg]
    """It reads its cells from a dict, which more than makes up for the counting."""

    __slots__ = ("_cells", "_reads")
    _cells: dict[Any, Any]
    _reads: Reads

    def __new__(cls, row: Any, reads: Reads) -> CountedRow:
        """The same cells as the row's."""
        new: Any = super().__new__
        self: CountedRow = new(cls, row._size, row._buckets)
        self._cells, self._reads = dict(row.items()), reads
        return self

    def __getitem__(self, key: Any) -> Any:
        self._reads.left -= 1
        if self._reads.left < 0:
            raise TimeoutError
        return self._cells[key]
