"""Numbers as people and spreadsheets write them."""

from __future__ import annotations

import re
from math import isfinite
from typing import Literal

DecimalMark = Literal["point", "comma"]

SPACING = " \xa0\u202f'"  # these group digits beside either decimal mark


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}{SPACING}]\d{{3}})+"
    digits = rf"(?:{grouped}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[-+−]?(?:{digits})(?:[eE][-+]?\d+)?")


PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}
TO_PYTHON = {
    "point": str.maketrans("−", "-", SPACING + ","),
    "comma": str.maketrans("−,", "-.", SPACING + "."),
}


def is_written_as_number(text: str, mark: DecimalMark) -> bool:
    """Whether the text has the form of a number, however large."""
    return PATTERNS[mark].fullmatch(text) is not None


def parse_number(text: str, mark: DecimalMark) -> float | None:
    """The finite number that the text stands for, or None.

    >>> parse_number("1.234,5", "comma"), parse_number("1.234,5", "point")
    (1234.5, None)
    """
    if not PATTERNS[mark].fullmatch(text):
        return None
    # Most numbers are plain, and translating takes longer than the rest.
    if mark == "comma" or not text.replace(".", "").isdigit():
        text = text.translate(TO_PYTHON[mark])
    number = float(text)
    return number if isfinite(number) else None
