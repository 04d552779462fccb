"""Which cells are numbers, and which columns."""

from __future__ import annotations

import re
from collections.abc import Iterable
from math import isfinite, nan

import numpy as np

from grader.common.errors import Refusal
from grader.common.text import clip
from reference.arrays import Floats
from reference.data.dataset import Value
from reference.data.sheet import MISSING, Cells, Sheet

# What other programs write for a missing number. Here they are words, so they get a message.
ABSENT = frozenset({"na", "n/a", "#n/a", "nan", "null", "-", "--", ".", "missing", "unknown"})


def _pattern(mark: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{group} \xa0\u202f']\d{{3}})+|\d+)"
    return re.compile(rf"[-+−]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


_COMMON = {"−": "-", **dict.fromkeys(" \xa0\u202f'")}
_POINT = _pattern(".", ",").fullmatch, str.maketrans({**_COMMON, ",": None})
_COMMA = _pattern(",", ".").fullmatch, str.maketrans({**_COMMON, ".": None, ",": "."})


def number(cell: Value, decimal: str) -> float:
    """The cell's finite number, or NaN."""
    if isinstance(cell, str):
        matches, plain = _COMMA if decimal == "comma" else _POINT
        if not matches(cell):
            return nan
        cell = (
            cell
            if decimal != "comma" and cell.replace(".", "").isdigit()
            else cell.translate(plain)
        )
    try:
        value = nan if isinstance(cell, bool) else float(cell)
    except OverflowError:
        return nan
    return value if isfinite(value) else nan


def is_written_as_number(cell: str, decimal: str) -> bool:
    return bool((_COMMA if decimal == "comma" else _POINT)[0](cell))


def decimal_mark(cells: Iterable[str], otherwise: str) -> str:
    """The mark that more cells demand. 1,234 demands neither, and 1.234 only hints."""
    marked = {cell for cell in cells if "," in cell or "." in cell}
    commas = any("," in cell for cell in marked)
    votes = 0
    for cell in marked:
        votes += bool(_COMMA[0](cell)) - bool(_POINT[0](cell))
        if votes < 0 and not commas:
            break
    if votes:
        return "comma" if votes > 0 else "point"
    return otherwise if commas or not marked else "auto"


def as_numbers(sheet: Sheet, name: str, cells: Cells, must: bool) -> Floats | None:
    """The number of each of the column's values, or None if it is a column of words."""
    numbers = np.array([number(value, sheet.decimal) for value in cells.values])
    rows = np.bincount(cells.codes, minlength=len(numbers))
    found = ~np.isnan(numbers) & (rows > 0)
    others = np.flatnonzero(~found & (rows > 0)).tolist()
    words = [code for code in others if cells.values[code] not in MISSING]
    if not words:
        if sheet.decimal == "auto":
            _refuse_doubt(sheet, name, cells, np.flatnonzero(found).tolist())
        return numbers if must or found.any() else None
    other_mark = "point" if sheet.decimal == "comma" else "comma"
    in_words, in_numbers = rows[words].sum(), rows[found].sum()
    # `2, 4, more` is a nominal column. Numbers with a few words among them are a mistake.
    if (
        must
        or in_words * 9 <= in_numbers
        or (in_words == 1 and in_numbers > 2)
        or found.sum() >= max(10, 2 * len(words))
        or (in_numbers and all(str(cells.values[code]).lower() in ABSENT for code in words))
        or all(isfinite(number(cells.values[code], other_mark)) for code in words)
    ):
        row = int(np.isin(cells.codes, words).argmax())
        raise stray(sheet, name, row, cells.values[cells.codes[row]], must)
    return None


def _refuse_doubt(sheet: Sheet, name: str, cells: Cells, codes: list[int]) -> None:
    for code in codes:
        if "," in (text := str(cells.values[code])) and _COMMA[0](text):
            (place,) = sheet.locate([int((cells.codes == code).argmax())])
            raise Refusal(
                f"{sheet.name}, {place}: the comma in {text!r}, under {name!r}, may mark decimals "
                "or thousands. Say which mark is decimal: --decimal comma or --decimal point."
            )


def stray(sheet: Sheet, name: str, row: int, word: Value, must: bool) -> Refusal:
    (place,) = sheet.locate([row])
    remedy = "Correct it, or write ? for a missing value."
    if isfinite(number(word, "point")) or isfinite(number(word, "comma")):
        remedy = "Use one decimal mark throughout; --decimal point or comma says which."
    if not must:
        remedy += f" If the column is not numeric, use --nominal {name!r} or --ignore {name!r}."
    return Refusal(
        f"{sheet.name}, {place}: {clip(str(word), 60)!r} is not a number, but column {name!r} "
        f"holds numbers. {remedy}"
    )
