"""Naming misconceptions. A wrong name is worse than none, so each must fit every failing table."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from grader.engine.explain.common_mistakes import from_faults, from_none, from_state
from grader.engine.results import Mistake
from grader.homeworks.id3.mistakes import (
    cures,
    errors,
    experiments,
    formulas,
    leaves,
    nodes,
    splits,
    words,
)
from grader.homeworks.id3.mistakes.evidence import ID3Evidence, variant_of
from grader.homeworks.id3.variants import Variant

Finder = Callable[[ID3Evidence], Iterator[Mistake]]

# For each task, where to look. The surest kinds of evidence come first.
FROM_ERRORS: tuple[Finder, ...] = (cures.fitting, errors.fitting, from_faults)
FOR_NUMBERS: tuple[Finder, ...] = (
    *FROM_ERRORS,
    formulas.fitting,
    from_state,
    experiments.fitting,
    words.fitting,
    experiments.by_order,
)
FINDERS: dict[str, tuple[Finder, ...]] = {
    "accessors": (*FROM_ERRORS, nodes.fitting),
    "entropy": FOR_NUMBERS,
    "gain": FOR_NUMBERS,
    "tree": (
        *FROM_ERRORS,
        from_state,
        words.fitting,
        splits.fitting,
        experiments.fitting,
        leaves.fitting,
        nodes.fitting,
    ),
    "bonus": (
        *FROM_ERRORS,
        from_state,
        words.fitting,
        leaves.fitting,
        splits.fitting,
        nodes.fitting,
    ),
}


def fitting(evidence: ID3Evidence) -> Iterator[Mistake]:
    """The mistakes that fit the evidence on one task. Later ones are looked for only if asked."""
    for finder in (*FINDERS[evidence.task.name], from_none):
        for mistake in finder(evidence):
            yield worded(mistake, variant_of(evidence))


def worded(mistake: Mistake, variant: Variant) -> Mistake:
    """A hint says {impurity} and {score} where the variants differ."""
    hint = mistake.hint.replace("{impurity}", variant.impurity).replace("{score}", variant.score)
    return mistake._replace(hint=hint)
