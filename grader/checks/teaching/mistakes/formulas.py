"""Wrong formulas. One is named when it predicts every number returned, right ones included."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import log, log2
from typing import NamedTuple

from grader.checks.teaching.mistakes.case import Case
from grader.checks.trials import Trial, right_number
from grader.engine.results import Mistake
from grader.rules.measures import TOLERANCE, Counts, counts, entropy
from grader.rules.structure import split


class Facts(NamedTuple):
    right: float
    whole: Counts
    parts: list[Counts]
    declared: int  # classes for entropy, values for gain
    without_repeats: float


def gini(sizes: Counts) -> float:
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
    ): lambda f: [f.right * log(2)],
    Mistake(
        "log-base-ten", "Your logarithm has base 10. Entropy is in bits: which base gives bits?"
    ): lambda f: [f.right * log(2, 10)],
    REPEATS: lambda f: [f.without_repeats],
}
ENTROPY: dict[Mistake, Formula] = {
    Mistake(
        "lost-minus",
        "The size is right and the sign is wrong. The logarithm of a share is negative: what "
        "makes the sum positive?",
    ): lambda f: [-f.right],
    Mistake(
        "scaled-entropy",
        "You scale entropy to at most 1. In bits it goes above 1 with three classes or more.",
    ): lambda f: [_over(f.right, log2(n)) for n in (f.declared, len(f.whole))],
    Mistake(
        "counts-for-shares", "You use each class's count where its share of the rows belongs."
    ): lambda f: [
        sign * value
        for sign in (1, -1)
        for value in (sum(n * log2(n) for n in f.whole), f.right * sum(f.whole))
    ],
    Mistake(
        "unweighted-logs", "You add up the logarithms alone. What is each one multiplied by?"
    ): lambda f: [-sum(log2(n / sum(f.whole)) for n in f.whole)],
    Mistake(
        "term-per-row", "Your sum has a term for each row. It should have one for each class."
    ): lambda f: [sum(n * _term(n, f) for n in f.whole)],
    GINI: lambda f: [gini(f.whole)],
    Mistake(
        "one-term-only", "Your number is the term of a single class. Are all the terms added up?"
    ): lambda f: [_term(n, f) for n in f.whole],
}
GAIN: dict[Mistake, Formula] = {
    UNWEIGHTED: lambda f: [
        entropy(f.whole) - _plain_sum(f) / n for n in (1, len(f.parts), f.declared)
    ],
    Mistake(
        "remainder-for-gain",
        "You return the entropy that is left after the split. Gain is how much of it went away.",
    ): lambda f: [entropy(f.whole) - f.right],
    Mistake(
        "gain-sign", "Check the signs: gain is the entropy before the split less the one after."
    ): lambda f: [-f.right, 2 * entropy(f.whole) - f.right],
    Mistake(
        "counts-for-shares",
        "You weigh each part by its count. Its weight is its share of the rows.",
    ): lambda f: [entropy(f.whole) - (entropy(f.whole) - f.right) * sum(f.whole)],
    GAIN_RATIO: lambda f: [_over(f.right, entropy(tuple(map(sum, f.parts))))],
}


def fitting(case: Case) -> Iterator[Mistake]:
    if not case.only("wrong-number"):
        return
    seen = [
        (t.answer, _facts(t)) for t in case.failing + case.passing if isinstance(t.answer, float)
    ]
    for mistake, formula in {**EITHER, **(GAIN if case.stage == "gain" else ENTROPY)}.items():
        if all(any(abs(got - x) <= TOLERANCE for x in formula(facts)) for got, facts in seen):
            yield mistake
    for digits in range(1, 6):
        if all(round(got, digits) == got and abs(got - f.right) < 10**-digits for got, f in seen):
            yield ROUNDS


def _facts(trial: Trial) -> Facts:
    call, table = trial.call, trial.table
    column = call.attr if call.function == "compute_gain" else -1
    distinct = call._replace(table=table._replace(rows=tuple(dict.fromkeys(table.rows))))
    parts = [counts(part) for part in split(table.rows, column).values()]
    declared = len(table.columns[column].values)
    return Facts(right_number(call), counts(table.rows), parts, declared, right_number(distinct))
