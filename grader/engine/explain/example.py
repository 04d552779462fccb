"""One failing trial as an explanation: shrunk, and worked through."""

from __future__ import annotations

from functools import partial
from typing import Any

from grader.common.faults import Fault, sentence
from grader.engine.attempt import Attempt
from grader.engine.explain.advice import next_steps
from grader.engine.listing import Listing, bound_by
from grader.engine.questions import Problem, Q, Symptom, Trial
from grader.engine.results import Explanation


def was_not_run(trial: Trial[Any]) -> bool:
    """Whether it failed only because earlier calls had been stopped."""
    return isinstance(trial.answer, Fault) and trial.answer.kind == "unrun"


def size(trial: Trial[Any]) -> tuple[bool, int]:
    """Orders trials by how good an example they make."""
    cells = len(trial.table.rows) * len(trial.table.columns)
    return was_not_run(trial), cells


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


def as_explanation(trial: Trial[Any], symptom: Symptom) -> Explanation:
    """The homework's account of the problem, led by the function."""
    problem = trial.like(symptom) or trial.problems[0]
    example: Explanation = trial.question.explain(trial.answer, problem)
    example = example._replace(kind=problem.fault.kind if problem.fault else problem.kind)
    if fault := problem.fault:
        working = example.working + next_steps(fault)
        return example._replace(
            headline=f"{sentence(fault)}.", working=working, function=fault.function
        )
    function = trial.question.function
    return example._replace(headline=f"{function} {example.headline}.", function=function)


def with_line(
    explanation: Explanation, line: int, problem: Problem, listing: Listing
) -> Explanation:
    """Point at a line. A function that only tripped on what that line made is not blamed."""
    explanation = explanation._replace(line=line, quotes=listing.quote(line))
    statement, fault = listing.statement_at(line), problem.fault
    if not (fault and statement) or fault.line == line:
        return explanation
    tripped = fault.within[-1] if fault.within else fault.function
    if tripped in bound_by(statement) or fault.kind == "recursion":  # one line is enough to look at
        return explanation._replace(headline=f"{sentence(fault._replace(line=0))}.")
    owner = " and ".join(sorted(bound_by(statement))) or "Your file"
    return explanation._replace(
        headline=f"{owner} passes on a value that {tripped} cannot use.",
        working=(f"The error: {explanation.headline}", *explanation.working),
    )
