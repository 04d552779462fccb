"""`accessors`, `entropy` and `gain`: every answer of one function must be right."""

from __future__ import annotations

from grader.checks.trials import Bench
from grader.checks.verdicts import Verdict, decide, first


def check(group: str, bench: Bench) -> list[Verdict]:
    return [decide(group, group, family, trials, first) for family, trials in bench.stage(group)]
