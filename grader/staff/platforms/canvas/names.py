"""Canvas's names: `<name>[_LATE]_<user id>_<attachment id>_<file name>`.

A group's name may end in a number, and a file's name may start with one. So `team_2_13_902_hw.py`
has two readings: user 2 with the file `902_hw.py`, and user 13 of the group `team_2`. Canvas
removes any number from the middle of a name, so there is never a third.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from math import log
from statistics import median

from grader.common.spelling import same_name
from grader.staff.platforms.gradebook import Gradebook
from grader.staff.platforms.labels import Label, Owner

UPLOAD = r"_((?P<attachment>[0-9]{1,20})_(?P<file>.+)|(?P<page>(text|link)\.html))"
USER = r"_((?P<late>LATE|late)_)?(?P<id>[1-9][0-9]*)"
ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_(?!LATE_)[A-Za-z0-9]+)" + UPLOAD)
SHORT_NAME = re.compile(r"(?P<name>.*?)" + USER + UPLOAD)
AFTER_NAME = re.compile(USER + UPLOAD)
# In a name that Canvas did not give, such as hw_2027_03_14.py, a date only looks like the ids.
DATE = re.compile(r"_20\d\d_(0[1-9]|1[0-2])_[0-3]\d(?!\d)")
LARGEST_GROUP_NUMBER = 999


def read_labels(names: Iterable[str], book: Gradebook | None) -> dict[str, Label]:
    """The labels of those names that are in Canvas's form."""
    readings = {name: found for name in names if (found := _readings(name))}
    certain = [found[0].attachment for found in readings.values() if len(found) == 1]
    attachments = [number for number in certain if number]
    usual = median(attachments) if attachments else None
    people = {row.id: row.name for row in book.rows} if book and book.platform == "Canvas" else {}

    labels = {}
    for name, found in readings.items():
        is_group = len(found) == 2 and _is_group(found[0], found[1], people, usual)
        labels[name] = found[1] if is_group else found[0]
    return labels


def _readings(name: str) -> list[Label]:
    """The reading with the shorter name first."""
    if match := ANONYMOUS.fullmatch(name):
        return [_label(match["name"], "", match)]
    match = SHORT_NAME.fullmatch(name)
    if match is None or DATE.match(name, match.end("name")):
        return []
    readings = [_label(match["name"], match["id"], match)]
    group = name[: match.end("id")]
    rest = AFTER_NAME.fullmatch(name, len(group))
    if rest and not match["late"]:
        readings.append(_label(group, rest["id"], rest))
    return readings


def _label(name: str, id: str, match: re.Match[str]) -> Label:
    file = match["file"] or match["page"]
    return Label(
        Owner(name, id, "Canvas"), file, bool(match["late"]), int(match["attachment"] or 0)
    )


def _is_group(alone: Label, group: Label, people: dict[str, str], usual: float | None) -> bool:
    """Whether the second reading is the right one. `usual` is a typical attachment id here."""
    if same_name(alone.owner.name, people.get(alone.owner.id, "")):
        return False
    if group.owner.id in people or not group.attachment:
        return True
    if usual:
        # One assignment's files are uploaded within weeks, so their ids are of one size.
        return abs(log(group.attachment / usual)) < abs(log(alone.attachment / usual))
    if alone.owner.id in people:
        return True  # that row has another name, and must not get this grade on a guess
    is_small = int(alone.owner.id) <= LARGEST_GROUP_NUMBER
    return is_small and group.attachment > alone.attachment and not group.file[0].isdigit()
