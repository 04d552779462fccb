"""The evidence on one stage of a student's work."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from grader.checks.listing import Listing
from grader.checks.trials import FUNCTIONS, Bench, Problem, Trial
from grader.rules.skeletons import Skeleton, disguise
from grader.rules.structure import Site, sites
from grader.rules.survey import OverBudget, Rows, Search, Unused
from grader.rules.tables import Table
from grader.sandbox.wire import Call


class Case(NamedTuple):
    stage: str
    failing: list[Trial]
    passing: list[Trial]
    bench: Bench
    listing: Listing

    @property
    def problems(self) -> list[Problem]:
        return [problem for trial in self.failing for problem in trial.problems]

    def only(self, *kinds: str) -> bool:
        """Whether every problem is of one of these kinds."""
        return all(problem.kind in kinds for problem in self.problems)

    def sites(self) -> list[tuple[Site, Table]]:
        """Every readable node of every tree, right or wrong. A guess must hold on them all."""
        return [
            (site, trial.table)
            for trial in (*self.failing, *self.passing)
            if trial.tree
            for site in sites(trial.tree, trial.table)
            if site.node.label
        ]

    def fails_on(self, skeleton: Skeleton) -> bool:
        """Try a table made for the purpose."""
        table = disguise(skeleton, "words", Random(0))
        return bool(self.bench.run(Call(FUNCTIONS[self.stage], table)).problems)

    def each_table_has(self, wanted: Callable[[Search, Rows, Unused], bool]) -> bool:
        """Whether on each failing table some legal tree has such a node."""
        searches = (Search(trial.table) for trial in self.failing)
        try:
            return all(s.reaches(lambda *node, s=s: wanted(s, *node)) for s in searches)
        except OverBudget:
            return False
