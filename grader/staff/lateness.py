"""What handing in late costs."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from math import ceil
from typing import NamedTuple
from zoneinfo import ZoneInfo

from grader.common.spelling import folded
from grader.engine.late import Late


class Lateness(NamedTuple):
    """How late one submission is, and the charge for it."""

    days: int = 0  # days begun since the student's own due date
    points: float = 0.0
    refused: bool = False  # handed in after the final date
    percent: float = 0.0

    def penalty(self, score: float) -> float:
        """The points that the days cost a student with this score."""
        return round(self.points + score * self.percent / 100, 2)

    def charge(self, score: float) -> float:
        """What is left of a score."""
        return 0.0 if self.refused else max(0.0, round(score - self.penalty(score), 2))


def own_due_date(late: Late, identifiers: Iterable[str]) -> datetime | None:
    """`identifiers` are the student's names, ids and e-mail addresses."""
    known = set(map(folded, identifiers))
    dates = [when for who, when in late.extensions.items() if folded(who) in known]
    if late.due:
        dates.append(late.due)
    return max(dates, default=None)


def assess(late: Late, identifiers: Iterable[str], submitted: datetime) -> Lateness:
    """Judge an aware time against the deadlines of the student with these `identifiers`."""
    if submitted.tzinfo is None:
        raise ValueError(f"submitted is {submitted}, with no time zone. Give an aware time.")
    due = own_due_date(late, identifiers)
    instant = submitted.astimezone(UTC) - timedelta(minutes=late.grace_minutes)
    if due is None or instant <= due.astimezone(UTC):
        return Lateness()
    # Two times in one zone subtract by the wall clock, so a change of clocks begins no new day.
    zone = ZoneInfo(late.time_zone)
    days = max(1, ceil((instant.astimezone(zone) - due.astimezone(zone)) / timedelta(days=1)))
    return Lateness(
        days=days,
        points=round(days * late.points_per_day, 2),
        refused=late.final is not None and instant > late.final.astimezone(UTC),
        percent=min(100, days * late.percent_per_day),
    )
