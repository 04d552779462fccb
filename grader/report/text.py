"""The report for a terminal: 80 columns, the score, then the first thing to fix."""

from __future__ import annotations

import os
import shlex
import textwrap
from itertools import zip_longest

from grader.common.drawing import draw
from grader.common.text import clip, printable
from grader.engine.results import Check, Explanation, Report
from grader.report import wording
from grader.rules.tables import Table

WIDTH = 80
MAX_LINES = 30  # of a table, a tree or a snippet
MAX_LATER = 6


def render(report: Report, options: tuple[str, ...] | None = None) -> str:
    """`options` are those to repeat in the command that checks again; None shows no command."""
    blocks = [scores(report)]
    if report.explanations:
        (explanation, checks), *later = report.explanations
        lead = "Next" if checks[0].status == "todo" else "Fix this first"
        blocks += explain(f"{lead}: ", explanation)
        if checks[0].status != "todo":
            blocks.append(wrap(wording.cost(report, explanation, checks)))
        if options is not None:
            blocks.append(_again(report, checks, options))
        if later:
            items = (wrap(one.headline, "  - ", "    ") for one, _ in later[:MAX_LATER])
            blocks.append(["After that:", *(line for item in items for line in item)])
    else:
        blocks.append([wording.closing(report)])
    blocks += [wrap(note, "Note: ", "      ") for note in report.notes]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def wrap(text: str, first: str = "  ", rest: str = "  ") -> list[str]:
    return textwrap.wrap(
        printable(text), WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def scores(report: Report) -> list[str]:
    graded = {name: group for name, group in report.groups.items() if not group.left_out}
    if len(graded) < len(report.groups):
        return [f"{name}  {wording.points(group)}" for name, group in graded.items()]
    cells = [(name, wording.points(group)) for name, group in graded.items()]
    lines = [
        f"{a[0]:<11}{a[1]:<12}{b[0]:<16}{b[1]:<12}{c[0]:<8}{c[1]}"
        for a, b, c in zip(cells[:3], cells[3:6], cells[6:], strict=True)
    ]
    return [*lines, wording.score(report)]


def explain(lead: str, explanation: Explanation) -> list[list[str]]:
    """A explanation as blocks of lines."""
    blocks = [
        wrap(lead + explanation.headline, "", ""),
        [clip(f"  {number:>4} | {line}", WIDTH) for number, line in explanation.quotes],
    ]
    working = list(explanation.working)
    if explanation.table:
        tree = _cut(draw(explanation.tree, explanation.path)) if explanation.tree else []
        blocks.append(
            _beside(grid(explanation.table, explanation.reaching if explanation.path else ()), tree)
        )
        working = wording.unseen(explanation.table) + working
    blocks.append([line for paragraph in working for line in wrap(paragraph)])
    if explanation.mistake:
        blocks.append(wrap(f"The mistake ({explanation.mistake.id}): {explanation.mistake.hint}"))
    if explanation.replay and len(code := explanation.replay.split("\n")) <= MAX_LINES:
        # Flush left, so that it can be pasted as it is.
        blocks += [wrap(wording.PASTE), [part for line in code for part in _fold(line)]]
    return blocks


def grid(table: Table, reaching: tuple[int, ...] = ()) -> list[str]:
    header = wording.Line(list(map(printable, table.names)), 1, False)
    lines = [header, *wording.rows(table, reaching)]
    widths = [max(map(len, column)) for column in zip(*(x.cells for x in lines), strict=True)]

    def show(line: wording.Line) -> str:
        *values, label = (cell.ljust(width) for cell, width in zip(line.cells, widths, strict=True))
        copies = f" x{line.copies}" if line.copies > 1 else ""
        lead = f"{'  '.join(values)} | " if values else ""
        return f"{'>' if line.reaches else ' '} {lead}{label}{copies}".rstrip()

    return _cut([show(line) for line in lines])


def _cut(lines: list[str]) -> list[str]:
    more = [f"  ... and {len(lines) - MAX_LINES} more lines"] * (len(lines) > MAX_LINES)
    return [clip(line, WIDTH - 2) for line in lines[:MAX_LINES]] + more


def _beside(left: list[str], right: list[str]) -> list[str]:
    width = max(map(len, left)) + 6
    if right and width + max(map(len, right)) > WIDTH:
        return [*left, "", *(f"  {line}" for line in right)]
    return [(a.ljust(width) + b).rstrip() for a, b in zip_longest(left, right, fillvalue="")]


def _fold(code: str) -> list[str]:
    """Break a long line after a comma between quoted values, which Python allows in brackets."""
    cut = code.rfind("', ", 0, WIDTH) if len(code) > WIDTH else -1
    return [code] if cut < 12 else [code[: cut + 2], *_fold("     " + code[cut + 3 :])]


def _again(report: Report, checks: list[Check], options: tuple[str, ...]) -> list[str]:
    # A wrong height is only a symptom, and `choice` sees more of the cause.
    group = next((check.group for check in checks if check.group != "height"), "height")
    words = [report.file, *options, "--only", group]
    quoted = (
        (f'"{w}"' if " " in w else w for w in words) if os.name == "nt" else map(shlex.quote, words)
    )
    command = printable(f"{os.environ.get('KIT_LAUNCHER', 'python -m')} grader {' '.join(quoted)}")
    line = f"  Check again: {command}"
    return [line] if len(line) <= WIDTH else ["  Check again:", f"  {command}"]
