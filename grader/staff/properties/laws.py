"""What a law is. Each homework lists its own, in `laws` of its staff/laws.py."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Protocol, TypeVar

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.strategies import SearchStrategy

from grader.engine.questions import Question
from grader.engine.rubric import Rubric
from grader.staff.properties.submission import Submission

T = TypeVar("T")


class Law(NamedTuple):
    """Something that holds for every right solution, and the questions to try it on."""

    name: str
    check: Callable[[Submission, Any], None]  # takes a question; raises Broken if it fails there
    questions: Sequence[Question]  # all about one function
    bonus_questions: Sequence[Question] = ()  # more, for a file that claims the bonus


class Draw(Protocol):
    """Gives the examples of a strategy, as many as the TA asked for, under the run's seed."""

    def __call__(self, strategy: SearchStrategy[T], /) -> list[T]:
        """The examples, which repeat for one seed."""


def load_laws(rubric: Rubric, examples: int, seed: int) -> list[Law]:
    """The laws of the rubric's homework. They serve for any number of files."""
    module = import_module(f"grader.homeworks.{rubric.homework.name}.staff.laws")
    return list(module.laws(rubric, partial(_draw, examples=examples, seed=seed), seed))


def _draw(strategy: SearchStrategy[T], examples: int, seed: int) -> list[T]:
    drawn: list[T] = []

    # Every option is set, since Hypothesis changes its defaults under CI.
    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        phases=[hypothesis.Phase.generate],
        derandomize=False,
        database=None,
        deadline=None,
        verbosity=hypothesis.Verbosity.quiet,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategy)
    def collect(example: T) -> None:
        drawn.append(example)

    with TemporaryDirectory() as scratch:  # or it leaves .hypothesis/ in the TA's folder
        set_hypothesis_home_dir(scratch)
        try:
            collect()
        finally:
            set_hypothesis_home_dir(None)
    return drawn
