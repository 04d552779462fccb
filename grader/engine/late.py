"""The rubric's [late] section: the dates, and what each day costs."""

from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Any, NamedTuple

from grader.common.errors import Refusal
from grader.engine.settings import ANY_KEY, Allowed, Schema, number_from

END_OF_DAY = time(23, 59, 59)


class Late(NamedTuple):
    """The course's deadlines. Every moment here carries its time zone."""

    points_per_day: float
    time_zone: str
    due: datetime | None
    final: datetime | None
    extensions: Mapping[str, datetime]
    grace_minutes: float = 0  # added to every deadline
    percent_per_day: float = 0  # of the student's score; where it is set, points_per_day is 0

    @property
    def can_cost(self) -> bool:
        """Whether handing in late can change a score."""
        return bool(self.points_per_day or self.percent_per_day or self.final)


def _is_zone(name: Any) -> bool:
    if name == "UTC":
        return True
    from zoneinfo import available_timezones  # a student's run has no need of it

    return isinstance(name, str) and name in available_timezones()


MOMENT = Allowed(
    lambda value: isinstance(value, date), "a date without quotes, as 2027-03-14T23:59:00"
)
LATE_SCHEMA: Schema = {
    "points_per_day": number_from(0),
    "percent_per_day": Allowed(
        lambda value: type(value) in (int, float) and 0 <= value <= 100,
        "a number from 0 to 100, without quotes or a percent sign",
    ),
    "grace_minutes": number_from(0),
    "time_zone": Allowed(_is_zone, 'a time zone such as "Europe/Bucharest"'),
    "due": MOMENT,
    "final": MOMENT,
    "extensions": {ANY_KEY: MOMENT},
}


def read_late(data: Mapping[str, Any], file: str) -> Late:
    """The section, whose values are each valid. Dates that contradict each other are refused."""
    zone = data["time_zone"]
    due = _moment(data["due"], zone) if "due" in data else None
    final = _moment(data["final"], zone) if "final" in data else None
    extensions = {who: _moment(when, zone) for who, when in data.get("extensions", {}).items()}
    if due is None and (final or extensions):
        raise Refusal(f"{file}: late.due is missing. A final date or an extension needs it.")
    if due and final and final < due:
        raise Refusal(f"{file}: late.final is before late.due. Correct one of them.")
    for who, when in extensions.items():
        if due and when < due:
            raise Refusal(f"{file}: late.extensions.{who} is before late.due. Correct the date.")
    # The default rubric always gives points, so a percentage takes their place.
    percent = data.get("percent_per_day", 0)
    points = 0 if percent else data["points_per_day"]
    return Late(points, zone, due, final, extensions, data.get("grace_minutes", 0), percent)


def _moment(value: date, zone: str) -> datetime:
    when = value if isinstance(value, datetime) else datetime.combine(value, END_OF_DAY)
    if when.tzinfo:
        return when
    from zoneinfo import ZoneInfo  # a hand-out's dates carry their offsets

    return when.replace(tzinfo=ZoneInfo(zone))
