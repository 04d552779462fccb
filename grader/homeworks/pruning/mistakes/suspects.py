"""Testing whether a known mistake accounts for a submission's answers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from grader.common.faults import Fault
from grader.engine.results import Mistake
from grader.engine.tasks import Evidence
from grader.homeworks.pruning.questions import PruningQuestion


class Suspect(NamedTuple):
    """A mistake, and whether code with that mistake could give this answer to this question."""

    mistake: Mistake
    gives: Callable[[PruningQuestion, Any], bool]
    wrong_answers_only: bool = False  # `gives` knows nothing of the answers that it gets right
    shown_by: Callable[[PruningQuestion, Any], bool] | None = None  # must hold for some failure


def confirmed(
    suspects: Iterable[Suspect], evidence: Evidence[PruningQuestion]
) -> Iterator[Mistake]:
    """The mistakes that account for every answer, the right ones too."""
    if any(isinstance(trial.answer, Fault) for trial in evidence.failing):
        return
    for mistake, gives, wrong_answers_only, shown_by in suspects:
        trials = evidence.failing if wrong_answers_only else evidence.failing + evidence.passing
        if not all(gives(trial.question, trial.answer) for trial in trials):
            continue
        if not shown_by or any(shown_by(one.question, one.answer) for one in evidence.failing):
            yield mistake
