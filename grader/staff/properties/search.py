"""Trying each law on Hypothesis's tables and on the grader's aimed ones."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from tempfile import TemporaryDirectory
from typing import NamedTuple

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.strategies import SearchStrategy

from grader.checks.teaching.shrink import shrink
from grader.homeworks.id3 import families
from grader.homeworks.id3.families import Family
from grader.rules.survey import needs_bonus
from grader.rules.tables import Table
from grader.staff.properties import laws
from grader.staff.properties.laws import Law
from grader.staff.properties.strategies import core_tables, tables
from grader.staff.properties.submission import Broken, Halted, Submission, Unwritten


class Outcome(NamedTuple):
    law: str
    status: str  # "held", "broken" or "not written"
    message: str = ""
    table: Table | None = None


def try_laws(code: Submission, examples: int, seed: int) -> Iterator[Outcome]:
    # Drawing costs more than a call, so the laws share their draws.
    anything, core = (_draw(strategy(), examples, seed) for strategy in (tables, core_tables))
    # Chance alone seldom finds a zero gain, a deep tree or a close call.
    core += _tables(families.for_trees(seed))
    bonus = anything + _tables(families.for_bonus(seed)) if code.claims_bonus else []
    pools = {
        "entropy": anything + _tables(families.for_entropy(seed)),
        "gain": anything + _tables(families.for_gain(seed)),
        "tree": core,
    }
    for law in laws.LAWS:
        extra = bonus if law is laws.tree_is_legal else []
        yield _try(law, code, pools[law.__name__.partition("_")[0]] + extra)


def _tables(found: Iterable[Family]) -> list[Table]:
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

    core = outcome.law.startswith("tree") and not needs_bonus(table)
    keep = table.names[0] if outcome.law.startswith("gain") else ""
    smallest = shrink(table, fails, core, keep)
    return outcome._replace(message=messages.get(smallest, outcome.message), table=smallest)
