"""Putting a problem into words: what went wrong, and the working that shows it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from grader.common.text import plural, printable
from grader.engine.questions import Problem
from grader.engine.results import Explanation, ProblemKind
from grader.homeworks.id3.questions import ID3Question
from grader.homeworks.id3.replay import replay
from grader.homeworks.id3.variants import GAIN_RATIO, GINI
from grader.rules.legal import special_type
from grader.rules.measures import commonest, counts, split_entropy, tally
from grader.rules.structure import STRUCTURAL, Flaw, Site, describe_structure, split
from grader.rules.tables import Row
from grader.rules.trees import Node

HEADLINES: dict[ProblemKind, str] = {
    "wrong-answer": "returns a wrong number",
    "inconsistent": "has an inner node that is_special calls special",
    "undeclared": "has a leaf whose class is not a declared one",
    "repeated": "tests an attribute twice on one path",
    "not-split": "stops at a leaf while the rows are mixed and attributes are left",
    "needless-split": "splits where the rules call for a leaf",
    "not-best": "splits on an attribute that is not the best",
    "leaf-class": "gives a leaf the wrong class",
    "default-class": "gives a default leaf the wrong class",
    "majority-class": "gives a majority leaf the wrong class",
    "leaf-type": "has a leaf of the wrong type",
}


def describe(question: ID3Question, answer: Any, problem: Problem) -> str:
    """One line, for the check that found the problem."""
    if problem.flaw:
        return _flaw_in_words(problem.flaw, question)
    return f"{question.function} returned {answer:.6f}, not {question.right_number():.6f}"


def explain(question: ID3Question, answer: Any, problem: Problem) -> Explanation:
    """The table with the rows that reach the faulty node, the tree, and the working."""
    site = problem.flaw.site if problem.flaw else None
    rows_there = set(site.rows if site else ())
    return Explanation(
        headline=HEADLINES.get(problem.kind, ""),
        working=tuple(map(printable, _working(question, answer, problem))),
        table=question.table,
        attr=question.attr,
        tree=answer if isinstance(answer, Node) else None,
        path=site.path if site else None,
        reaching=tuple(at for at, row in enumerate(question.table.rows) if row in rows_there),
        replay=replay(question, site),
    )


def _working(question: ID3Question, answer: Any, problem: Problem) -> list[str]:
    if problem.fault:
        lines = [f"It happens {problem.flaw.site.place}."] if problem.flaw else []
        if problem.fault.function == "attribute":
            lines.append("attribute was called because is_leaf said that this node is no leaf.")
        return lines
    if problem.flaw:
        told = _flaw_in_words(problem.flaw, question)
        return [*_at_node(problem.flaw.site, question), f"{told[0].upper()}{told[1:]}."]
    steps = _score_steps if question.attr else _impurity_steps
    *lines, formula = steps(question)
    return [*lines, f"{formula} = {question.right_number():.6f}. You returned {answer:.6f}."]


def _class_counts(rows: Sequence[Row]) -> str:
    return ", ".join(f"{size} {name}" for name, size in tally(rows).items())


def _impurity_steps(question: ID3Question) -> list[str]:
    rows = question.table.rows
    shares = [f"{size}/{len(rows)}" for size in counts(rows)]
    if question.variant == GINI:
        formula = "Gini impurity = 1 " + " ".join(f"- ({share})^2" for share in shares)
    else:
        formula = "Entropy = " + " ".join(f"- {share} log2({share})" for share in shares)
    return [f"The class counts are {_class_counts(rows)}.", formula]


def _score_steps(question: ID3Question) -> list[str]:
    rows, (name, values) = question.table.rows, question.table.attributes[question.column]
    parts, variant = split(rows, question.column), question.variant

    def impurity(some: Sequence[Row]) -> str:
        return f"{variant.criterion.impurity(counts(some)):.6f}"

    lines = [f"All rows: {_class_counts(rows)}, {variant.impurity} {impurity(rows)}"]
    for value in values:
        if part := parts.get(value):
            measured = f"{variant.impurity} {impurity(part)}"
            lines.append(f"{name} = {value}: {_class_counts(part)}, {measured}")
        else:
            lines.append(f"{name} = {value}: no rows, so no weight")
    terms = [f"- {len(part)}/{len(rows)} * {impurity(part)}" for part in parts.values()]
    lines.append(f"Gain of {name} = {impurity(rows)} {' '.join(terms)}")
    return _with_ratio(lines, question) if variant == GAIN_RATIO else lines


def _with_ratio(gain_steps: list[str], question: ID3Question) -> list[str]:
    """The steps that lead to the gain, and then those that divide it."""
    rows, name = question.table.rows, question.attr
    parts = [counts(part) for part in split(rows, question.column).values()]
    gain, divisor = question.variant.criterion.decrease(counts(rows), parts), split_entropy(parts)
    *lines, gain_formula = gain_steps
    lines.append(f"{gain_formula} = {gain:.6f}")
    if len(parts) == 1:
        return [*lines, f"All rows have one value of {name}, whose entropy is 0. So gain ratio"]
    sizes = ", ".join(str(sum(part)) for part in parts)
    lines.append(f"The values of {name} have {sizes} rows, so their entropy is {divisor:.6f}")
    return [*lines, f"Gain ratio = {gain:.6f} / {divisor:.6f}"]


def _at_node(site: Site, question: ID3Question) -> list[str]:
    table, variant = question.table, question.variant
    which = f"with {site.condition}" if site.path else "at the root"
    if not site.rows:
        return [f"There are no rows {which}. The parent's rows are {_class_counts(site.above)}."]
    lines = [f"{plural(len(site.rows), 'row')} {which}: {_class_counts(site.rows)}."]
    if site.mixed and site.unused:
        scores = variant.criterion.scores(site.rows, site.unused)
        digits = _digits_to_tell_apart([0, *scores.values()])
        listed = [f"{table.names[column]} {score:.{digits}f}" for column, score in scores.items()]
        lines.append(f"The {variant.score}s there are: {', '.join(listed)}.")
    return lines


def _digits_to_tell_apart(numbers: list[float]) -> int:
    """At least three decimals, and enough that numbers which differ look different."""

    def distinct(digits: int) -> int:
        return len({round(number, digits) for number in numbers})

    return next(digits for digits in range(3, 10) if distinct(digits) >= distinct(9))


def _flaw_in_words(flaw: Flaw, question: ID3Question) -> str:
    if flaw.kind in STRUCTURAL:
        return describe_structure(flaw)
    site, node = flaw.site, flaw.site.node
    if flaw.kind == "not-best":
        score, best = question.variant.score, " or ".join(question.best_at(site))
        text = f"you chose {node.label}, but the greatest {score} is that of {best}"
    elif flaw.kind == "needless-split":
        why = "all rows have one class" if site.rows else "no row arrives"
        text = f"you split on {node.label}, but {why}"
    elif flaw.kind == "leaf-type":
        text = f"you have {_leaf(node.special)} where {_leaf(special_type(site))} belongs"
    else:
        right = " or ".join(map(str, commonest(site.rows or site.above)))
        text = f"your leaf says {node.label}, and should say {right}"
    return printable(f"{site.place}, {text}")


def _leaf(special: str | None) -> str:
    return f"a special leaf of type {special!r}" if special else "an ordinary leaf"
