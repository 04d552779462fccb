"""Reading a CSV file block by block, so that its text is never in memory all at once."""

from __future__ import annotations

import codecs
import csv
import os
from array import array
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from grader.common.errors import Refusal
from grader.common.progress import progress
from grader.common.text import plural
from reference.arrays import Floats, Ints, Mask, narrow
from reference.data.layout import Layout, find_layout
from reference.data.numbers import decimal_mark, is_written_as_number, number
from reference.data.sheet import (
    MISSING,
    Cells,
    Coder,
    Column,
    Numbers,
    Sheet,
    Verbatim,
    check_names,
    check_size,
    tidy,
)
from reference.options import Options
from reference.parallel import ahead

MAX_BYTES = 1_000_000_000
BLOCK = 1 << 19  # bytes; Arrow reads some thirty blocks ahead
BULK_BYTES = 1 << 19  # from here on, parsing numbers in Arrow repays the time to load its kernels
STRAYS = 1000  # kept per column


def read_csv(path: str, options: Options, verbatim: Verbatim) -> Sheet:
    try:
        size = os.path.getsize(path)
        if not os.path.isfile(path):
            raise Refusal(f"{path} is not a file. Name a CSV file.")
        if size > MAX_BYTES:
            raise Refusal(f"{path} is over 1 GB, which is the limit. Use a sample of its rows.")
        return _read(find_layout(path, options.header_line), size, options, verbatim)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror or error}. Check the path.") from None
    except UnicodeError:
        raise Refusal(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from None


def _read(layout: Layout, size: int, options: Options, verbatim: Verbatim) -> Sheet:
    path, names = layout.path, layout.names
    check_size(path, 0, len(names))
    check_names(f"{path}, line {layout.header.line}", names)
    if not layout.sample:
        raise Refusal(f"{path} has no rows below its header. Add a line for each row.")
    spelled = verbatim(names)
    rows = [row for row in layout.sample if len(row) == len(names)]
    samples = {
        place: {cell.strip() for cell in cells}
        for place, cells in enumerate(zip(*rows, strict=True))
        if place not in spelled
    }
    decimal = options.decimal
    if decimal == "auto":
        usual = "comma" if layout.separator == ";" else "auto"
        decimal = decimal_mark(set().union(*samples.values()), usual)
    bulk = [
        size > BULK_BYTES and _measured(samples.get(place, set()), len(rows), decimal)
        for place in range(len(names))
    ]
    try:
        with pa.OSFile(path) as file:
            columns, count = _stream(file, layout.header.end, layout, bulk, decimal)
    except pa.ArrowInvalid:
        # The slow way names the faulty line, or finds that the short rows were only empty ones.
        # Arrow could ask Python about each, but a callback held by its threads can abort the exit.
        try:
            columns, count = _stream(_rewritten(layout), 0, layout, bulk, decimal)
        except pa.ArrowInvalid as error:
            raise Refusal(f"Cannot read {path} as CSV: {error}") from None
    skipped = [record for record in layout.above if record.filled > 1]
    notes = [
        f"{path}: the header is taken to be line {layout.header.line}, below "
        f"{plural(len(layout.above), 'line')} of other text. If it is not, use --header-line."
    ] * bool(skipped)
    sheet = Sheet(path, names, columns, count, layout.locate, decimal, notes)
    _refuse_open_quote(sheet, layout.separator)
    return sheet


def _measured(cells: set[str], rows: int, decimal: str) -> bool:
    """Whether the sample shows many different numbers, and nothing else."""
    if len(cells) < max(12, rows // 3) or (decimal == "auto" and "," in "".join(cells)):
        return False
    return all(is_written_as_number(cell, decimal) for cell in cells if cell not in MISSING)


def _rewritten(layout: Layout) -> Any:
    """The rows that are not empty, as a file in Arrow's memory."""
    sink = pa.BufferOutputStream()
    writer = csv.writer(codecs.getwriter("utf-8")(sink), delimiter=layout.separator)
    writer.writerows(layout.even_rows())
    return pa.BufferReader(sink.getvalue())


def _stream(
    file: Any, skip: int, layout: Layout, bulk: list[bool], decimal: str
) -> tuple[list[Column], int]:
    """The columns below the first `skip` lines, and the number of rows that are not empty."""
    readers = [NumberReader(decimal) if numeric else CellReader() for numeric in bulk]
    kinds = {str(place): reader.kind for place, reader in enumerate(readers)}
    block, size, count = BLOCK * (1 + len(readers) // 32), file.size(), 0
    batches = pyarrow.csv.open_csv(
        file,
        pyarrow.csv.ReadOptions(
            use_threads=False, block_size=block, skip_rows=skip, column_names=[*kinds]
        ),
        pyarrow.csv.ParseOptions(delimiter=layout.separator, newlines_in_values=True),
        pyarrow.csv.ConvertOptions(column_types=kinds),
    )
    with progress("reading") as tick:
        for done, batch in enumerate(ahead(iter(batches)) if size > block else batches, 1):
            if not batch.num_rows:
                continue
            parts, empty = [], np.ones(batch.num_rows, bool)
            for reader, cells in zip(readers, batch.columns, strict=True):
                parts.append(reader.convert(cells, empty))
            kept = np.flatnonzero(~empty) if empty.any() else None
            for reader, part in zip(readers, parts, strict=True):
                reader.keep(part, kept)
            count += batch.num_rows - int(empty.sum())
            check_size(layout.path, count, 0)
            tick(done * block / size)
    pa.default_memory_pool().release_unused()
    return [reader.column() for reader in readers], count


class CellReader:
    """Arrow finds a block's different cells, so Python sees each only once."""

    kind = pa.dictionary(pa.int32(), pa.string())

    def __init__(self) -> None:
        self.coder, self.parts = Coder(), [np.zeros(0, np.uint8)]

    def convert(self, cells: Any, empty: Mask) -> Ints:
        """The block's codes. Rows whose cell is filled are struck from `empty`."""
        # Arrow's to_numpy would import pandas, which takes longer than most runs.
        indices: Ints = np.from_dlpack(cells.indices)
        codes = self.coder.codes(cells.dictionary.to_pylist()).take(indices)
        empty &= codes == self.coder.places.get("", -1)
        return codes

    def keep(self, codes: Ints, kept: Ints | None) -> None:
        self.parts.append(codes if kept is None else codes[kept])

    def column(self) -> Column:
        codes, self.parts = np.concatenate(self.parts), []
        return Cells(self.coder.values, narrow(codes))


class NumberReader:
    """Arrow parses a block's numbers. Python takes over for a block with anything unusual."""

    kind = pa.string()

    def __init__(self, decimal: str) -> None:
        self.decimal, self.numbers = decimal, array("d")
        self.strays: dict[int, str] = {}
        self.fresh: dict[int, str] = {}

    def convert(self, cells: Any, empty: Mask) -> Floats:
        """The block's numbers. Rows whose cell is filled are struck from `empty`."""
        numbers = self._in_arrow(cells)
        if numbers is None:
            numbers = np.array([number(tidy(cell), self.decimal) for cell in cells.to_pylist()])
        gaps, self.fresh = np.isnan(numbers), {}
        empty &= gaps
        if gaps.any():
            bits = pa.py_buffer(np.packbits(gaps, bitorder="little"))
            odd = cells.filter(pa.Array.from_buffers(pa.bool_(), len(gaps), [None, bits]))
            words, rows = CellReader(), np.flatnonzero(gaps)
            codes = words.convert(odd.dictionary_encode(), blank := empty[rows])
            empty[rows], texts = blank, words.coder.values
            stray = np.array([text not in MISSING for text in texts])[codes]
            for at in np.flatnonzero(stray)[: STRAYS - len(self.strays)].tolist():
                self.fresh[int(rows[at])] = str(texts[codes[at]])
        return numbers

    def _in_arrow(self, cells: Any) -> Floats | None:
        import pyarrow.compute as pc

        if self.decimal == "comma":  # a point would mark thousands: let it fail
            cells = pc.replace_substring(pc.replace_substring(cells, ".", "_"), ",", ".")
        try:
            numbers = np.from_dlpack(cells.cast(pa.float64()))
        except pa.ArrowInvalid:
            gapless = pc.replace_substring_regex(pc.utf8_trim_whitespace(cells), r"^\??$", "nan")
            try:
                numbers = np.from_dlpack(gapless.cast(pa.float64()))
            except pa.ArrowInvalid:
                return None
        return np.where(np.isfinite(numbers), numbers, np.nan)

    def keep(self, numbers: Floats, kept: Ints | None) -> None:
        for row, text in self.fresh.items():
            place = row if kept is None else int(np.searchsorted(kept, row))
            self.strays[len(self.numbers) + place] = text
        self.numbers.frombytes((numbers if kept is None else numbers[kept]).tobytes())

    def column(self) -> Column:
        numbers, self.numbers = self.numbers, array("d")
        return Numbers(np.frombuffer(numbers), self.strays)


def _refuse_open_quote(sheet: Sheet, separator: str) -> None:
    """A quote left open in the last column swallows whole rows, and leaves nothing ragged."""
    last = sheet.columns[-1]
    if not isinstance(last, Cells):
        return  # among numbers it is a stray word
    for code, text in enumerate(last.values):
        _, _, rest = str(text).replace("\r", "\n").partition("\n")
        if rest and rest.count(separator) >= len(sheet.names) - 1:
            (place,) = sheet.locate([int((last.codes == code).argmax())])
            raise Refusal(f"{sheet.name}, {place}: a quote is left open. Close or remove it.")
