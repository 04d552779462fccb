"""Wrong formulas. One is named when it predicts every number returned, right ones included."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from math import log, log2
from typing import NamedTuple

from grader.engine.results import Mistake
from grader.homeworks.id3.mistakes.evidence import ID3Evidence, only, variant_of
from grader.homeworks.id3.questions import ID3Question
from grader.homeworks.id3.variants import GAIN, GAIN_RATIO, GINI, Variant, other_than
from grader.rules.measures import TOLERANCE, Counts, Criterion, counts, split_entropy
from grader.rules.structure import split


class Facts(NamedTuple):
    """What a formula may use of one question."""

    criterion: Criterion
    right: float
    whole: Counts
    parts: list[Counts]
    declared: int  # classes in task 2, values in task 3
    without_repeats: float

    @property
    def shares(self) -> list[float]:
        """Each class's share of the rows."""
        return [size / sum(self.whole) for size in self.whole]

    @property
    def before(self) -> float:
        """The impurity of all the rows."""
        return self.criterion.impurity(self.whole)

    @property
    def gain(self) -> float:
        """The impurity that the split removes."""
        return self.criterion.decrease(self.whole, self.parts)

    @property
    def after(self) -> float:
        """The impurity that the split leaves."""
        return self.before - self.gain


def _term(size: int, facts: Facts) -> float:
    return -size / sum(facts.whole) * log2(size / sum(facts.whole))


def _plain_sum(facts: Facts) -> float:
    return sum(map(facts.criterion.impurity, facts.parts))


def _over(number: float, divisor: float) -> float:
    return number / divisor if divisor else 0.0


# A formula gives every number that the mistake could lead to.
Formula = Callable[[Facts], list[float]]
REPEATS = Mistake(
    "ignores-repeats", "Rows may repeat, and each copy counts. Does a set merge yours somewhere?"
)
ROUNDS = Mistake(
    "rounds",
    "Small differences between {score}s get lost, as they do by rounding or a wide tolerance. Do "
    "they stay numbers, with all their digits?",
)
UNWEIGHTED = Mistake(
    "unweighted-remainder",
    "Your parts count equally, whatever their size. Should a part with one row weigh as much as "
    "a part with ten?",
)
COUNTS = Mistake(
    "counts-for-shares", "You use each class's count where its share of the rows belongs."
)
PER_ROW = Mistake(
    "term-per-row", "Your sum has a term for each row. It should have one for each class."
)
ONE_TERM = Mistake(
    "one-term-only", "Your number is the term of a single class. Are all the terms added up?"
)
# What a student is told who follows each variant, in a course that has set another.
OTHER_VARIANT = {
    GAIN: Mistake(
        "information-gain",
        'That goes by entropy and plain gain, as in the variant "gain". Your course uses {score}.',
    ),
    GAIN_RATIO: Mistake(
        "gain-ratio",
        'That is the gain ratio of C4.5, as in the variant "gain-ratio". Your course uses {score}.',
    ),
    GINI: Mistake(
        "gini",
        'That goes by Gini impurity, as in the variant "gini". Your course uses entropy.',
    ),
}

EITHER: dict[Mistake, Formula] = {REPEATS: lambda facts: [facts.without_repeats]}
LOGARITHMS: dict[Mistake, Formula] = {
    Mistake(
        "natural-log",
        "Your numbers are 0.693 times the right ones, and 0.693 is ln 2. Entropy is in bits: "
        "which base does your logarithm have?",
    ): lambda facts: [facts.right * log(2)],
    Mistake(
        "log-base-ten", "Your logarithm has base 10. Entropy is in bits: which base gives bits?"
    ): lambda facts: [facts.right * log(2, 10)],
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
    COUNTS: lambda facts: [
        sign * value
        for sign in (1, -1)
        for value in (sum(n * log2(n) for n in facts.whole), facts.right * sum(facts.whole))
    ],
    Mistake(
        "unweighted-logs", "You add up the logarithms alone. What is each one multiplied by?"
    ): lambda facts: [-sum(map(log2, facts.shares))],
    PER_ROW: lambda facts: [sum(n * _term(n, facts) for n in facts.whole)],
    ONE_TERM: lambda facts: [_term(n, facts) for n in facts.whole],
}
GINI_IMPURITY: dict[Mistake, Formula] = {
    Mistake(
        "purity-for-impurity",
        "You return the sum of the squared shares, which is 1 for pure rows. What should their "
        "impurity be?",
    ): lambda facts: [1 - facts.right],
    COUNTS: lambda facts: [
        1 - sum(n * n for n in facts.whole) / by for by in (1, sum(facts.whole))
    ],
    PER_ROW: lambda facts: [1 - sum(share**3 for share in facts.shares) * sum(facts.whole)],
    Mistake(
        "error-rate",
        "That is the share of rows outside the commonest class. Gini impurity uses every class.",
    ): lambda facts: [1 - max(facts.shares)],
    ONE_TERM: lambda facts: [1 - share**2 for share in facts.shares],
}
DECREASE: dict[Mistake, Formula] = {
    UNWEIGHTED: lambda facts: [
        facts.before - _plain_sum(facts) / n for n in (1, len(facts.parts), facts.declared)
    ],
    Mistake(
        "remainder-for-gain",
        "You use the {impurity} that is left after the split. Gain is how much of it went away.",
    ): lambda facts: [facts.after],
    Mistake(
        "gain-sign", "Check the signs: gain is the {impurity} before the split less the one after."
    ): lambda facts: [-facts.gain, facts.before + facts.after],
    Mistake(
        "counts-for-shares",
        "You weigh each part by its count. Its weight is its share of the rows.",
    ): lambda facts: [facts.before - facts.after * sum(facts.whole)],
}
RATIO: dict[Mistake, Formula] = {
    Mistake(
        "divides-by-class-entropy",
        "You divide the gain by the entropy of the class. Whose values should that entropy be of?",
    ): lambda facts: [_over(facts.gain, facts.before)],
    Mistake(
        "divides-by-number-of-values",
        "Your divisor depends only on how many values there are. Their entropy also depends on "
        "how many rows each one has.",
    ): lambda facts: [
        _over(facts.gain, divisor)
        for n in (len(facts.parts), facts.declared)
        for divisor in (n, log2(n))
    ],
    Mistake(
        "ratio-sign",
        "The size is right and the sign is wrong. Is the gain negative, or its divisor?",
    ): lambda facts: [-facts.right],
    Mistake(
        "mixed-log-bases", "The gain and its divisor use logarithms of different bases. Use bits."
    ): lambda facts: [facts.right * log(2), facts.right / log(2)],
}


def fitting(evidence: ID3Evidence) -> Iterator[Mistake]:
    """The wrong formulas that give every number that the function returned."""
    if not only(evidence, "wrong-answer"):
        return
    seen = [(trial.answer, _facts(trial.question)) for trial in evidence.failing + evidence.passing]
    of_task = _wrong_scores if evidence.task.name == "gain" else _wrong_impurities
    for mistake, formula in {**EITHER, **of_task(variant_of(evidence))}.items():
        if all(_is_among(answer, formula(facts)) for answer, facts in seen):
            yield mistake
    for digits in range(1, 6):
        if all(_is_rounded(answer, facts.right, digits) for answer, facts in seen):
            yield ROUNDS


def _wrong_impurities(variant: Variant) -> dict[Mistake, Formula]:
    if variant == GINI:
        return {**GINI_IMPURITY, OTHER_VARIANT[GAIN]: partial(_impurity_in, GAIN)}
    return {**LOGARITHMS, **ENTROPY, OTHER_VARIANT[GINI]: partial(_impurity_in, GINI)}


def _wrong_scores(variant: Variant) -> dict[Mistake, Formula]:
    others = {OTHER_VARIANT[other]: partial(_score_in, other) for other in other_than(variant)}
    if variant == GAIN_RATIO:
        divided = {mistake: partial(_as_ratio, formula) for mistake, formula in DECREASE.items()}
        return {**RATIO, **divided, **others}
    if variant == GINI:
        return {**DECREASE, **others}
    return {**LOGARITHMS, **DECREASE, **others}


def _impurity_in(variant: Variant, facts: Facts) -> list[float]:
    return [variant.criterion.impurity(facts.whole)]


def _score_in(variant: Variant, facts: Facts) -> list[float]:
    return [variant.criterion.score(facts.whole, facts.parts)]


def _as_ratio(wrong_gain: Formula, facts: Facts) -> list[float]:
    return [_over(number, split_entropy(facts.parts)) for number in wrong_gain(facts)]


def _is_among(answer: float, numbers: list[float]) -> bool:
    return any(abs(answer - number) <= TOLERANCE for number in numbers)


def _is_rounded(answer: float, right: float, digits: int) -> bool:
    return round(answer, digits) == answer and abs(answer - right) < 10.0**-digits


def _facts(question: ID3Question) -> Facts:
    table = question.table
    column = question.column if question.attr else -1
    distinct = table._replace(rows=tuple(dict.fromkeys(table.rows)))
    return Facts(
        criterion=question.variant.criterion,
        right=question.right_number(),
        whole=counts(table.rows),
        parts=[counts(part) for part in split(table.rows, column).values()],
        declared=len(table.columns[column].values),
        without_repeats=question.on(distinct).right_number(),
    )
