"""The TA's page: what needs a look, what moved, the spread of scores and the commonest mistakes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple
from urllib.parse import quote

from grader.common.pages import render_page
from grader.common.sheets import show_number
from grader.common.text import plural
from grader.staff.classroom.grades.grade import Grade
from grader.staff.classroom.grades.outcome import Outcome

MAX_BARS = 14


class Bar(NamedTuple):
    """One range of scores."""

    label: str
    students: int
    percent: float  # of the longest bar


class CommonMistake(NamedTuple):
    """One kind of mistake, and who made it."""

    name: str
    hint: str
    made_by: list[Grade]


def summary_page(outcome: Outcome) -> str:
    """One self-contained page, with links to the students' pages."""
    return render_page(
        "grader/staff/classroom/pages/templates/summary.html",
        outcome=outcome,
        pages={grade.student.key: quote(grade.page) for grade in outcome.grades},
        bars=_bars(outcome.scores, sum(outcome.course.rubric.points.values())),
        mistakes=_mistakes(outcome.grades),
        plural=plural,
        show_number=show_number,
    )


def _bars(scores: Sequence[float], most: float) -> list[Bar]:
    top = max([most, *scores])
    width = max(1, ceil(top / MAX_BARS))
    counts = Counter(int(score // width) for score in scores)
    longest = max(counts.values(), default=1)
    bars = []
    for position in range(int(top // width), -1, -1):
        low = position * width
        label = f"{low}" if low >= top else f"{low} to <{low + width}"
        bars.append(Bar(label, counts[position], round(100 * counts[position] / longest, 1)))
    return bars


def _mistakes(grades: Sequence[Grade]) -> list[CommonMistake]:
    found: dict[str, CommonMistake] = {}
    for grade in grades:
        if grade.result:
            for name, hint in grade.result.mistakes.items():
                found.setdefault(name, CommonMistake(name, hint, [])).made_by.append(grade)
    return sorted(found.values(), key=lambda mistake: (-len(mistake.made_by), mistake.name))
