"""From a file's text to its report: mark every task, then explain what failed."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Self

from grader.engine import notes
from grader.engine.listing import Listing
from grader.engine.marking import Marked, Marker
from grader.engine.results import BONUS, STYLE, Check, Explanation, Flag, Group, Report
from grader.engine.rubric import Rubric
from grader.engine.style.check import StyleCheck
from grader.engine.tasks import Task
from grader.rules.trees import Node
from grader.sandbox import wire
from grader.sandbox.launch import Launcher, for_many
from grader.sandbox.runner import Runner


class Grader:
    """Grades any number of files by one rubric and seed. `many` makes each worker cheaper."""

    def __init__(
        self, rubric: Rubric, seed: int, many: bool = False, launcher: Launcher | None = None
    ) -> None:
        self.launcher = launcher or (for_many() if many else Launcher())
        self.rubric, self.seed, self.homework = rubric, seed, rubric.homework

    @cached_property
    def tasks(self) -> Sequence[Task]:
        """The homework's tasks, with their tables for this seed."""
        tasks = self.homework.tasks(self.rubric, self.seed)
        for task in tasks:
            for family in task.families:
                wire.prepare(question.call() for question in family.questions)
        return tasks

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.launcher.close()

    def grade(self, source: str, name: str, only: str | None = None) -> Report:
        """The report on the file called `name`: on every group, or on `only` one."""
        wanted = [only] if only else list(self.rubric.points)
        runner = open_runner(source, self.rubric, self.launcher)
        runner.meanwhile = lambda: self.tasks  # they are made while the first worker starts
        with runner:
            # The worker has compiled it within its time, so parsing it here will not take long.
            listing = Listing(source, self.homework.to_write, parse=not runner.unloadable)
            marker = Marker(self.tasks, runner)
            style = StyleCheck(marker, listing, self.homework.style_needs)
            runner.meanwhile = style.read_syntax
            marks = marker.mark(wanted)
            flagged = self._flags(marker, listing) if STYLE in wanted else ()
            groups = {
                group: self._group(group, wanted, marker, style) for group in self.rubric.points
            }
            checks = [decision.check for marked in marks for decision in marked.decisions]
            report = Report(
                name, self.seed, groups, tuple(checks), flagged=flagged, stalled=runner.stalled
            )
            # The marks are final here. What follows only adds words, and may stop workers.
            report = self._explained(report, marks, marker, style, wanted)
        checks = [*report.checks, style.check] if STYLE in wanted else list(report.checks)
        checks.sort(key=lambda check: (list(groups).index(check.group), not check.counts))
        return report._replace(checks=tuple(checks))

    def _group(
        self, name: str, wanted: Collection[str], marker: Marker, style: StyleCheck
    ) -> Group:
        max_points = self.rubric.points[name]
        if name not in wanted:
            return Group(0, max_points, "not graded", left_out=True)
        return style.group(max_points) if name == STYLE else marker.group(name, max_points)

    def _flags(self, marker: Marker, listing: Listing) -> tuple[Flag, ...]:
        try:
            return tuple(self.homework.flags(marker, listing))
        except Exception:  # a flag is no part of the grade
            return ()

    def _named_trees(self, marks: list[Marked]) -> dict[str, Node]:
        """The trees that the student's code gave for the public tables."""
        public = {table.name: table for table in self.rubric.public}
        return {
            trial.table.name: trial.tree
            for marked in marks
            for trial in marked.attempt.finished(marked.task.families)
            if trial.tree and trial.table is public.get(trial.table.name)
        }

    def _explained(
        self,
        report: Report,
        marks: list[Marked],
        marker: Marker,
        style: StyleCheck,
        wanted: Collection[str],
    ) -> Report:
        """A slip in here loses a note or an explanation, and never the grade."""
        try:
            report = report._replace(trees=tuple(self._named_trees(marks).items()))
            if report.failed:
                from grader.engine.explain.explainer import Explainer  # slow to load

                explainer = Explainer(self.homework, marker, style.listing)
                checks = [
                    explainer.explain(marked, one) for marked in marks for one in marked.decisions
                ]
                report = report._replace(checks=tuple(checks))
            return report._replace(notes=tuple(self._notes(report, marker, style, wanted)))
        except Exception:
            return report._replace(checks=tuple(map(_plainly_explained, report.checks)))

    def _notes(
        self, report: Report, marker: Marker, style: StyleCheck, wanted: Collection[str]
    ) -> Iterator[str]:
        if report.failed:
            yield from self.homework.notes(marker, style.listing)
            yield from notes.lost_results(style, {one.line for one, _ in report.explanations})
        if STYLE in wanted:
            yield from notes.stray_prints(style.listing)
        if BONUS in wanted and marker.earns_unclaimed_bonus():
            yield notes.UNCLAIMED


def _plainly_explained(check: Check) -> Check:
    if check.explanation or check.status in ("passed", "skipped"):
        return check
    return check._replace(explanation=Explanation(f"{check.message}."))


def open_runner(source: str, rubric: Rubric, launcher: Launcher) -> Runner:
    """A runner for this source, under the rubric's homework, limits and public tables."""
    return Runner(source, rubric.homework.setting, rubric.limits, rubric.public, launcher)
