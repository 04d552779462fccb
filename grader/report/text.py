"""The report for a terminal: 80 columns, the score, then the first thing to fix."""

from __future__ import annotations

from itertools import zip_longest
from math import ceil

from grader.common.drawing import draw
from grader.common.text import clip, printable
from grader.engine.results import Check, Explanation, Report
from grader.report import commands, wording
from grader.rules.tables import Table

WIDTH = 80
COLUMNS = 3  # of the table of groups
MAX_LINES = 30  # of a table, a tree or a snippet

Block = list[str]  # lines, with an empty one before and after


def render(report: Report, options: tuple[str, ...] | None = None) -> str:
    """`options` are those to repeat in the command that checks again; None shows no command."""
    helped = [line for sentence in wording.stand_ins(report) for line in wrap(sentence, "", "")]
    blocks = [scores(report), helped]
    run = commands.run_file(report.file, is_local=options is not None)
    if report.explanations:
        (explanation, checks), *later = report.explanations
        blocks += explain(f"{wording.lead(report, checks, is_first=True)}: ", explanation, run)
        blocks.append(wrap(wording.cost(report, checks)))
        if options is not None:
            blocks.append(step("Check again", commands.check_again(report, checks, options)))
        if later:
            blocks.append(
                ["After that:", *(line for one in later for line in _brief(report, *one))]
            )
    else:
        blocks.append([wording.closing(report)])
        if options is not None and (last := commands.when_all_passes(report, options)):
            blocks.append(step(*last))
    blocks += [wrap(note, "Note: ", "      ") for note in report.notes]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def wrap(text: str, first: str = "  ", rest: str = "  ") -> Block:
    """A paragraph, with what leads its first line and what leads the rest."""
    import textwrap  # slow to load, and a correct file's report has no paragraph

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


def step(purpose: str, command: str) -> Block:
    """A command to type. It is never broken, so that it can be copied."""
    line = f"  {purpose}: {command}"
    return [line] if len(line) <= WIDTH else [f"  {purpose}:", f"  {command}"]


def explain(lead: str, explanation: Explanation, run: str = "") -> list[Block]:
    """One thing to fix, in full. `run` is the command that runs the student's file."""
    quoted = [part for number, line in explanation.quotes for part in _quote(number, line)]
    if explanation.line:
        quoted.insert(0, f"  Look at line {explanation.line}:")
    blocks = [wrap(lead + explanation.headline, "", ""), quoted]
    blocks.append(_example(explanation))
    blocks.append([line for paragraph in wording.working(explanation) for line in wrap(paragraph)])
    if explanation.mistake:
        blocks.append(wrap(f"The mistake ({explanation.mistake.id}): {explanation.mistake.hint}"))
    return blocks + _replay(explanation.replay.splitlines(), run)


def _example(explanation: Explanation) -> Block:
    """The table, the tree, or both."""
    tree = _cut(draw(explanation.tree, explanation.path)) if explanation.tree else []
    if not explanation.table:
        return [f"  {line}" for line in tree]
    return _beside(grid(explanation.table, wording.reaching(explanation)), tree, gap=6)


def _replay(code: Block, run: str) -> list[Block]:
    if not code:
        return []
    if len(code) > MAX_LINES:
        return [wrap("The lines of Python that repeat the call are on the page: --format html.")]
    # Flush left, so that it can be pasted as it is.
    pasted = [part for line in code for part in _fold(line)]
    return [wrap(wording.PASTE), pasted, step("Run it", run) if run else []]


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
