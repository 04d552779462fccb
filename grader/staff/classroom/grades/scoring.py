"""From the points earned to the score: adjustments, then lateness, then the course's maximum."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from grader.staff.classroom.sheets.adjustments import Adjustment
from grader.staff.lateness import Lateness


class Score(NamedTuple):
    """A score on the rubric's scale, after each step."""

    adjusted: float  # never below 0
    charged: float
    value: float
    is_set: bool = False  # by an adjustment, so that the steps before play no part


def work_out(
    earned: float | None,
    adjustments: Sequence[Adjustment],
    lateness: Lateness,
    maximum: float | None,
) -> Score | None:
    """`earned` counts the marks by hand. None if nothing was graded and no score was set."""

    def capped(score: float) -> float:
        return score if maximum is None else min(score, maximum)

    chosen = set_score(adjustments)
    if chosen is not None:
        return Score(chosen, chosen, capped(chosen), is_set=True)
    if earned is None:
        return None
    adjusted = max(0.0, round(earned + added_points(adjustments), 2))
    charged = lateness.charge(adjusted)
    return Score(adjusted, charged, capped(charged))


def added_points(adjustments: Sequence[Adjustment]) -> float:
    """The sum of their points."""
    return round(sum(adjustment.points or 0.0 for adjustment in adjustments), 6)


def set_score(adjustments: Sequence[Adjustment]) -> float | None:
    """The score that one of them sets."""
    for adjustment in adjustments:
        if adjustment.score is not None:
            return round(adjustment.score, 2)
    return None
