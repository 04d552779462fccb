"""The TA's page: what needs a look, what moved, the spread of scores and the commonest mistakes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple
from urllib.parse import quote

from grader.common.pages import render_page
from grader.common.sheets import show_number
from grader.common.text import plural
from grader.engine.results import Explanation
from grader.staff.classroom.grades.grade import Grade
from grader.staff.classroom.grades.mistakes import name_of, size_of
from grader.staff.classroom.grades.outcome import Outcome
from grader.staff.classroom.grades.scoring import added_points
from grader.staff.classroom.pages.rendering import TEMPLATES
from grader.staff.classroom.pages.scripts import script_of
from grader.staff.classroom.store.database import Store
from grader.staff.classroom.store.records import Work

MAX_BARS = 16
FIRST_ROWS = 300  # a browser takes a second to lay out thousands, so the rest wait for a click


class Bar(NamedTuple):
    """One range of scores."""

    label: str
    students: int
    percent: float  # of the longest bar


class CommonMistake(NamedTuple):
    """One kind of mistake, who made it, and its smallest example."""

    name: str
    made_by: list[Grade]
    example: Explanation


def summary_page(outcome: Outcome, store: Store) -> str:
    """One self-contained page, with links to the staff's pages about each student."""
    return render_page(f"{TEMPLATES}/summary.html", **summary_values(outcome, store))


def summary_values(outcome: Outcome, store: Store) -> dict[str, object]:
    """What summary.html shows, for any template that extends it."""
    topics_of = defaultdict(list)
    for topic, found in outcome.topics.items():
        for grade, _ in found:
            if topic != grade.status:
                topics_of[grade.student.key].append(topic)
    return {
        "outcome": outcome,
        "rubric": outcome.course.rubric,
        "pages": {grade.student.key: quote(grade.staff_page) for grade in outcome.grades},
        "first_rows": FIRST_ROWS,
        "topics_of": topics_of,
        "bars": _bars(outcome.scores, outcome.course.rubric.most),
        "mistakes": _mistakes(outcome.grades, store),
        "script": script_of(f"{TEMPLATES}/summary.js"),
        "added_points": added_points,
        "plural": plural,
        "show_number": show_number,
    }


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


def _mistakes(grades: Sequence[Grade], store: Store) -> list[CommonMistake]:
    sizes: dict[str, list[tuple[int, Grade]]] = defaultdict(list)
    for grade in grades:
        if grade.result:
            for name, size in grade.result.mistakes.items():
                sizes[name].append((size, grade))
    mistakes = []
    for name, found in sizes.items():
        _, smallest = min(found, key=lambda pair: pair[0])
        made_by = [grade for _, grade in found]
        mistakes.append(CommonMistake(name, made_by, _example(name, smallest, store)))
    return sorted(mistakes, key=lambda one: (-len(one.made_by), not one.example.mistake, one.name))


def _example(name: str, grade: Grade, store: Store) -> Explanation:
    """From what the student may see, since it may be shown to the class."""
    assert isinstance(grade.work, Work)
    report = store.report(grade.work.report_key).for_student()
    examples = [one for one, _ in report.explanations if name_of(one) == name]
    return min(examples, key=size_of)._replace(replay="")
