"""An exercise's question sheet and worked key, as pages to print."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from grader.common.pages import render_page
from reference.data.training import load
from reference.exercises.search import Exercise
from reference.learn.learner import learn
from reference.model.classify import cases_for
from reference.model.explain import Explainer, Explanation
from reference.options import CriterionName, Options
from reference.show.arithmetic import ARITHMETIC
from reference.show.solution import Solution, solve
from reference.show.trees import draw


class Solved(NamedTuple):
    """An exercise, whose it is, and what its key shows."""

    title: str
    exercise: Exercise
    solution: Solution
    picture: str  # SVG
    answer: Explanation  # for the exercise's case


def solved(title: str, exercise: Exercise, criterion: CriterionName) -> Solved:
    """The exercise as the library's own learner solves it."""
    options = Options(criterion=criterion)
    data = load(exercise.table, options)
    tree = learn(data, options).tree
    (answer,) = Explainer(tree, cases_for(tree, [exercise.case], options))
    return Solved(title, exercise, solve(tree, data, options), draw(tree, "svg"), answer)


def pages(exercises: Sequence[Solved], criterion: CriterionName, with_key: bool) -> str:
    """One HTML file, in which each exercise starts a new sheet of paper."""
    return render_page(
        "reference/exercises/pages.html",
        exercises=exercises,
        arithmetic=ARITHMETIC[criterion],
        with_key=with_key,
    )
