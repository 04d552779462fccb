"""Plain text for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from grader.common.text import plural, printable
from reference.assess.measures import MEASURES, Evaluation, Rates
from reference.model.explain import Explanation
from reference.model.rules import Rule
from reference.model.tree import Tree

if TYPE_CHECKING:
    from reference.homework import HomeworkTable


def figure(value: float | None) -> str:
    """Three decimals, or a dash where there was nothing to divide by."""
    return "-" if value is None else f"{value:.3f}"


def aligned(header: Sequence[object], rows: Iterable[Sequence[object]]) -> list[str]:
    """A table's lines: the first column to the left, the others to the right."""
    cells = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = []
    for first, *others in cells:
        padded = [cell.rjust(width) for cell, width in zip(others, widths[1:], strict=True)]
        lines.append("  ".join([first.ljust(widths[0]), *padded]))
    return lines


def dimensions(tree: Tree) -> str:
    """Such as "9 nodes, 6 leaves, height 4"."""
    leaves = "1 leaf" if tree.leaves == 1 else f"{tree.leaves} leaves"
    defaults = f" ({tree.default_leaves} default)" if tree.default_leaves else ""
    return f"{plural(tree.size, 'node')}, {leaves}{defaults}, height {tree.height}"


def summary(tree: Tree) -> list[str]:
    """The tree's size, and the attributes' importance."""
    rows = plural(int(tree.nodes.size[0]), "row")
    lines = [f"Tree for {printable(tree.target.name)}, from {rows}: {dimensions(tree)}"]
    if tree.chosen:
        lines.append(f"Cross-validation on these rows chose: {tree.chosen}")
    shares = [(name, figure(share)) for name, share in tree.importance.items()]
    if shares:
        lines += ["", *aligned(("attribute", "importance"), shares)]
    return lines


def explanations(answers: Sequence[Explanation]) -> list[str]:
    """One line for each row."""
    # Rows that end at one leaf share one object, which is worded once.
    distinct = {id(answer): answer for answer in answers}
    step_text = cache(str)
    lines = {}
    for key, answer in distinct.items():
        path = ", ".join(map(step_text, answer.path)) or "the tree is one leaf"
        basis = f"{answer.hits} of {plural(answer.rows, 'row')}"
        lines[key] = printable(f"{answer.prediction}: {path} [{basis}]")
    return [lines[id(answer)] for answer in answers]


def rule_list(rules: Sequence[Rule]) -> list[str]:
    """One line for each rule, under a header."""
    counts = [(rule.support, figure(rule.accuracy)) for rule in rules]
    starts = aligned(("support", "accuracy"), counts)
    texts = ["rule", *(printable(str(rule)) for rule in rules)]
    return [f"{start}  {text}" for start, text in zip(starts, texts, strict=True)]


def positive(result: Evaluation) -> str:
    """A sentence that says which class the measures are about."""
    if result.positive is None:
        return "Each class is taken as positive in turn, and the results are averaged."
    return f"The positive class is {printable(str(result.positive))}."


def giveaway(name: str) -> str:
    """A warning about a column that settles the class."""
    return (
        f"Column {name!r} alone gives the class away. If it would not be known for a new case, "
        f"use --ignore {name!r}."
    )


def evaluation(result: Evaluation) -> list[str]:
    """The confusion matrix, the measures and any warnings."""
    matrix = [(name, *row) for name, row in zip(result.classes, result.confusion, strict=True)]
    measures = [(name, figure(getattr(result, name))) for name in MEASURES]
    lines = [f"Method: {printable(result.method)}", ""]
    lines += [*aligned(("true \\ predicted", *result.classes), matrix), ""]
    lines += [*aligned(measures[0], measures[1:]), ""]
    if result.positive is None:
        per_class = [
            (name, *map(figure, rates))
            for name, rates in zip(result.classes, result.per_class, strict=True)
        ]
        lines += [f"{positive(result)} Choose one with --positive.", ""]
        lines += aligned(("class", *Rates._fields), per_class)
    else:
        lines.append(f"{positive(result)} Choose another with --positive.")
    for name in result.giveaways:
        lines += ["", giveaway(name)]
    return lines


def legal_trees(table: HomeworkTable) -> list[str]:
    """What a table's legal trees have in common, and whether the grader takes it."""
    unknown = "not known: too many attributes tie for the search to finish"
    heights = ties = bonus = unknown
    if table.heights is not None:
        heights = ", ".join(map(str, table.heights))
    if table.ties is not None:
        ties = "; ".join(" = ".join(names) for names in table.ties) or "none"
    if table.needs_bonus is not None:
        bonus = "yes" if table.needs_bonus else "no"
    verdict = "The grader accepts it."
    if table.refusal:
        verdict = f"The grader would refuse it: {table.refusal}."
    return [
        f"Legal trees: {table.legal_trees or unknown}",
        f"Their heights: {heights}",
        f"Tied attributes: {printable(ties)}",
        f"Needs the bonus: {bonus}",
        printable(verdict),
    ]
