"""Questions about the evidence that several kinds of mistake need."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from grader.engine.questions import Trial
from grader.engine.results import ProblemKind
from grader.engine.tasks import Evidence
from grader.homeworks.id3.questions import ID3Question
from grader.homeworks.id3.variants import Variant
from grader.rules.skeletons import Skeleton, disguise
from grader.rules.structure import Site, sites
from grader.rules.survey import OverBudget, Rows, Search, Unused
from grader.rules.tables import Table

ID3Evidence = Evidence[ID3Question]
ID3Trial = Trial[ID3Question]


def variant_of(evidence: ID3Evidence) -> Variant:
    """The variant that the file is graded for."""
    return evidence.failing[0].question.variant


def only(evidence: ID3Evidence, *kinds: ProblemKind) -> bool:
    """Whether every problem is of one of these kinds."""
    return all(problem.kind in kinds for problem in evidence.problems)


def every_site(evidence: ID3Evidence) -> list[tuple[Site, Table]]:
    """Every readable node of every tree, right or wrong. A guess must hold on them all."""
    return [
        (site, trial.table)
        for trial in (*evidence.failing, *evidence.passing)
        if trial.tree
        for site in sites(trial.tree, trial.table)
        if site.node.label
    ]


def fails_on(evidence: ID3Evidence, skeleton: Skeleton) -> bool:
    """Whether the task's function fails on a table made for the purpose."""
    table = disguise(skeleton, "words", Random(0))
    question = evidence.failing[0].question._replace(table=table, column=0)
    return bool(evidence.attempt.ask(question).problems)


def each_table_has(
    trials: Iterable[ID3Trial], wanted: Callable[[Search, Rows, Unused], bool]
) -> bool:
    """Whether on each trial's table some legal tree has such a node."""
    searches = (Search(trial.table, trial.question.variant.criterion) for trial in trials)
    try:
        return all(search.reaches(partial(wanted, search)) for search in searches)
    except OverBudget:
        return False


def passes_after(evidence: ID3Evidence, changed: Callable[[Table], Table]) -> bool:
    """Whether each failing table is altered by the change, and then passes."""
    for trial in evidence.failing:
        table = changed(trial.table)
        if (table.columns, table.rows) == (trial.table.columns, trial.table.rows):
            return False
        if evidence.attempt.ask(trial.question._replace(table=table)).problems:
            return False
    return True
