"""The worked solution as Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from grader.common.text import printable
from reference.data.dataset import Dataset
from reference.model.tree import Tree
from reference.options import Options
from reference.show.solution import Comparison, Sentence, WorkedNode, solve
from reference.show.trees import draw

SPECIAL = re.compile(
    r"""
    [\\`*\[\]|&~$\#@]
    | <(?![=\ ])                        # `a <= 1` needs no escape
    | _(?:(?<![^\W_]_)|(?![^\W_]))      # and neither does `a_b`
    | :(?=/) | \.(?<=www\.)             # these would make links
    """,
    re.VERBOSE,
)


def worked_solution(tree: Tree, data: Dataset, options: Options) -> str:
    """Every candidate's figures at every node, and then the tree."""
    solution = solve(tree, data, options)
    paragraphs = [f"# Worked solution for {_escaped(tree.target.name)}", solution.preface]
    for number, step in enumerate(solution.steps, 1):
        paragraphs += _step(number, step)
    drawing = draw(tree)
    longest_run = max(map(len, re.findall("`+", drawing)), default=0)
    fence = "`" * max(3, longest_run + 1)
    return "\n\n".join([*paragraphs, "## The tree", f"{fence}\n{drawing}\n{fence}"])


def _escaped(text: str) -> str:
    """Text that Markdown shows as it is."""
    return SPECIAL.sub(r"\\\g<0>", printable(text))


def _step(number: int, step: WorkedNode) -> Iterator[str]:
    yield f"## Step {number}: {_escaped(step.title)}"
    yield from map(_escaped, step.facts)
    if step.comparison:
        yield _table(step.comparison)
    yield _sentence(step.decision)
    if step.outcomes:
        yield "\n".join(f"- {_sentence(outcome)}" for outcome in step.outcomes)


def _table(table: Comparison) -> str:
    rule = "|" + "---|" * (len(table.header) - table.figures) + "--:|" * table.figures
    rows = [_row("; ".join(cell) for cell in row) for row in table.rows]
    return "\n".join([_row(table.header), rule, *rows])


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _sentence(sentence: Sentence) -> str:
    stressed = f"**{_escaped(sentence.stressed)}**" if sentence.stressed else ""
    return _escaped(sentence.before) + stressed + _escaped(sentence.after)
