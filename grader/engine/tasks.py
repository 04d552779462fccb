"""A task is one part of a homework: a function to write, and the groups of points that it earns."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from grader.engine.attempt import Attempt
from grader.engine.checks import Decision, decide
from grader.engine.listing import Listing
from grader.engine.questions import Family, Problem, Q, Trial
from grader.engine.results import Mistake

if TYPE_CHECKING:
    from grader.engine.lines.search import Cure


class Evidence(NamedTuple, Generic[Q]):
    """What is known about one task of one submission, for naming its mistake."""

    task: "Task"
    failing: list[Trial[Q]]
    passing: list[Trial[Q]]
    attempt: Attempt
    listing: Listing
    alone: bool  # no task that this one reuses has failed
    cure: "Cure | None"  # an edit after which no table fails

    @property
    def problems(self) -> list[Problem]:
        """Those of all the failing trials."""
        return [problem for trial in self.failing for problem in trial.problems]


def check_each_family(task: "Task", attempt: Attempt) -> list[Decision]:
    """The usual way to mark a task with one group: every answer must be right."""
    [group] = task.groups
    attempt.trials(*task.families)  # all at once is quicker
    return [decide(group, family, attempt.trials(family)) for family in task.families]


class Task(NamedTuple):
    """One task, with its questions for one rubric and seed."""

    name: str
    function: str
    groups: tuple[str, ...]
    families: tuple[Family[Any], ...]  # in the order in which to run them
    mistakes: Callable[[Evidence[Any]], Iterable[Mistake]]  # those that fit, the surest first
    mark: Callable[["Task", Attempt], Iterable[Decision]] = check_each_family
    builds_on: tuple[str, ...] = ()  # earlier tasks, whose functions the grader can stand in for
    reuses: tuple[str, ...] = ()  # earlier tasks, whose failures may simply show here again
    read_with: tuple[str, ...] = ()  # the student's other functions that reading its result calls
