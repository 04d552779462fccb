"""What the text and HTML reports both say."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from grader.common.text import listed, printable
from grader.engine.results import BONUS, Check, Explanation, Group, Report
from grader.rules.tables import Table
from grader.rules.trees import Node, nodes

MAX_DRAWN = 200  # nodes
PASTE = "To repeat the call, paste this at the end of your file and run the file:"


class ShownRow(NamedTuple):
    """A row of an example, with its equal neighbours."""

    cells: list[str]
    copies: int
    reaches: bool  # the faulty node


def points(group: Group) -> str:
    """A group's mark, or why it has none."""
    return group.remark or f"{group.points:g}/{group.max_points:g}"


def score(report: Report) -> str:
    """The score, with the bonus apart."""
    if any(group.left_out for group in report.groups.values()):
        return "Part of the score"
    bonus = report.groups[BONUS]
    extra = f", bonus {bonus.points:g}/{bonus.max_points:g}" if bonus.max_points else ""
    return f"Score {report.score_without_bonus:g}/{report.max_score:g}{extra}"


def stand_ins(report: Report) -> list[str]:
    """A sentence for each set of groups that were marked with the grader's help."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for name, group in report.groups.items():
        if group.stand_ins:
            groups.setdefault(group.stand_ins, []).append(name)
    return [
        f"{listed(names)} {'were' if len(names) > 1 else 'was'} marked with the grader standing in "
        f"for your {listed(functions)}."
        for functions, names in groups.items()
    ]


def lead(report: Report, checks: list[Check], is_first: bool) -> str:
    """The words before a thing to fix."""
    if not report.cost(checks):
        return "For no points"
    if not is_first:
        return "After that"
    return "Next" if checks[0].status == "todo" else "Fix this first"


def rows(table: Table, reaching: tuple[int, ...] = ()) -> list[ShownRow]:
    """The table's rows, with equal neighbours merged."""
    marked = {table.rows[place] for place in reaching}
    return [
        ShownRow([printable(str(cell)) for cell in row], len(list(same)), row in marked)
        for row, same in groupby(table.rows)
    ]


def can_be_drawn(tree: Node) -> bool:
    """Whether a picture of it is small enough to read."""
    return sum(1 for _ in nodes(tree)) <= MAX_DRAWN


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


def amount(report: Report, checks: list[Check]) -> str:
    """What these checks cost in all: "1.5 points"."""
    total = round(sum(report.cost(checks).values()), 2)
    return f"{total:g} point" if total == 1 else f"{total:g} points"


def cost(report: Report, checks: list[Check]) -> str:
    """What one cause costs in each group, and any rule that raised that."""
    costs = report.cost(checks)
    if not costs:
        return "This costs no points."
    verb = "is worth" if checks[0].status == "todo" else "costs"
    if len(costs) == 1:
        where = f" in {next(iter(costs))}"
    else:
        where = ": " + listed([f"{lost:g} in {name}" for name, lost in costs.items()])
    rules = dict.fromkeys(report.groups[name].limit for name in costs)
    reasons = "".join(f" By the rules, {rule}." for rule in rules if rule)
    return f"This {verb} {amount(report, checks)}{where}.{reasons}"


def closing(report: Report) -> str:
    """What to say when there is nothing to fix."""
    return "" if report.failed else "Every check that was graded passed."
