"""The report for a terminal: 80 columns, the score, then the first thing to fix."""

from __future__ import annotations

import os
import shlex
import textwrap
from itertools import zip_longest
from math import ceil

from grader.common.drawing import draw
from grader.common.text import clip, printable
from grader.engine.results import Check, Explanation, Report
from grader.report import wording
from grader.rules.tables import Table

WIDTH = 80
COLUMNS = 3  # of the table of groups
MAX_LINES = 30  # of a table, a tree or a snippet

Block = list[str]  # lines, with an empty one before and after


def render(report: Report, options: tuple[str, ...] | None = None) -> str:
    """`options` are those to repeat in the command that checks again; None shows no command."""
    helped = [line for sentence in wording.stand_ins(report) for line in wrap(sentence, "", "")]
    blocks = [scores(report), helped]
    if report.explanations:
        (explanation, checks), *later = report.explanations
        blocks += explain(f"{wording.lead(report, checks, is_first=True)}: ", explanation)
        blocks.append(wrap(wording.cost(report, checks)))
        if options is not None:
            blocks.append(_check_again(report, checks, options))
        if later:
            blocks.append(
                ["After that:", *(line for one in later for line in _brief(report, *one))]
            )
    else:
        blocks.append([wording.closing(report)])
    blocks += [wrap(note, "Note: ", "      ") for note in report.notes]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def wrap(text: str, first: str = "  ", rest: str = "  ") -> Block:
    """A paragraph, with what leads its first line and what leads the rest."""
    return textwrap.wrap(
        printable(text), WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def scores(report: Report) -> Block:
    """The groups in columns, and the score under them."""
    cells = [(name, wording.points(one)) for name, one in report.groups.items() if not one.left_out]
    height = ceil(len(cells) / COLUMNS)
    columns = []
    for start in range(0, len(cells), height):
        names, marks = zip(*cells[start : start + height], strict=True)
        columns.append(_beside(list(names), list(marks), gap=2))
    lines = columns[0]
    for column in columns[1:]:
        lines = _beside(lines, column, gap=5)
    return lines if len(cells) < len(report.groups) else [*lines, wording.score(report)]


def explain(lead: str, explanation: Explanation) -> list[Block]:
    """One thing to fix, in full."""
    quoted = [part for number, line in explanation.quotes for part in _quote(number, line)]
    if explanation.line:
        quoted.insert(0, f"  Look at line {explanation.line}:")
    blocks = [wrap(lead + explanation.headline, "", ""), quoted]
    if explanation.table:
        rows = grid(explanation.table, explanation.reaching if explanation.path else ())
        tree = _cut(draw(explanation.tree, explanation.path)) if explanation.tree else []
        blocks.append(_beside(rows, tree, gap=6))
    blocks.append([line for paragraph in wording.working(explanation) for line in wrap(paragraph)])
    if explanation.mistake:
        blocks.append(wrap(f"The mistake ({explanation.mistake.id}): {explanation.mistake.hint}"))
    code = explanation.replay.splitlines()
    if 0 < len(code) <= MAX_LINES:
        # Flush left, so that it can be pasted as it is.
        blocks += [wrap(wording.PASTE), [part for line in code for part in _fold(line)]]
    return blocks


def grid(table: Table, reaching: tuple[int, ...] = ()) -> Block:
    """A table, with a mark before each row that reaches the faulty node."""
    header = wording.ShownRow(list(map(printable, table.names)), 1, False)
    rows = [header, *wording.rows(table, reaching)]
    widths = [max(map(len, column)) for column in zip(*(row.cells for row in rows), strict=True)]

    def show(row: wording.ShownRow) -> str:
        *values, label = (cell.ljust(width) for cell, width in zip(row.cells, widths, strict=True))
        copies = f" x{row.copies}" if row.copies > 1 else ""
        lead = f"{'  '.join(values)} | " if values else ""
        return f"{'>' if row.reaches else ' '} {lead}{label}{copies}".rstrip()

    return _cut([show(row) for row in rows])


def _quote(number: int, line: str) -> Block:
    """A line of the student's with its indentation. A long one goes on below."""
    indent = " " * min(len(line) - len(line.lstrip()), WIDTH // 2)
    margin = " " * len(str(number))
    return wrap(line.lstrip(), f"  {number} | {indent}", f"  {margin} | {indent}    ")


def _brief(report: Report, explanation: Explanation, checks: list[Check]) -> Block:
    """A later thing to fix: its headline, line, name and cost."""
    said = [explanation.headline]
    if explanation.line:
        said.append(f"Look at line {explanation.line}.")
    name = f"{explanation.mistake.id}, " if explanation.mistake else ""
    return wrap(f"{' '.join(said)} ({name}{wording.amount(report, checks)})", "  - ", "    ")


def _cut(lines: Block) -> Block:
    shown = [clip(line, WIDTH - 2) for line in lines[:MAX_LINES]]
    if len(lines) > MAX_LINES:
        shown.append(f"  ... and {len(lines) - MAX_LINES} more lines")
    return shown


def _beside(left: Block, right: Block, gap: int) -> Block:
    """Side by side if that fits, and else one above the other."""
    width = max(map(len, left)) + gap
    if right and width + max(map(len, right)) > WIDTH:
        return [*left, "", *(f"  {line}" for line in right)]
    return [(a.ljust(width) + b).rstrip() for a, b in zip_longest(left, right, fillvalue="")]


def _fold(code: str) -> Block:
    """Break a long line after a comma between quoted values, which Python allows in brackets."""
    cut = code.rfind("', ", 0, WIDTH - 1) if len(code) > WIDTH else -1
    return [code] if cut < 16 else [code[: cut + 2], *_fold(" " * 9 + code[cut + 3 :])]


def _check_again(report: Report, checks: list[Check], options: tuple[str, ...]) -> Block:
    # The group with the most failing checks sees the most of the cause.
    groups = [check.group for check in checks]
    words = [report.file, *options, "--only", max(groups, key=groups.count)]
    launcher = os.environ.get("KIT_LAUNCHER", "python -m")
    command = printable(f"{launcher} grader {' '.join(map(_quoted, words))}")
    line = f"  Check again: {command}"
    return [line] if len(line) <= WIDTH else ["  Check again:", f"  {command}"]


def _quoted(word: str) -> str:
    if os.name == "nt":
        return f'"{word}"' if " " in word else word
    return shlex.quote(word)
