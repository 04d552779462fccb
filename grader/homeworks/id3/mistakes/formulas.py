"""Wrong formulas. One is named when it predicts every number returned, right ones included."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import log, log2
from typing import NamedTuple

from grader.engine.results import Mistake
from grader.homeworks.id3.mistakes.evidence import (
    ID3Evidence,
    only,
)
from grader.homeworks.id3.questions import ID3Question
from grader.rules.measures import TOLERANCE, Counts, counts, entropy
from grader.rules.structure import split


class Facts(NamedTuple):
    """What a formula may use of one question."""

    right: float
    whole: Counts
    parts: list[Counts]
    declared: int  # classes for entropy, values for gain
    without_repeats: float


def gini(sizes: Counts) -> float:
    """The Gini impurity of these class counts."""
    return 1 - sum((size / sum(sizes)) ** 2 for size in sizes)


def _term(size: int, facts: Facts) -> float:
    return -size / sum(facts.whole) * log2(size / sum(facts.whole))


def _plain_sum(facts: Facts) -> float:
    return sum(map(entropy, facts.parts))


def _over(number: float, divisor: float) -> float:
    return number / divisor if divisor else 0.0


# A formula gives every number that the mistake could lead to.
Formula = Callable[[Facts], list[float]]
REPEATS = Mistake(
    "ignores-repeats", "Rows may repeat, and each copy counts. Does a set merge yours somewhere?"
)
ROUNDS = Mistake(
    "rounds", "Rounding hides small differences between gains. Keep all the digits that you have."
)
UNWEIGHTED = Mistake(
    "unweighted-remainder",
    "Your parts count equally, whatever their size. Should a part with one row weigh as much as "
    "a part with ten?",
)
GAIN_RATIO = Mistake("gain-ratio", "That is C4.5's gain ratio. ID3 uses the plain gain.")
GINI = Mistake("gini", "That is the Gini impurity. This homework measures impurity by entropy.")

EITHER: dict[Mistake, Formula] = {
    Mistake(
        "natural-log",
        "Your numbers are 0.693 times the right ones, and 0.693 is ln 2. Entropy is in bits: "
        "which base does your logarithm have?",
    ): lambda facts: [facts.right * log(2)],
    Mistake(
        "log-base-ten", "Your logarithm has base 10. Entropy is in bits: which base gives bits?"
    ): lambda facts: [facts.right * log(2, 10)],
    REPEATS: lambda facts: [facts.without_repeats],
}
ENTROPY: dict[Mistake, Formula] = {
    Mistake(
        "lost-minus",
        "The size is right and the sign is wrong. The logarithm of a share is negative: what "
        "makes the sum positive?",
    ): lambda facts: [-facts.right],
    Mistake(
        "scaled-entropy",
        "You scale entropy to at most 1. In bits it goes above 1 with three classes or more.",
    ): lambda facts: [_over(facts.right, log2(n)) for n in (facts.declared, len(facts.whole))],
    Mistake(
        "counts-for-shares", "You use each class's count where its share of the rows belongs."
    ): lambda facts: [
        sign * value
        for sign in (1, -1)
        for value in (sum(n * log2(n) for n in facts.whole), facts.right * sum(facts.whole))
    ],
    Mistake(
        "unweighted-logs", "You add up the logarithms alone. What is each one multiplied by?"
    ): lambda facts: [-sum(log2(n / sum(facts.whole)) for n in facts.whole)],
    Mistake(
        "term-per-row", "Your sum has a term for each row. It should have one for each class."
    ): lambda facts: [sum(n * _term(n, facts) for n in facts.whole)],
    GINI: lambda facts: [gini(facts.whole)],
    Mistake(
        "one-term-only", "Your number is the term of a single class. Are all the terms added up?"
    ): lambda facts: [_term(n, facts) for n in facts.whole],
}
GAIN: dict[Mistake, Formula] = {
    UNWEIGHTED: lambda facts: [
        entropy(facts.whole) - _plain_sum(facts) / n for n in (1, len(facts.parts), facts.declared)
    ],
    Mistake(
        "remainder-for-gain",
        "You return the entropy that is left after the split. Gain is how much of it went away.",
    ): lambda facts: [entropy(facts.whole) - facts.right],
    Mistake(
        "gain-sign", "Check the signs: gain is the entropy before the split less the one after."
    ): lambda facts: [-facts.right, 2 * entropy(facts.whole) - facts.right],
    Mistake(
        "counts-for-shares",
        "You weigh each part by its count. Its weight is its share of the rows.",
    ): lambda facts: [
        entropy(facts.whole) - (entropy(facts.whole) - facts.right) * sum(facts.whole)
    ],
    GAIN_RATIO: lambda facts: [_over(facts.right, entropy(tuple(map(sum, facts.parts))))],
}


def fitting(evidence: ID3Evidence) -> Iterator[Mistake]:
    """The wrong formulas that give every number that the function returned."""
    if not only(evidence, "wrong-answer"):
        return
    seen = [(trial.answer, _facts(trial.question)) for trial in evidence.failing + evidence.passing]
    own = GAIN if evidence.task.name == "gain" else ENTROPY
    for mistake, formula in {**EITHER, **own}.items():
        if all(_is_among(answer, formula(facts)) for answer, facts in seen):
            yield mistake
    for digits in range(1, 6):
        if all(_is_rounded(answer, facts.right, digits) for answer, facts in seen):
            yield ROUNDS


def _is_among(answer: float, numbers: list[float]) -> bool:
    return any(abs(answer - number) <= TOLERANCE for number in numbers)


def _is_rounded(answer: float, right: float, digits: int) -> bool:
    return round(answer, digits) == answer and abs(answer - right) < 10.0**-digits


def _facts(question: ID3Question) -> Facts:
    table = question.table
    column = question.column if question.attr else -1
    distinct = table._replace(rows=tuple(dict.fromkeys(table.rows)))
    return Facts(
        right=question.right_number(),
        whole=counts(table.rows),
        parts=[counts(part) for part in split(table.rows, column).values()],
        declared=len(table.columns[column].values),
        without_repeats=question.on(distinct).right_number(),
    )
