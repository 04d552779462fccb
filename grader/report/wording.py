"""What the text and HTML reports both say."""

from itertools import groupby
from typing import NamedTuple

from grader.common.text import listed, printable
from grader.engine.results import BONUS, Check, Explanation, Group, Report, Status
from grader.rules.tables import Table
from grader.rules.trees import Node, nodes

MAX_DRAWN = 200  # nodes
STATUSES: dict[Status, str] = {
    "passed": "passed",
    "failed": "failed",
    "todo": "not written",
    "skipped": "skipped",
}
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
        return "Optional"
    if not is_first:
        return "After that"
    return "Next" if checks[0].status == "todo" else "Fix this first"


def done(report: Report) -> list[str]:
    """The groups whose checks all pass."""
    return [name for name, group in report.groups.items() if group.share == 1 and not group.remark]


def to_do(report: Report) -> list[str]:
    """The groups that lose points to a check, in the order of the work."""
    return list(report.cost(report.failed))


def progress(report: Report) -> str:
    """What is done, and what is next."""
    said = []
    if done(report) and report.failed:
        said.append(f"Done: {listed(done(report))}.")
    if to_do(report):
        first, *rest = to_do(report)
        said.append(f"Next: {first}, then {listed(rest)}." if rest else f"Next: {first}.")
    return " ".join(said)


def faulty_lines(report: Report) -> list[int]:
    """Each line that the report says to look at."""
    return sorted({one.line for one, _ in report.explanations if one.line})


def reaching(explanation: Explanation) -> tuple[int, ...]:
    """The rows to mark. All reach the root, so a fault there marks none."""
    return explanation.reaching if explanation.path else ()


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


def has_unread_node(tree: Node) -> bool:
    """Whether a picture of it shows a question mark."""
    return any(not node.label for _, node in nodes(tree))


def failures_first(report: Report) -> list[Check]:
    """All checks, and otherwise in their order."""
    return sorted(report.checks, key=lambda check: check.status in ("passed", "skipped"))


def unseen(table: Table) -> list[str]:
    """A sentence on declared values that no row shows, if there are any."""
    missing = []
    for position, (name, values) in enumerate(table.columns):
        seen = {row[position] for row in table.rows}
        missing += [f"{name} = {value}" for value in values if value not in seen]
    return [printable(f"Declared, but in no row: {', '.join(missing)}.")] if missing else []


def working(explanation: Explanation) -> list[str]:
    """The paragraphs under the example."""
    return [*(unseen(explanation.table) if explanation.table else []), *explanation.working]


def amount(report: Report, checks: list[Check]) -> str:
    """What these checks cost in all: "1.5 points"."""
    total = round(sum(report.cost(checks).values()), 2)
    return f"{total:g} point" if total == 1 else f"{total:g} points"


def is_syntax_error(checks: list[Check]) -> bool:
    """Whether these checks failed because Python cannot read the file."""
    return any(check.explanation and check.explanation.kind == "syntax" for check in checks)


def cost(report: Report, checks: list[Check]) -> str:
    """What one cause costs in each group, and any rule that raised that."""
    costs = report.cost(checks)
    if not costs:
        return "This costs no points."
    if is_syntax_error(checks):
        return "This costs every point."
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
