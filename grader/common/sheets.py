"""The one reader of CSV files as spreadsheets save them, for the grader and the library.

`find_layout` finds the separator and the header, and `read_lines` gives the rows. `read_sheet`
does both for a file that fits in memory.
"""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import Refusal
from grader.common.numbers import parse_number
from grader.common.spelling import folded
from grader.common.text import clip, printable

MAX_BYTES = 50_000_000
MAX_TITLE_ROWS = 30
SAMPLE_LINES = 300  # the separator and the header are found in these
SEPARATORS = "\t;|,"  # a tie goes to the one that is least likely to occur inside a cell
BOM = "\ufeff"  # it stays in a sheet's text, since a filled gradebook must keep it
STUDENT = (
    *("student", "id", "student id", "identifier", "email", "e mail", "email address"),
    *("username", "login", "name", "full name", "student name"),
)


class Line(NamedTuple):
    """One row of the file, which a quoted line break may spread over several lines."""

    number: int
    cells: tuple[str, ...]  # without the spaces around them
    start: int  # its offset in the text
    breaks: int = 0  # line breaks inside its cells
    open_quote: bool = False  # a quotation mark is not closed, and has swallowed the rows below

    def cell(self, column: int | None) -> str:
        """The cell in this column, or nothing if the row has no such column."""
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column]

    @property
    def filled(self) -> int:
        """The number of cells that are not empty."""
        return len(self.cells) - self.cells.count("")


NO_LINE = Line(0, (), 0)


class Layout(NamedTuple):
    """What separates a file's cells, and where its table begins."""

    separator: str
    header: Line
    sample: list[Line]  # the file's first rows, with the header and any title above it


class Sheet(NamedTuple):
    """A whole file, with its text as it was saved."""

    name: str
    text: str
    separator: str
    header: Line
    lines: tuple[Line, ...]  # those under the header that are not empty

    def column(self, *titles: str) -> int | None:
        """The column with the first of these titles that there is."""
        found = [title_of(cell) for cell in self.header.cells]
        for title in titles:
            if found.count(title) > 1:
                raise self.refusal(self.header, f"two columns are called {title!r}. Remove one")
            if title in found:
                return found.index(title)
        return None

    def refusal(self, line: Line, message: str) -> Refusal:
        """An error that names the file and the line."""
        return Refusal(f"{self.name}, line {line.number}: {message}.")


def title_of(cell: str) -> str:
    """A column's title without case or punctuation."""
    return " ".join(re.sub(r"[\W_]", " ", folded(cell)).split())


def quoted(cell: str) -> str:
    """A cell as a message shows it."""
    return f'"{printable(clip(cell, 80))}"'


@contextmanager
def refusing_unreadable(path: str | Path, wrong_encoding: str) -> Iterator[None]:
    """Turn a failure to open or decode the file into a refusal."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror or error}. Check the path.") from None
    except UnicodeError:
        raise Refusal(f"{path} {wrong_encoding}") from None


def read_lines(file: Iterable[str], separator: str) -> Iterator[Line]:
    """The rows that are not empty, from lines of text that still have their line ends."""
    texts: list[str] = []  # of the row that is being read

    def recorded() -> Iterator[str]:
        for text in file:
            texts.append(text)
            text = text.removeprefix(BOM)
            if separator == " ":  # those of a web page count too, and none starts a last cell
                text = text.replace("\xa0", " ").rstrip() + "\n"
            yield text

    # Moodle puts a student's whole online text in one cell.
    csv.field_size_limit(MAX_BYTES)
    number, start = 1, 0
    try:
        for row in csv.reader(recorded(), delimiter=separator, skipinitialspace=True):
            cells = tuple(map(str.strip, row))
            if any(cells):
                open_quote = len(texts) > 1 and _has_open_quote(texts, separator)
                yield Line(number, cells, start, len(texts) - 1, open_quote)
            number += len(texts)
            start += sum(map(len, texts))
            texts.clear()
    except csv.Error:  # the cell has outgrown the limit
        yield Line(number, (texts[0],), start, len(texts) - 1, open_quote=True)


def _has_open_quote(texts: list[str], separator: str) -> bool:
    try:
        next(csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def find_layout(
    top: Sequence[str],
    find_header: Callable[[list[Line]], Line | None],
    separators: str = SEPARATORS,
) -> Layout | None:
    """Of the separators that give a header, the one that gives most rows of one width.

    `top` is the file's first lines. `find_header` sees them as each separator divides them.
    """
    text = "".join(top)
    present = [separator for separator in separators if separator in text]
    layouts = []
    for separator in present or separators[-1]:
        sample = list(read_lines(top, separator))
        header = find_header(sample)
        if header is not None:
            layouts.append(Layout(separator, header, sample))
    return max(layouts, key=evenness, default=None)


def usual_width(lines: Iterable[Line]) -> int:
    """The number of cells that most rows have, if any has more than one."""
    widths = Counter(len(line.cells) for line in lines if len(line.cells) > 1)
    return max(widths, key=lambda width: (widths[width], width), default=1)


def evenness(layout: Layout) -> int:
    """How many of the first rows have the usual width."""
    width = usual_width(layout.sample)
    even = sum(len(line.cells) == width for line in layout.sample)
    if width == 1:
        return 0
    # A character that divides only a few rows is part of their text.
    return even if 4 * even >= len(layout.sample) else -1


def read_sheet(path: Path, is_header: Callable[[Line, Line], bool], expected: str) -> Sheet:
    """`is_header` sees a row and the next one. `expected` says what the header should hold."""

    def find_header(sample: list[Line]) -> Line | None:
        for line, below in pairwise([*sample[:MAX_TITLE_ROWS], NO_LINE]):
            if is_header(line, below):
                return line
        return None

    text = _read_text(path)
    layout = find_layout(list(islice(io.StringIO(text, newline=""), SAMPLE_LINES)), find_header)
    if layout is None:
        raise Refusal(f"{path}: cannot find the header. {expected}")
    lines = read_lines(io.StringIO(text, newline=""), layout.separator)
    below = tuple(line for line in lines if line.number > layout.header.number)
    sheet = Sheet(str(path), text, layout.separator, layout.header, below)
    for line in sheet.lines:
        _check_line(sheet, line)
    return sheet


def _read_text(path: Path) -> str:
    advice = 'is a workbook, or text in another encoding than UTF-8. Save it as "CSV UTF-8".'
    with refusing_unreadable(path, advice), open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refusal(f"{path} is over {MAX_BYTES // 10**6} MB. Is it the right file?")
        return data.decode()


def _check_line(sheet: Sheet, line: Line) -> None:
    if line.open_quote:
        raise sheet.refusal(line, "a quoted cell is not closed. Close it")
    if any(line.cells[len(sheet.header.cells) :]):
        raise sheet.refusal(
            line,
            "it has more cells than the header. Put quotation marks around a cell that holds "
            f"{quoted(sheet.separator)}",
        )


def has_columns(*needed: Sequence[str]) -> Callable[[Line, Line], bool]:
    """A test for a header with one title out of each list."""

    def is_header(line: Line, below: Line) -> bool:
        found = {title_of(cell) for cell in line.cells}
        return all(found.intersection(titles) for titles in needed)

    return is_header


def read_number(cell: str) -> float | None:
    """A grade, or a change to one. No grade is large enough for a comma to mark thousands."""
    # A spreadsheet keeps "-1" as text behind an apostrophe, and a word processor makes it a dash.
    text = unicodedata.normalize("NFKC", cell).lstrip("'")
    text = re.sub("^[-\u2212\u2013] ?", "-", text).replace("+ ", "+")
    return parse_number(text, "comma" if "," in text else "point")


def show_number(number: float) -> str:
    """With at most two decimals, and never as -0."""
    return f"{round(number, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def as_text(cell: str) -> str:
    """What no spreadsheet runs as a formula, even one that splits cells at semicolons."""
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@\uff1d\uff0b\uff0d\uff20])", r"\1'", printable(cell))
