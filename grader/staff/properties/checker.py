"""Trying the laws on one file, and naming the mistake behind each law that it breaks."""

from __future__ import annotations

from grader.engine.grading import Grader
from grader.engine.results import STYLE, Explanation, Mistake
from grader.staff.properties.laws import load_laws
from grader.staff.properties.search import Outcome, try_laws
from grader.staff.properties.submission import open_source

TIME_FACTOR = 5  # times the rubric's total for a file, for each 100 examples


class Checker:
    """Checks any number of files, all on the same tables. The grader names the mistakes."""

    def __init__(self, grader: Grader, examples: int) -> None:
        self.grader = grader
        # One slow file must not hold up a class.
        self.seconds = grader.rubric.limits.total_seconds * TIME_FACTOR * max(1, examples / 100)
        self.laws = load_laws(grader.rubric, examples, grader.seed)

    def check(self, source: str) -> list[Outcome]:
        """How each law fares. The file is graded only if one is broken."""
        with open_source(source, self.grader.rubric, self.grader.launcher, self.seconds) as code:
            outcomes = list(try_laws(code, self.laws))
        if all(outcome.status != "broken" for outcome in outcomes):
            return outcomes
        explanations = self._explanations(source)
        return [
            outcome._replace(mistake=self._mistake_in(outcome.function, explanations))
            if outcome.status == "broken"
            else outcome
            for outcome in outcomes
        ]

    def _explanations(self, source: str) -> list[Explanation]:
        report = self.grader.grade(source, self.grader.homework.file)
        failed = [check for check in report.failed if check.group != STYLE]
        return list(dict.fromkeys(check.explanation for check in failed if check.explanation))

    def _mistake_in(self, function: str, explanations: list[Explanation]) -> Mistake | None:
        """The function's own, or else the only one in the functions that it relies on."""
        own = [one for one in explanations if one.function == function]
        if own:
            return own[0].mistake
        tasks = [task for task in self.grader.tasks if task.function == function]
        earlier = {name for task in tasks for name in (*task.builds_on, *task.reuses)}
        relied_on = {task.function for task in self.grader.tasks if task.name in earlier}
        mistakes = {one.mistake for one in explanations if one.function in relied_on}
        return mistakes.pop() if len(mistakes) == 1 else None
