"""Plain text for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from grader.common.text import plural, printable

if TYPE_CHECKING:
    from reference.assess.measures import Evaluation
    from reference.model.predict import Explanation
    from reference.model.rules import Rule
    from reference.model.tree import Tree


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def columns(rows: Iterable[Sequence[object]]) -> list[str]:
    """The first column to the left, the others to the right."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
        for name, *rest in cells
    ]


def dimensions(tree: Tree) -> str:
    leaves = "1 leaf" if tree.leaves == 1 else f"{tree.leaves} leaves"
    defaults = f" ({tree.default_leaves} default)" if tree.default_leaves else ""
    return f"{plural(tree.size, 'node')}, {leaves}{defaults}, height {tree.height}"


def summary(tree: Tree) -> list[str]:
    shares = [(name, figure(share)) for name, share in tree.importance.items()]
    learned = f"from {plural(int(tree.nodes.size[0]), 'row')}"
    lines = [f"Tree for {printable(tree.target.name)}, {learned}: {dimensions(tree)}"]
    return [*lines, "", *columns([("attribute", "importance"), *shares])] if shares else lines


def explanations(answers: Sequence[Explanation]) -> list[str]:
    # Rows that end at one leaf share one object, which is worded once.
    words = cache(str)
    lines = {}
    for key, answer in {id(answer): answer for answer in answers}.items():
        path = ", ".join(map(words, answer.path)) or "the tree is one leaf"
        basis = f"{answer.hits} of {plural(answer.rows, 'row')}"
        lines[key] = printable(f"{answer.prediction}: {path} [{basis}]")
    return [lines[id(answer)] for answer in answers]


def rule_list(rules: Sequence[Rule]) -> list[str]:
    counts = columns([("support", "accuracy"), *((r.support, figure(r.accuracy)) for r in rules)])
    texts = ["rule", *(printable(str(rule)) for rule in rules)]
    return [f"{count}  {text}" for count, text in zip(counts, texts, strict=True)]


def positive(result: Evaluation) -> str:
    if result.positive is None:
        return "Each class is taken as positive in turn, and the results are averaged."
    return f"The positive class is {printable(str(result.positive))}."


def giveaway(name: str) -> str:
    return (
        f"Column {name!r} alone gives the class away. If it would not be known for a new case, "
        f"use --ignore {name!r}."
    )


def evaluation(result: Evaluation) -> list[str]:
    matrix = [(name, *row) for name, row in zip(result.classes, result.confusion, strict=True)]
    lines = [f"Method: {printable(result.method)}", ""]
    lines += [*columns([("true \\ predicted", *result.classes), *matrix]), ""]
    names = result._fields[:4]
    lines += columns((name, figure(getattr(result, name))) for name in names)
    lines += ["", f"{positive(result)} Choose another with --positive."]
    if result.positive is None:
        each = zip(result.classes, result.per_class, strict=True)
        lines[-1] = f"{positive(result)} Choose one with --positive."
        lines += ["", *columns([("class", *names[1:]), *((c, *map(figure, r)) for c, r in each)])]
    return lines + [line for name in result.giveaways for line in ("", giveaway(name))]
