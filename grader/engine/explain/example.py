"""One failing trial as an explanation: shrunk, and worked through."""

from __future__ import annotations

from functools import partial
from typing import Any

from grader.common.faults import Fault, sentence
from grader.engine.attempt import Attempt
from grader.engine.explain.advice import next_steps
from grader.engine.listing import Listing
from grader.engine.questions import Q, Symptom, Trial
from grader.engine.results import Explanation


def was_not_run(trial: Trial[Any]) -> bool:
    """Whether it failed only because earlier calls had been stopped."""
    return isinstance(trial.answer, Fault) and trial.answer.kind == "unrun"


def size(trial: Trial[Any]) -> tuple[bool, bool, int]:
    """Orders trials by how good an example they make."""
    cells = len(trial.table.rows) * len(trial.table.columns)
    return was_not_run(trial), trial.question.secret, cells


def shrunk(trial: Trial[Q], symptom: Symptom, attempt: Attempt) -> Trial[Q]:
    """The smallest trial found that still has this symptom."""

    def fails(question: Q, fresh: bool) -> bool:
        return bool(attempt.ask(question, fresh).like(symptom))

    # The example must fail by itself, not through what earlier calls left behind.
    for fresh in (False, True):
        smallest = attempt.ask(trial.question.shrink(partial(fails, fresh=fresh)), fresh=True)
        if smallest.like(symptom):
            return smallest
    return trial


def as_explanation(trial: Trial[Any], symptom: Symptom, listing: Listing) -> Explanation:
    """The homework's account of the problem, led by the function and its line."""
    problem = trial.like(symptom) or trial.problems[0]
    example: Explanation = trial.question.explain(trial.answer, problem)
    example = example._replace(function=trial.question.function, secret=trial.question.secret)
    if fault := problem.fault:
        line = fault.line or listing.line_of(fault.function)
        see = f" (see line {line})" if line and not fault.line else ""
        return example._replace(
            headline=f"{sentence(fault)}{see}.",
            working=example.working + next_steps(fault),
            quotes=listing.quote(line),
            function=fault.function,
        )
    line = listing.line_of(example.function)
    at = f" (line {line})" if line else ""
    return example._replace(headline=f"{example.function}{at} {example.headline}.")
