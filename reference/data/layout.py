"""Where a CSV file's table begins, what separates its cells, and which line holds which row."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TextIO

from grader.common.errors import Refusal
from grader.common.text import plural
from reference.data.sheet import tidy

SEPARATORS = "\t;|,"  # a tie goes to the one that is least likely to occur inside a cell
SAMPLE_LINES, SAMPLE_CHARACTERS = 300, 1 << 20
PREAMBLE = 20  # lines


class Record(NamedTuple):
    line: int  # the first that it covers, from 1
    end: int  # and the last
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


class Layout(NamedTuple):
    path: str
    separator: str
    header: Record
    above: list[Record]
    sample: list[list[str]]  # the first rows

    @property
    def names(self) -> list[str]:
        return [str(tidy(cell)) for cell in self.header.cells]

    def rows(self) -> Iterator[Record]:
        """The rows that are not empty. This is slow, and serves only when something is amiss."""
        with _open(self.path) as file:
            for record in _records(file, self.separator, self.path):
                if record.line > self.header.end and any(map(str.strip, record.cells)):
                    yield record

    def locate(self, rows: Sequence[int]) -> list[str]:
        wanted, first = set(rows), islice(self.rows(), max(rows) + 1)
        lines = {row: record.line for row, record in enumerate(first) if row in wanted}
        return [f"line {lines[row]}" if row in lines else f"row {row + 1}" for row in rows]

    def even_rows(self) -> Iterator[list[str]]:
        width = len(self.header.cells)
        for record in self.rows():
            if len(record.cells) != width:
                raise Refusal(
                    f"{self.path}, line {record.line}: {plural(len(record.cells), 'cell')}, but "
                    f"the header on line {self.header.line} has {width}. Give each row one cell "
                    f"per column, with quotes around any that holds {self.separator!r}. If the "
                    "header is on another line, use --header-line."
                )
            yield record.cells


def _open(path: str) -> TextIO:
    return open(path, encoding="utf-8-sig", newline="")


def _records(lines: Iterable[str], separator: str, path: str) -> Iterator[Record]:
    reader, line = csv.reader(lines, delimiter=separator), 1
    try:
        for cells in reader:
            yield Record(line, reader.line_num, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"{path}, line {line}: {error}. Is a quote left open?") from None


def find_layout(path: str, header_line: int | None) -> Layout:
    with _open(path) as file:
        head = file.read(SAMPLE_CHARACTERS)
    lines = [m[0] for m in islice(re.finditer(r"[^\r\n]*(\r\n?|\n)|[^\r\n]+", head), SAMPLE_LINES)]
    if len(head) == SAMPLE_CHARACTERS and len(lines) < SAMPLE_LINES:
        lines.pop()  # it may be cut short
        if not lines:
            raise Refusal(f"{path}, line 1: over {SAMPLE_CHARACTERS:,} characters. Is it CSV?")
    if lines and "\0" in lines[0]:
        raise Refusal(f"{path} is not UTF-8 text. Save it as CSV UTF-8.")
    readings = {}
    for separator in [each for each in SEPARATORS if each in head] or ",":
        records = _records(lines, separator, path)
        readings[separator] = [r for r in records if r.filled and r.line >= (header_line or 1)]
    separator = max(readings, key=lambda each: _evenness(readings[each]))
    if not (found := readings[separator]):
        where = f" from line {header_line} on" if header_line else ""
        raise Refusal(f"{path} is empty{where}. It needs a header, and a line for each row.")
    at = 0 if header_line else _header(found)
    sample = [record.cells for record in found[at + 1 :]]
    return Layout(path, separator, found[at], found[:at], sample)


def _evenness(records: list[Record]) -> int:
    """The most records that have one width, above a single cell."""
    widths = Counter(len(record.cells) for record in records if len(record.cells) > 1)
    most = max(widths.values(), default=0)
    return most if 4 * most >= len(records) else 0


def _header(records: list[Record]) -> int:
    """The first record that fills most of the table's width, unless it is part of a preamble."""
    widths = Counter(len(record.cells) for record in records if len(record.cells) > 1)
    width = max(widths, key=lambda each: (widths[each], each), default=1)
    body = [record.cells for record in records if len(record.cells) == width]
    used = sum(any(map(str.strip, cells)) for cells in zip(*body, strict=True))
    wide = [at for at, record in enumerate(records) if 2 * record.filled > used] or [0]
    # Lines such as `Exported,2024` look wide in a narrow table. An empty line ends them, and
    # what follows is a row of names.
    for at in range(wide[0] + 1, min(len(records), PREAMBLE)):
        if records[at].line > records[at - 1].end + 1:
            preamble = all(record.filled <= 2 for record in records[:at])
            if preamble and at in wide and _are_names(records[at], records, used):
                return at
            break
    return wide[0]


def _are_names(record: Record, records: list[Record], used: int) -> bool:
    """Whether it fills the width with words that occur nowhere else, unlike the rows below it."""
    names = {cell.strip() for cell in record.cells} - {""}
    others = {cell.strip() for other in records if other is not record for cell in other.cells}
    classes = [other.cells[-1] for other in records if other.line > record.line]
    wordy = all(any(map(str.isalpha, name)) for name in names)
    return (
        len(names) >= used and wordy and not names & others and len(classes) > 2 * len({*classes})
    )
