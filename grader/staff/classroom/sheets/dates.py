"""Times as platforms, spreadsheets and people write them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple
from zoneinfo import ZoneInfo

from grader.common.errors import Refusal
from grader.common.sheets import quoted
from grader.engine.late import Late

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

Order = Literal["DMY", "MDY", "YMD"]
EXAMPLE = "Write it as 2027-03-14 23:10"
MAX_LENGTH = 100
END_OF_DAY = time(23, 59)
# dateparser guesses which of two numbers is the day, and where "CST" is. A grade must not.
NUMBERS_ONLY = re.compile(
    r"(?<![\d:])(?P<first>\d{1,4})(?P<mark>[-/.]) ?(?P<second>\d\d?)[-/.] ?\d"
)
UNIVERSAL_ZONES = ("UTC", "GMT", "Z")


class Readings(NamedTuple):
    """What one text can mean. None stands for a reading that gives no date."""

    day_first: datetime | None
    month_first: datetime | None


def in_home_zone(when: datetime, late: Late) -> datetime:
    """A time that has no offset is in the rubric's time zone."""
    if when.tzinfo:
        return when
    if late.time_zone == "UTC" and late.due and late.due.utcoffset():
        raise ValueError("has no offset, while late.due has one. Set late.time_zone in the rubric")
    return when.replace(tzinfo=ZoneInfo(late.time_zone))


class TimeReader:
    """Reads times under one rubric."""

    def __init__(self, late: Late, known: dict[str, str]) -> None:
        """`known` has what dateparser made of each text, and gains what it reads now.

        The class folder keeps it, since dateparser would otherwise take half of a regrade's time.
        """
        self.late, self.known = late, known

    def read(self, places: Mapping[str, str]) -> dict[str, datetime]:
        """The aware time that each text of one file means. What could mean two is refused.

        `places` gives where each text stands, such as "times.csv, line 3".
        """
        readings = {}
        for text, place in places.items():
            try:
                readings[text] = self._readings(text)
            except ValueError as error:
                raise Refusal(f"{place}: the time {quoted(text)} {error}.") from None

        # One file has one order of day and month, so a 14 in any row settles every row.
        day_first = all(one.day_first for one in readings.values())
        month_first = all(one.month_first for one in readings.values())
        times = {}
        for text, one in readings.items():
            when = one.day_first if day_first else one.month_first
            if when is None or (day_first == month_first and one.day_first != one.month_first):
                cause = "could have the day or the month first"
                raise Refusal(f"{places[text]}: the time {quoted(text)} {cause}. {EXAMPLE}.")
            times[text] = when
        return times

    def _readings(self, text: str) -> Readings:
        numbers = NUMBERS_ONLY.search(text)
        if numbers and len(numbers["first"]) == 4:
            day_first = month_first = self._time(text, "YMD")
        elif numbers and numbers["mark"] != ".":
            day_first = self._time(text, "DMY") if int(numbers["second"]) <= 12 else None
            month_first = self._time(text, "MDY") if int(numbers["first"]) <= 12 else None
        else:
            day_first = month_first = self._time(text, "DMY")
        if not (day_first or month_first):
            raise ValueError(f"is not a date that can be read. {EXAMPLE}")
        return Readings(day_first, month_first)

    def _time(self, text: str, order: Order) -> datetime | None:
        found = _from_iso(text) or _from_timestamp(text) or self._from_words(text, order)
        if found is None or not 2000 <= found.year < 2100:
            return None
        if not isinstance(found, datetime):
            if not _all_due_at_midnight(self.late):
                raise ValueError(f"lacks the hour, and the work is not due at midnight. {EXAMPLE}")
            found = datetime.combine(found, END_OF_DAY)
        return in_home_zone(found, self.late)

    def _from_words(self, text: str, order: Order) -> datetime | date | None:
        key = f"{order} {text}"
        if key not in self.known and len(text) <= MAX_LENGTH:
            found = _parser(order).get_date_data(text)
            when = found.date_obj
            if when and (when.tzname() or "UTC").startswith(UNIVERSAL_ZONES):
                self.known[key] = (when if found.period == "time" else when.date()).isoformat()
        return _from_iso(self.known.get(key, ""))


def _from_iso(text: str) -> datetime | date | None:
    """A date alone if the text gives no hour."""
    with suppress(ValueError):
        return date.fromisoformat(text)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    return None


def _from_timestamp(text: str) -> datetime | None:
    """Seconds or milliseconds since 1970."""
    is_timestamp = re.fullmatch(r"\d{10}(\d{3})?(\.\d+)?", text)
    return datetime.fromtimestamp(int(text[:10]), UTC) if is_timestamp else None


@cache
def _parser(order: Order) -> DateDataParser:
    from dateparser.date import DateDataParser  # slow to load, and many runs do not need it

    return DateDataParser(
        settings={
            "DATE_ORDER": order,
            "PARSERS": ["absolute-time"],
            "RETURN_TIME_AS_PERIOD": True,
            "STRICT_PARSING": True,
        }
    )


def _all_due_at_midnight(late: Late) -> bool:
    zone = ZoneInfo(late.time_zone)
    deadlines = filter(None, (late.due, late.final, *late.extensions.values()))
    return all(deadline.astimezone(zone).time() >= END_OF_DAY for deadline in deadlines)
