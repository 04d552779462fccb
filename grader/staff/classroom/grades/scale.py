"""From a score to the number in the gradebook."""

from __future__ import annotations

from typing import NamedTuple

from grader.engine.rubric import Rubric
from grader.staff.platforms.gradebook import Gradebook


class Scale(NamedTuple):
    """The gradebook's scale, or the rubric's where there is no gradebook."""

    full_marks: float  # the rubric's
    out_of: float
    factor: float = 1.0
    cap: float | None = None

    def scaled(self, score: float) -> float:
        """Before the cap."""
        return round(score * self.factor, 2)

    def grade(self, score: float) -> float:
        """The number for the gradebook."""
        return self.scaled(score) if self.cap is None else min(self.scaled(score), self.cap)


def scale_for(rubric: Rubric, book: Gradebook | None) -> Scale:
    """Moodle skips a grade above its maximum. Canvas takes it as extra credit."""
    full = rubric.full_marks
    if book is None or book.maximum is None:
        return Scale(full, full)
    # A maximum that only makes room for the bonus is on the rubric's own scale.
    is_same_scale = not full or full <= book.maximum <= round(rubric.most, 2)
    factor = 1.0 if is_same_scale else book.maximum / full
    return Scale(full, book.maximum, factor, book.maximum if book.platform == "Moodle" else None)
