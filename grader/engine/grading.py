"""From a file's text to its report: run the groups in order, add up, then teach."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Self

from grader.checks import notes
from grader.checks.groups import answers, bonus, choice, classification, height, structure, style
from grader.checks.listing import Listing
from grader.checks.plan import make_plan
from grader.checks.trials import Bench
from grader.checks.verdicts import Verdict
from grader.engine.results import Check, Group, Report
from grader.engine.rubric import Rubric
from grader.sandbox.launch import Launcher, for_many
from grader.sandbox.runner import Runner

CHECKS: dict[str, Callable[[Bench], Iterable[Verdict]]] = {
    **{group: partial(answers.check, group) for group in ("accessors", "entropy", "gain")},
    "structure": structure.check,
    "classification": classification.check,
    "height": height.check,
    "choice": choice.check,
    "bonus": bonus.check,
}


class Grader:
    """Grades any number of files by one rubric and seed. `many` makes each worker cheaper."""

    def __init__(
        self, rubric: Rubric, seed: int, many: bool = False, launcher: Launcher | None = None
    ) -> None:
        self.launcher = launcher or (for_many() if many else Launcher())
        self.rubric, self.seed, self.plan = rubric, seed, make_plan(rubric, seed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.launcher.close()

    def grade(self, source: str, name: str, only: str | None = None) -> Report:
        listing = Listing(source)
        with Runner(source, self.rubric, self.launcher) as runner:
            bench = Bench(runner, self.plan)
            flat = only in (None, "style") and notes.looks_flat(bench, listing)
            verdicts = [v for v in _verdicts(bench, listing, only) if only in (None, v.check.group)]
            stalled = runner.stalled
            remarks = (
                notes.FLAT_LIST if flat else None,
                notes.lost_results(listing) if any(v.failure for v in verdicts) else None,
                notes.stray_prints(listing) if only in (None, "style") else None,
                notes.UNCLAIMED
                if only in (None, "bonus") and bonus.earned_unclaimed(bench)
                else None,
            )
            checks = _taught(verdicts, bench, listing)
        order = list(self.rubric.points)
        checks.sort(key=lambda check: (order.index(check.group), not check.counts))
        groups = {
            g: _tally(self.rubric.points[g], [c for c in checks if c.group == g]) for g in order
        }
        flags = ("flat-list",) if flat else ()
        return Report(
            name, self.seed, groups, tuple(checks), tuple(filter(None, remarks)), flags, stalled
        )


def _verdicts(bench: Bench, listing: Listing, only: str | None) -> Iterator[Verdict]:
    # Some checks of structure and classification are charged to choice.
    wanted = {None: (*CHECKS, "style"), "choice": ("structure", "classification", "choice")}.get(
        only, (only,)
    )
    for group, check in CHECKS.items():
        if group in wanted:
            yield from check(bench)
    if "style" in wanted:  # last, since it loads an altered copy of the file
        if any(v.check.counts and not v.failure for v in structure.check(bench)):
            yield from style.check(bench, listing)
        else:
            yield Verdict(Check(style.ID, "style", "skipped", "needs structure"))


def _taught(verdicts: list[Verdict], bench: Bench, listing: Listing) -> list[Check]:
    if not any(verdict.failure for verdict in verdicts):
        return [verdict.check for verdict in verdicts]
    from grader.checks.teaching.teacher import Teacher  # a correct file never pays for loading it

    return list(map(Teacher(bench, listing, verdicts).explain, verdicts))


def _tally(most: float, checks: Sequence[Check]) -> Group:
    """A group earns the share of its checks that pass, rounded down: never up to full marks."""
    counted = [check for check in checks if check.counts]
    if all(check.status == "skipped" for check in counted):
        return Group(0, most, counted[0].message if counted else "not graded", left_out=not counted)
    passed = sum(check.status == "passed" for check in counted)
    return Group(passed / len(counted), most)
