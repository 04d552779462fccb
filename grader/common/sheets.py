"""CSV files as spreadsheets save them: reading one, and changing a cell and nothing else."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.common.spelling import folded
from grader.common.text import clip, printable

MAX_BYTES = 50_000_000
MAX_TITLE_ROWS = 30
SEPARATORS = ",;\t|"
BOM = "\ufeff"
STUDENT = (
    *("student", "id", "student id", "identifier", "email", "e mail", "email address"),
    *("username", "login", "name", "full name", "student name"),
)


class Line(NamedTuple):
    """One row of the file, which a quoted line break may spread over several lines."""

    number: int
    cells: tuple[str, ...]
    start: int  # its offset in the text

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


NO_LINE = Line(0, (), 0)


class Sheet(NamedTuple):
    name: str
    text: str
    separator: str
    header: Line
    lines: tuple[Line, ...]  # those under the header that are not empty

    def column(self, *titles: str) -> int | None:
        """The column with the first of these titles that there is."""
        found = [title_of(cell) for cell in self.header.cells]
        title = next((title for title in titles if title in found), None)
        if title and found.count(title) > 1:
            raise self.refusal(self.header, f"two columns are called {title!r}. Remove one")
        return found.index(title) if title else None

    def refusal(self, line: Line, message: str) -> Refusal:
        return Refusal(f"{self.name}, line {line.number}: {message}.")


def title_of(cell: str) -> str:
    return " ".join(re.sub(r"[\W_]", " ", folded(cell)).split())


def quoted(cell: str) -> str:
    return f'"{printable(clip(cell, 80))}"'


def read_sheet(path: Path, is_header: Callable[[Line, Line], bool], expected: str) -> Sheet:
    """`is_header` sees a row and the next one, and so finds both the header and the separator."""
    text = _read_text(path)
    headers = [
        (header, separator)
        for separator in SEPARATORS
        for header, below in pairwise([*islice(_lines(text, separator), MAX_TITLE_ROWS), NO_LINE])
        if is_header(header, below)
    ]
    if not headers:
        raise Refusal(f"{path}: cannot find the header. {expected}")
    header, separator = min(headers, key=lambda found: found[0].start)
    lines = tuple(line for line in _lines(text, separator) if line.start > header.start)
    return _checked(Sheet(str(path), text, separator, header, lines))


def _read_text(path: Path) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refusal(f"{path} is over {MAX_BYTES // 10**6} MB. Is it the right file?")
        return data.decode()
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except UnicodeError:
        raise Refusal(
            f'{path} is a workbook, or text in another encoding than UTF-8. Save it as "CSV UTF-8".'
        ) from None


def _lines(text: str, separator: str) -> Iterator[Line]:
    # Moodle puts a student's whole online text in one cell.
    csv.field_size_limit(MAX_BYTES)
    stream = io.StringIO(text, newline="")
    start, number = stream.seek(text.startswith(BOM)), 1
    rows = csv.reader(stream, delimiter=separator, skipinitialspace=True)
    for row in rows:
        if any(cells := tuple(cell.strip() for cell in row)):
            yield Line(number, cells, start)
        start, number = stream.tell(), rows.line_num + 1


def _checked(sheet: Sheet) -> Sheet:
    ends = [*(line.start for line in sheet.lines[1:]), None]
    for line, end in zip(sheet.lines, ends, strict=False):
        # Left alone, a quotation mark that is never closed swallows the rows after it.
        if re.search(r"[\r\n]", "".join(line.cells)):
            raw = io.StringIO(sheet.text[line.start : end], newline="")
            try:
                next(csv.reader(raw, delimiter=sheet.separator, skipinitialspace=True, strict=True))
            except csv.Error:
                raise sheet.refusal(line, "a quoted cell is not closed. Close it") from None
        if any(line.cells[len(sheet.header.cells) :]):
            raise sheet.refusal(
                line,
                "it has more cells than the header. Put quotation marks around a cell that holds "
                f"{quoted(sheet.separator)}",
            )
    return sheet


def has_columns(*needed: Sequence[str]) -> Callable[[Line, Line], bool]:
    """A test for a header with one title out of each list."""
    return lambda line, _: all(set(titles) & set(map(title_of, line.cells)) for titles in needed)


def read_number(cell: str) -> float | None:
    """With a decimal point or a decimal comma. No grade is large enough to group its digits."""
    text = re.sub("[\u2212\u2013]", "-", unicodedata.normalize("NFKC", cell)).lstrip("'")
    match = re.fullmatch(r"([+-]?) ?((\d{1,15}([.,]\d*)?|[.,]\d+)(E[+-]\d\d)?)", text)
    return float(match[1] + match[2].replace(",", ".")) if match else None


def show_number(number: float) -> str:
    return f"{round(number, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def with_cells(sheet: Sheet, column: int, values: Mapping[Line, str]) -> str:
    """The file's text with some cells of one column replaced, and every other character kept."""
    field = re.compile(rf' *("[^"]*")*[^{re.escape(sheet.separator)}\r\n]*')
    pieces, done = [], 0
    for line in sorted(values):
        start = end = line.start - 1
        for _ in line.cells[: column + 1]:
            match = field.match(sheet.text, end + 1)
            assert match  # every part of the pattern may be empty
            start, end = match.span()
        missing = column + 1 - len(line.cells)  # a spreadsheet may drop the last empty cells
        start = end if missing > 0 else start
        value = values[line]
        if sheet.separator in value or sheet.text.startswith('"', start, end):
            value = f'"{value}"'
        pieces += [sheet.text[done:start], sheet.separator * missing, value]
        done = end
    return "".join(pieces) + sheet.text[done:]


def as_text(cell: str) -> str:
    """What no spreadsheet runs as a formula, even one that splits cells at semicolons."""
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@\uff1d\uff0b\uff0d\uff20])", r"\1'", printable(cell))
