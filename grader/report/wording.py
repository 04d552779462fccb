"""What the text and HTML reports both say."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from grader.common.text import plural, printable
from grader.engine.results import Check, Explanation, Group, Report
from grader.rules.tables import Table

PASTE = "To repeat the call, paste this at the end of your file and run the file:"


class Line(NamedTuple):
    cells: list[str]
    copies: int
    reaches: bool  # the faulty node


def points(group: Group) -> str:
    return group.remark or f"{group.points:g}/{group.max_points:g}"


def score(report: Report) -> str:
    bonus = report.groups["bonus"]
    if any(group.left_out for group in report.groups.values()):
        return "Part of the score"
    ceiling = (
        "" if bonus.remark else f" (at most {report.max_score + bonus.max_points:g} with the bonus)"
    )
    return f"Score {report.score:g}/{report.max_score:g}{ceiling}"


def rows(table: Table, reaching: tuple[int, ...] = ()) -> list[Line]:
    """The table's rows, with equal neighbours merged."""
    marked = {table.rows[place] for place in reaching}
    return [
        Line([printable(str(cell)) for cell in row], len(list(same)), row in marked)
        for row, same in groupby(table.rows)
    ]


def unseen(table: Table) -> list[str]:
    """A sentence on declared values that no row shows, if there are any."""
    missing = [
        f"{name} = {value}"
        for (name, values), seen in zip(table.columns, zip(*table.rows, strict=True), strict=True)
        for value in values
        if value not in seen
    ]
    return [printable(f"Declared, but in no row: {', '.join(missing)}.")] if missing else []


def working(explanation: Explanation) -> list[str]:
    """The paragraphs under the example."""
    return [*(unseen(explanation.table) if explanation.table else []), *explanation.working]


def cost(report: Report, explanation: Explanation, checks: list[Check]) -> str:
    """How many checks the cause breaks, those of the functions that build on it included."""
    function = explanation.function
    follow = [c for c in report.failed if c.explanation and c.explanation.because == function]
    counted = [check for check in checks if check.counts] or checks
    text = f"This costs {plural(len(counted), 'check')} in {_groups(counted)}."
    if follow:
        text += f" Checks in {_groups(follow)} also fail because {function} is wrong."
    return text


def _groups(checks: list[Check]) -> str:
    *most, last = dict.fromkeys(check.group for check in checks)
    return f"{', '.join(most)} and {last}" if most else last


def closing(report: Report) -> str:
    return "" if report.failed else "Every check that was graded passed."
