"""Which cells are numbers, and which columns."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from math import isfinite, nan

import numpy as np

from grader.common.errors import Refusal
from grader.common.numbers import DecimalMark, is_written_as_number, parse_number
from grader.common.text import clip
from reference.arrays import Floats, Ints, Mask
from reference.data.dataset import Value
from reference.data.raw import MAX_EXACT, MISSING, Cells, Numbers, RawTable
from reference.options import Decimal

# What other programs write for a missing number. Here they are words, so they get a message.
ABSENT = frozenset({"na", "n/a", "#n/a", "nan", "null", "-", "--", ".", "missing", "unknown"})
WITH_UNIT = re.compile(r"(?P<currency>[$€£¥]?) ?[-+]?\d[\d.,]* ?(?P<unit>[^\d\s.,]{0,6})")
MANY_VALUES = 10


def mark_of(decimal: Decimal) -> DecimalMark:
    """The point, unless the comma has been settled on."""
    return "comma" if decimal == "comma" else "point"


def number(cell: Value, decimal: Decimal) -> float:
    """The cell's finite number, or NaN."""
    if isinstance(cell, str):
        parsed = parse_number(cell, mark_of(decimal))
        return nan if parsed is None else parsed
    if isinstance(cell, bool) or not abs(cell) <= sys.float_info.max:
        return nan
    return float(cell)


def decimal_mark(cells: Iterable[str], otherwise: Decimal) -> Decimal:
    """The mark that more cells demand. 1,234 demands neither, and 1.234 only hints."""
    marked = {cell for cell in cells if "," in cell or "." in cell}
    has_commas = any("," in cell for cell in marked)
    for_comma = 0  # less those for the point
    for cell in marked:
        for_comma += is_written_as_number(cell, "comma") - is_written_as_number(cell, "point")
        if for_comma < 0 and not has_commas:
            break
    if for_comma:
        return "comma" if for_comma > 0 else "point"
    return otherwise if has_commas or not marked else "auto"


def numbers_or_none(table: RawTable, name: str, cells: Cells) -> Floats | None:
    """The number of each of the column's values, or None if it is a column of words."""
    numbers, words = _parse(table, cells)
    is_number = ~np.isnan(numbers)
    if not words:
        _refuse_unclear_comma(table, name, cells, is_number)
        _refuse_lost_digits(table, name, cells, numbers)
        return numbers if is_number.any() else None
    if _words_are_slips(table, cells, words, is_number):
        raise _not_a_number(table, name, *_first_of(cells, words), may_be_nominal=True)
    if len(words) >= MANY_VALUES and have_one_unit(cells.values[code] for code in words):
        row, word = _first_of(cells, words)
        raise Refusal(
            f"{table.where(row)}: column {name!r} holds numbers with a unit, such as {word!r}. "
            f"Remove the unit. If they are names, use --nominal {name!r} or --ignore {name!r}."
        )
    return None


def have_one_unit(values: Iterable[Value]) -> bool:
    """Whether all are like `12 kg`, or all like `5%`, or all like `$3.50`."""
    units = set()
    for value in values:
        match = WITH_UNIT.fullmatch(str(value))
        if match is None:
            return False
        units.add(match["currency"] + match["unit"])
    return len(units) == 1 and units != {""}


def numbers_of(table: RawTable, name: str, cells: Cells) -> Floats:
    """The number of each value of a column that must be numeric."""
    numbers, words = _parse(table, cells)
    if words:
        raise _not_a_number(table, name, *_first_of(cells, words), may_be_nominal=False)
    _refuse_unclear_comma(table, name, cells, ~np.isnan(numbers))
    return numbers


def refuse_words(table: RawTable, name: str, column: Numbers, may_be_nominal: bool) -> None:
    """Refuse a column of numbers that has a word in it."""
    if column.words:
        row = min(column.words)
        raise _not_a_number(table, name, row, column.words[row], may_be_nominal)


def _rows_of_each(cells: Cells) -> Ints:
    return np.bincount(cells.codes, minlength=len(cells.values))


def _parse(table: RawTable, cells: Cells) -> tuple[Floats, list[int]]:
    """The number of each value that some row has, or NaN; and the codes of the words."""
    numbers = np.array([number(value, table.decimal) for value in cells.values])
    occurs = _rows_of_each(cells) > 0
    others = np.flatnonzero(np.isnan(numbers) & occurs).tolist()
    words = [code for code in others if cells.values[code] not in MISSING]
    return np.where(occurs, numbers, nan), words


def _first_of(cells: Cells, codes: list[int]) -> tuple[int, Value]:
    row = int(np.isin(cells.codes, codes).argmax())
    return row, cells.values[cells.codes[row]]


def _words_are_slips(table: RawTable, cells: Cells, words: list[int], is_number: Mask) -> bool:
    """`2, 4, more` is a nominal column. Numbers with a few words among them are a mistake."""
    rows = _rows_of_each(cells)
    word_rows, number_rows = rows[words].sum(), rows[is_number].sum()
    if word_rows * 9 <= number_rows or (word_rows == 1 and number_rows > 2):
        return True
    if is_number.sum() >= max(MANY_VALUES, 2 * len(words)):
        return True
    if number_rows and all(str(cells.values[code]).lower() in ABSENT for code in words):
        return True
    other_mark: Decimal = "point" if table.decimal == "comma" else "comma"
    return all(isfinite(number(cells.values[code], other_mark)) for code in words)


def _refuse_unclear_comma(table: RawTable, name: str, cells: Cells, is_number: Mask) -> None:
    if table.decimal != "auto":
        return
    for code in np.flatnonzero(is_number).tolist():
        text = str(cells.values[code])
        if "," in text and is_written_as_number(text, "comma"):
            raise Refusal(
                f"{table.where(cells.first_row(code))}: the comma in {text!r}, under {name!r}, may "
                "mark decimals or thousands. Say which mark is decimal: --decimal comma or "
                "--decimal point."
            )


def _refuse_lost_digits(table: RawTable, name: str, cells: Cells, numbers: Floats) -> None:
    """Whole numbers of over 15 digits may differ, and still be one float."""
    first_digits: dict[float, str] = {}
    for code in np.flatnonzero(abs(numbers) >= MAX_EXACT).tolist():
        digits = str(cells.values[code]).lstrip("+-")
        if not digits.isdigit():
            continue
        other = first_digits.setdefault(numbers.item(code), digits)
        if other != digits:
            raise Refusal(
                f"{table.where(cells.first_row(code))}: {clip(digits, 60)} and {clip(other, 60)}, "
                f"under {name!r}, have too many digits to be told apart as numbers. Subtract a "
                f"common amount from them, or use --nominal {name!r} or --ignore {name!r}."
            )


def _not_a_number(
    table: RawTable, name: str, row: int, word: Value, may_be_nominal: bool
) -> Refusal:
    remedy = "Correct it, or write ? for a missing value."
    if isfinite(number(word, "point")) or isfinite(number(word, "comma")):
        remedy = "Use one decimal mark throughout; --decimal point or comma says which."
    if may_be_nominal:
        remedy += f" If the column is not numeric, use --nominal {name!r} or --ignore {name!r}."
    return Refusal(
        f"{table.where(row)}: {clip(str(word), 60)!r} is not a number, but column {name!r} "
        f"holds numbers. {remedy}"
    )
