"""Submission times as platforms, spreadsheets and people write them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from grader.common.sheets import Line, Sheet, quoted
from grader.engine.late import Late

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

EXAMPLE = "Write it as 2027-03-14 23:10"
NO_TIME = ("", "-")
OFFSET = re.compile(r"(?<=[\dMm]) ?(Z|(UTC|GMT)|(UTC|GMT)? ?(?P<hours>[+-]\d\d(:?\d\d)?))$")
CLOCK = re.compile(
    r"(?<![\d.:])(?P<hour>\d\d?)(:|h|\.(?=\d\d$))(?P<minute>\d\d)(:(?P<second>\d\d)([.,]\d+)?)?(?!\d)"
)
NUMERIC = re.compile(
    r"(?P<a>\d{1,4})(?P<mark>[-/.]) ?(?P<b>\d\d?)[-/.] ?(?P<c>\d{1,4})\.?[ ,T]*"
    r"((?P<hour>\d\d?):00 ?(?P<half>[AaPp])?(\.? ?[Mm]\.?)?)?"
)
END_OF_DAY = time(23, 59)


def read_moments(sheet: Sheet, written: Mapping[Line, str], late: Late) -> dict[Line, datetime]:
    """The aware time of each line that has one. What could mean two times is refused."""
    cells = {line: cell for line, cell in written.items() if cell not in NO_TIME}
    readings = {}
    for line, cell in cells.items():
        try:
            readings[line] = _readings(cell, late)
        except (ValueError, OverflowError) as error:
            raise sheet.refusal(line, f"the time {quoted(cell)} {error}") from None
    # One file has one order of day and month, so a 14 in any row settles every row.
    orders = [order for order in (0, 1) if all(pair[order] for pair in readings.values())]
    for line, pair in readings.items():
        if len({pair[order] for order in orders} or set(pair)) > 1:
            cause = "could have the day or the month first"
            raise sheet.refusal(line, f"the time {quoted(cells[line])} {cause}. {EXAMPLE}")
    return {line: when for line, pair in readings.items() if (when := pair[orders[0]])}


def _readings(cell: str, late: Late) -> list[datetime | None]:
    """What the cell means if days come before months, and if months come before days."""
    text = " ".join(unicodedata.normalize("NFKC", cell).split())
    if re.fullmatch(r"\d{10}(\d{3})?(\.\d+)?", text):
        return [datetime.fromtimestamp(int(text[:10]), UTC)] * 2
    offset = OFFSET.search(text) if ":" in text else None
    text = text[: offset.start()] if offset else text
    clock = CLOCK.search(text)
    zone = _offset(offset["hours"]) if offset else _home_zone(late)
    if clock is None:
        hours, rest = _hours(text), timedelta(hours=END_OF_DAY.hour, minutes=END_OF_DAY.minute)
        if any(hours) and not _ends_with_the_day(late):
            raise ValueError(f"lacks the hour, and the work is not due at midnight. {EXAMPLE}")
    else:
        # Reading a language is slow. Hours that "PM" moves alike are read once for each day.
        hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
        like = hour if hour in (0, 12) else 1 if hour < 12 else 13
        valid = hour < 24 and minute < 60 and second < 60
        hours = _hours(f"{text[: clock.start()]}{like}:00{text[clock.end() :]}") if valid else ()
        rest = timedelta(hours=hour - like, minutes=minute, seconds=second)
    if not any(hours):
        raise ValueError(f"is not a date that can be read. {EXAMPLE}")
    return [one and (one + rest).replace(tzinfo=zone) for one in hours]


def _offset(hours: str | None) -> tzinfo | None:
    try:
        return time.fromisoformat(f"00:00{hours or 'Z'}").tzinfo
    except ValueError:
        raise ValueError(f"has an impossible offset. {EXAMPLE}") from None


def _home_zone(late: Late) -> tzinfo:
    if late.time_zone == "UTC" and late.due and late.due.utcoffset():
        raise ValueError("has no offset, while late.due has one. Set late.time_zone in the rubric")
    return ZoneInfo(late.time_zone)


def _ends_with_the_day(late: Late) -> bool:
    deadlines = filter(None, (late.due, late.final, *late.extensions.values()))
    return all(one.astimezone(ZoneInfo(late.time_zone)).time() >= END_OF_DAY for one in deadlines)


@cache
def _hours(text: str) -> tuple[datetime | None, ...]:
    """A date, and perhaps a whole hour: with the day first, and with the month first."""
    match = NUMERIC.fullmatch(text)
    if match is None:
        return (_in_words(text),) * 2
    a, b, c, hour = (int(match[part] or 0) for part in ("a", "b", "c", "hour"))
    if match["half"]:
        hour = (hour % 12 + 12 * (match["half"] in "Pp")) if hour <= 12 else hour
    if len(match["a"]) == 4:
        return (_valid(a, b, c, hour),) * 2
    year = c + 2000 * (c < 100)
    day_first = _valid(year, b, a, hour)
    return day_first, day_first if match["mark"] == "." else _valid(year, a, b, hour)


def _valid(year: int, month: int, day: int, hour: int) -> datetime | None:
    with suppress(ValueError):
        if 2000 <= year < 2100:
            return datetime.combine(date(year, month, day), time(hour))
    return None


def _in_words(text: str) -> datetime | None:
    # The library reads loosely: let it see only a short text that names its month.
    worded = re.search(r"[^\W\d_]", re.sub(r"(?i)\b([ap]\.? ?m|at)\b", "", text))
    if len(text) > 80 or not worded:
        return None
    found = _parser().get_date_data(text).date_obj
    if found is None or found.tzinfo or _is_numeric_inside(text):
        return None
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    stated = found.day in numbers and (found.year in numbers or text.count("-") == 2)
    return _valid(found.year, found.month, found.day, found.hour) if stated else None


def _is_numeric_inside(text: str) -> bool:
    """Whether words only decorate a date such as 3/4/2027, whose order the library would guess."""
    return bool(re.search(r"(?<!\d)\d\d?[-/.]\d\d?[-/.]\d", text))


@cache
def _parser() -> DateDataParser:
    from dateparser.date import DateDataParser  # slow to load, and most runs do not need it

    return DateDataParser(settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
