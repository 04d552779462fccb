"""Trying each law on Hypothesis's tables and on the grader's aimed ones."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.strategies import SearchStrategy

from grader.engine.explain.shrink import shrink
from grader.homeworks.id3.tables.bonus import for_bonus
from grader.homeworks.id3.tables.numbers import for_entropy, for_gain
from grader.homeworks.id3.tables.sets import TableSet
from grader.homeworks.id3.tables.trees import for_trees
from grader.rules.survey import needs_bonus
from grader.rules.tables import Table
from grader.staff.properties import laws
from grader.staff.properties.laws import Law
from grader.staff.properties.strategies import core_tables, tables
from grader.staff.properties.submission import Broken, Halted, Submission, Unwritten


class Outcome(NamedTuple):
    """How one law fared, with the smallest table found that breaks it."""

    law: str
    status: Literal["held", "broken", "not written"]
    message: str = ""
    table: Table | None = None


def try_laws(code: Submission, examples: int, seed: int) -> Iterator[Outcome]:
    """Each law in turn, on so many drawn tables and on the aimed ones."""
    # Drawing costs more than a call, so the laws share their draws.
    anything, core = (_draw(strategy(), examples, seed) for strategy in (tables, core_tables))
    # Chance alone seldom finds a zero gain, a deep tree or a close call.
    core += _tables(for_trees(seed))
    special = anything + _tables(for_bonus(seed)) if code.claims_bonus else []
    for law in laws.ENTROPY_LAWS:
        yield _try(law, code, anything + _tables(for_entropy(seed)))
    for law in laws.GAIN_LAWS:
        yield _try(law, code, anything + _tables(for_gain(seed)))
    yield _try(laws.tree_is_legal, code, core + special)
    yield _try(laws.tree_is_consistent_with_its_rows, code, core)


def _tables(found: Iterable[TableSet]) -> list[Table]:
    return [table for family in found for table in family.tables]


def _draw(strategy: SearchStrategy[Table], examples: int, seed: int) -> list[Table]:
    drawn: list[Table] = []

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
    def collect(table: Table) -> None:
        drawn.append(table)

    with TemporaryDirectory() as scratch:  # or it leaves .hypothesis/ in the TA's folder
        set_hypothesis_home_dir(scratch)
        try:
            collect()
        finally:
            set_hypothesis_home_dir(None)
    return drawn


def _breach(law: Law, code: Submission, table: Table) -> Broken | None:
    try:
        law(code, table)
    except Broken as broken:
        return broken
    return None


def _try(law: Law, code: Submission, pool: list[Table]) -> Outcome:
    name = law.__name__.replace("_", " ")
    for table in pool:
        if isinstance(breach := _breach(law, code, table), Unwritten):
            return Outcome(name, "not written", str(breach))
        if isinstance(breach, Halted):
            return Outcome(name, "broken", str(breach), table)
        if breach:
            return _shrunk(law, code, table, Outcome(name, "broken", str(breach), table))
    return Outcome(name, "held")


def _shrunk(law: Law, code: Submission, table: Table, outcome: Outcome) -> Outcome:
    messages = {table: outcome.message}

    def fails(smaller: Table) -> bool:
        if type(breach := _breach(law, code, smaller)) is Broken:
            messages[smaller] = str(breach)
        return smaller in messages

    core = law in laws.TREE_LAWS and not needs_bonus(table)
    keep = table.names[0] if law in laws.GAIN_LAWS else ""
    smallest = shrink(table, fails, core, keep)
    return outcome._replace(message=messages.get(smallest, outcome.message), table=smallest)
