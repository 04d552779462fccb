"""Reading a large CSV file with Arrow, block by block, so that its text is never all in memory."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from grader.common.progress import progress
from reference.arrays import Floats, Ints, Mask, narrow
from reference.data.grid import Grid
from reference.data.numbers import number
from reference.data.raw import MISSING, Cells, Coder, Column, Numbers, check_size
from reference.options import Decimal
from reference.parallel import read_ahead

BLOCK = 1 << 19  # bytes; Arrow reads some thirty blocks ahead
MAX_WORDS = 1000  # kept per column of numbers
PLAIN_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"


def read_even_rows(
    grid: Grid, numeric: list[bool], decimal: Decimal
) -> tuple[list[Column], int] | None:
    """The columns and the number of rows, or None if Arrow meets a line that it cannot take.

    Arrow could ask Python about such a line, but a callback held by its threads can abort the exit.
    """
    readers = [NumberReader(decimal) if numbers else CellReader() for numbers in numeric]
    types = {str(position): reader.arrow_type for position, reader in enumerate(readers)}
    block_size = BLOCK * (1 + len(readers) // 32)
    reading = pyarrow.csv.ReadOptions(
        use_threads=False,
        block_size=block_size,
        skip_rows=grid.first_line - 1,
        column_names=list(types),
    )
    parsing = pyarrow.csv.ParseOptions(delimiter=grid.layout.separator, newlines_in_values=True)
    converting = pyarrow.csv.ConvertOptions(column_types=types)
    rows = 0
    try:
        with pa.OSFile(grid.path) as file, progress("reading") as tick:
            size = file.size()
            blocks = pyarrow.csv.open_csv(file, reading, parsing, converting)
            for done, block in enumerate(read_ahead(iter(blocks)), 1):
                rows += _read_block(readers, block)
                check_size(grid.path, rows, 0)
                tick(done * block_size / size)
    except pa.ArrowInvalid:
        return None
    pa.default_memory_pool().release_unused()
    return [reader.column() for reader in readers], rows


def _read_block(readers: Iterable[CellReader | NumberReader], block: Any) -> int:
    """Give each reader its cells. The result is the number of rows that are not empty."""
    if not block.num_rows:
        return 0
    empty = np.ones(block.num_rows, bool)
    for reader, cells in zip(readers, block.columns, strict=True):
        empty &= reader.read(cells)
    for reader in readers:
        reader.keep(~empty if empty.any() else None)
    return len(empty) - int(empty.sum())


def _to_numpy(values: Any) -> Any:
    # Arrow's to_numpy would import pandas, which takes longer than most runs.
    return np.from_dlpack(values)


class CellReader:
    """Arrow finds a block's different cells, so Python sees each only once."""

    arrow_type = pa.dictionary(pa.int32(), pa.string())

    def __init__(self) -> None:
        self.coder = Coder()
        self.parts: list[Ints] = [np.zeros(0, np.uint8)]

    def read(self, cells: Any) -> Mask:
        """Take a block's cells, and say which are empty."""
        codes = self.coder.code_each(cells.dictionary.to_pylist()).take(_to_numpy(cells.indices))
        self.parts.append(codes)
        empty: Mask = codes == self.coder.code_of.get("", -1)
        return empty

    def keep(self, rows: Mask | None) -> None:
        """Keep these rows of the last block, or all of them."""
        if rows is not None:
            self.parts[-1] = self.parts[-1][rows]

    def column(self) -> Column:
        """Hand over all that was kept."""
        codes, self.parts = np.concatenate(self.parts), []
        return Cells(self.coder.values, narrow(codes))


class NumberReader:
    """Arrow parses a block's plain numbers, and Python sees only the other cells."""

    arrow_type = pa.string()

    def __init__(self, decimal: Decimal) -> None:
        self.decimal = decimal
        self.numbers = array("d")
        self.words: dict[int, str] = {}
        self.block = Numbers(np.zeros(0), {})

    def read(self, cells: Any) -> Mask:
        """Take a block's cells, and say which are empty."""
        numbers = self._plain_numbers(cells)
        others = ~np.isfinite(numbers)
        empty = np.zeros(len(numbers), bool)
        self.block = Numbers(numbers, {})
        if not others.any():
            return empty
        bits = pa.py_buffer(np.packbits(others, bitorder="little"))
        chosen = pa.Array.from_buffers(pa.bool_(), len(others), [None, bits])
        reader = CellReader()
        empty[others] = reader.read(cells.filter(chosen).dictionary_encode())
        texts, codes = reader.coder.values, reader.parts[-1]
        numbers[others] = np.array([number(text, self.decimal) for text in texts])[codes]
        is_word = np.isnan(numbers[others]) & np.array([t not in MISSING for t in texts])[codes]
        rows = np.flatnonzero(others)
        for at in np.flatnonzero(is_word)[: MAX_WORDS - len(self.words)].tolist():
            self.block.words[int(rows[at])] = str(texts[codes[at]])
        return empty

    def _plain_numbers(self, cells: Any) -> Floats:
        """Each cell's number if it is written as Python would write it, or else NaN."""
        import pyarrow.compute as pc  # only numbers need it, and loading it takes 0.03 s

        if self.decimal == "comma":  # a point marks thousands, so that cell is not plain
            cells = pc.replace_substring(pc.replace_substring(cells, ".", "_"), ",", ".")
        try:
            return np.array(_to_numpy(cells.cast(pa.float64())))
        except pa.ArrowInvalid:
            cells = pc.utf8_trim_whitespace(cells)
            is_plain = pc.match_substring_regex(cells, PLAIN_NUMBER)
            numbers = np.full(len(cells), np.nan)
            rows = _to_numpy(is_plain.cast(pa.uint8())) > 0
            if rows.any():
                numbers[rows] = _to_numpy(cells.filter(is_plain).cast(pa.float64()))
            return numbers

    def keep(self, rows: Mask | None) -> None:
        """Keep these rows of the last block, or all of them."""
        block = self.block if rows is None else self.block.select(rows)
        for row, word in block.words.items():
            self.words[len(self.numbers) + row] = word
        self.numbers.frombytes(block.numbers.tobytes())

    def column(self) -> Column:
        """Hand over all that was kept."""
        numbers, self.numbers = self.numbers, array("d")
        return Numbers(np.frombuffer(numbers), self.words)
