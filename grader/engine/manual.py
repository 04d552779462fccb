"""The rubric's [manual] section: groups that the staff mark by hand."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from grader.common.errors import Refusal
from grader.engine.settings import ANY_KEY, Schema, number_from

MANUAL_SCHEMA: Schema = {ANY_KEY: number_from(0.01)}
NAME = r"[^\W\d_][\w -]{0,39}"
# Each group becomes a column of the marks sheets and of grades.csv, beside these.
OTHER_COLUMNS = (
    *("student", "id", "identifier", "name", "username", "login", "email"),
    *("comment", "adjustment", "reason", "code", "score"),
    *("days late", "penalty", "status", "main mistake", "notes", "file", "feedback"),
)


def read_manual(data: Mapping[str, float], automatic: Iterable[str], file: str) -> dict[str, float]:
    """The section, whose values are each valid. A name that a sheet would confuse is refused."""
    taken = {_as_title(name) for name in (*automatic, *OTHER_COLUMNS)}
    for name in data:
        if not re.fullmatch(NAME, name):
            raise Refusal(
                f"{file}: manual: {name!r} cannot name a group. Start with a letter, and use at "
                "most 40 letters, digits, spaces, hyphens and underscores."
            )
        if _as_title(name) in taken:
            raise Refusal(
                f"{file}: manual.{name} has the name of another group or of a column of the "
                'results. Give it another, such as "readability".'
            )
        taken.add(_as_title(name))
    return dict(data)


def _as_title(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))
