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
    days: int = 0  # days begun since the student's own due date
    penalty: float = 0.0
    refused: bool = False  # handed in after the final date

    def charge(self, score: float) -> float:
        """What is left of a score."""
        return 0.0 if self.refused else max(0.0, round(score - self.penalty, 2))


def assess(late: Late, identifiers: Iterable[str], submitted: datetime) -> Lateness:
    """Judge an aware time. `identifiers` are the student's names, ids and e-mail addresses."""
    if submitted.tzinfo is None:
        raise ValueError(f"submitted is {submitted}, with no time zone. Give an aware time.")
    known = set(map(folded, identifiers))
    own = (when for who, when in late.extensions.items() if folded(who) in known)
    due = max(own, default=late.due)
    instant = submitted.astimezone(UTC)
    if due is None or instant <= due.astimezone(UTC):
        return Lateness()
    # Two times in one zone subtract by the wall clock, so a change of clocks begins no new day.
    zone = ZoneInfo(late.time_zone)
    days = max(1, ceil((instant.astimezone(zone) - due.astimezone(zone)) / timedelta(days=1)))
    refused = late.final is not None and instant > late.final.astimezone(UTC)
    return Lateness(days, round(days * late.points_per_day, 2), refused)
