"""One failing trial as a explanation: shrunk, marked and worked through."""

from __future__ import annotations

from functools import partial

from grader.checks.evidence import HEADLINES, working
from grader.checks.listing import Listing
from grader.checks.teaching.replay import replay
from grader.checks.teaching.shrink import shrink
from grader.checks.trials import Bench, Trial
from grader.common.faults import sentence
from grader.engine.results import Explanation
from grader.rules.tables import Table


def shrunk(trial: Trial, kind: str, bench: Bench, core: bool) -> Trial:
    """The smallest trial found that still shows this kind of problem."""
    keep = _asked(trial) or ""
    found: dict[Table, Trial] = {}

    def fails(table: Table, fresh: bool) -> bool:
        attr = table.position(keep) if keep else 0
        found[table] = bench.run(trial.call._replace(table=table, attr=attr, fresh=fresh))
        return bool(found[table].shows(kind))

    # The example must fail by itself, not through what earlier calls left behind.
    for fresh in (False, True):
        table = shrink(trial.table, partial(fails, fresh=fresh), core, keep)
        if fails(table, fresh=True):
            return found[table]
    return trial


def as_lesson(trial: Trial, kind: str, listing: Listing) -> Explanation:
    problem, table = trial.shows(kind) or trial.problems[0], trial.table
    site, fault = problem.flaw and problem.flaw.site, problem.fault
    if fault:
        line = fault.line or listing.line_of(fault.function)
        headline = sentence(fault) + f" (see line {line})" * bool(line and not fault.line)
    else:
        line = listing.line_of(trial.call.function)
        headline = f"{trial.call.function}{f' (line {line})' * bool(line)} {HEADLINES[kind]}"
    reaching = set(site.rows if site else ())
    return Explanation(
        headline=f"{headline}.",
        working=working(trial, problem),
        quotes=listing.quote(line) if fault else (),
        function=fault.function if fault else trial.call.function,
        table=table,
        attr=_asked(trial),
        tree=trial.tree,
        path=site.path if site else None,
        reaching=tuple(place for place, row in enumerate(table.rows) if row in reaching),
        replay=replay(trial.call),
        secret=trial.call.secret,
    )


def _asked(trial: Trial) -> str | None:
    return trial.table.names[trial.call.attr] if trial.call.function == "compute_gain" else None
