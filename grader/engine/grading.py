"""From a file's text to its report: mark every task, then explain what failed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self

from grader.engine import notes
from grader.engine.attempt import Attempt
from grader.engine.checks import Decision
from grader.engine.listing import Listing
from grader.engine.marking import Marked, earns_unclaimed_bonus, group_of, mark_task
from grader.engine.results import BONUS, STYLE, Check, Explanation, Report
from grader.engine.rubric import Rubric
from grader.engine.style.check import check_style
from grader.sandbox.launch import Launcher, for_many
from grader.sandbox.runner import Runner


class Grader:
    """Grades any number of files by one rubric and seed. `many` makes each worker cheaper."""

    def __init__(
        self, rubric: Rubric, seed: int, many: bool = False, launcher: Launcher | None = None
    ) -> None:
        self.launcher = launcher or (for_many() if many else Launcher())
        self.rubric, self.seed, self.homework = rubric, seed, rubric.homework
        self.tasks = self.homework.tasks(rubric, seed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.launcher.close()

    def grade(self, source: str, name: str, only: str | None = None) -> Report:
        """The report on the file called `name`: on every group, or on `only` one."""
        listing = Listing(source)
        wanted = [only] if only else list(self.rubric.points)
        with open_runner(source, self.rubric, self.launcher) as runner:
            attempt = Attempt(runner)
            flags = self.homework.flags(self.tasks, attempt, listing) if STYLE in wanted else []
            marked = [mark_task(t, attempt) for t in self.tasks if set(t.groups) & set(wanted)]
            style = []
            if STYLE in wanted:
                style = [check_style(self.tasks, attempt, listing, self.homework.style_needs)]
            decisions = [one for task in marked for one in task.decisions]
            failed = any(one.failure for one in decisions if one.check.group in wanted)
            stalled = runner.stalled
            remarks = [
                notes.FLAT_LIST if flags else None,
                notes.lost_results(listing) if failed else None,
                notes.stray_prints(listing) if STYLE in wanted else None,
                notes.UNCLAIMED
                if BONUS in wanted and earns_unclaimed_bonus(self.tasks, attempt)
                else None,
            ]
            checks = (
                self._explained(marked, decisions, listing)
                if failed
                else [d.check for d in decisions]
            )
        checks = [check for check in checks + style if check.group in wanted]
        order = list(self.rubric.points)
        checks.sort(key=lambda check: (order.index(check.group), not check.counts))
        groups = {
            group: group_of([check for check in checks if check.group == group], max_points)
            for group, max_points in self.rubric.points.items()
        }
        return Report(
            name,
            self.seed,
            groups,
            tuple(checks),
            tuple(filter(None, remarks)),
            tuple(flags),
            stalled,
        )

    def _explained(
        self, marked: Sequence[Marked], decisions: Sequence[Decision], listing: Listing
    ) -> list[Check]:
        """The marks are final by now, so a slip in explaining them loses only the explanations."""
        try:
            from grader.engine.explain.explainer import Explainer  # a correct file never loads it

            explainer = Explainer(self.homework, self.tasks, marked, listing)
            return [explainer.explain(one.task, d) for one in marked for d in one.decisions]
        except Exception:
            return list(map(_plainly_explained, decisions))


def _plainly_explained(decision: Decision) -> Check:
    check, failure = decision
    return check._replace(explanation=Explanation(f"{check.message}.")) if failure else check


def open_runner(source: str, rubric: Rubric, launcher: Launcher) -> Runner:
    """A runner for this source, under the rubric's homework, limits and public tables."""
    return Runner(source, rubric.homework.setting, rubric.limits, rubric.public, launcher)
