"""Dealing a class among several TAs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from grader.intake.choice import NoChoice
from grader.staff.classroom.grades.grade import Grade


class Share(NamedTuple):
    """The second of three is 2/3."""

    number: int = 1
    of: int = 1


def authors_of(grades: Sequence[Grade]) -> dict[str, list[str]]:
    """For each student with work, all whose work it is: a team is marked once. By name."""
    teams = defaultdict(list)
    for grade in grades:
        if not isinstance(grade.work, NoChoice):
            teams[grade.student.team or grade.student.key, grade.work.version].append(grade)
    authors = {}
    for members in teams.values():
        names = [member.student.name for member in members]
        authors.update(dict.fromkeys(names, names))
    return authors


def deal(grades: Sequence[Grade], arrivals: Sequence[str], share: Share) -> set[str]:
    """The names in one share. Work is dealt in the order of its arrival, like cards.

    So a late submission moves nobody to another share, and neither does a student who leaves.
    """
    authors = authors_of(grades)
    names = {grade.student.key: grade.student.name for grade in grades}
    cards = []
    for key in arrivals:
        team = authors.get(names.get(key, ""))
        cards.append(tuple(team) if team else (key,))
    own = list(dict.fromkeys(cards))[share.number - 1 :: share.of]
    return {name for card in own for name in card if name in authors}
