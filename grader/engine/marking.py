"""From a homework's tasks to points. Nothing here depends on an explanation."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from grader.common.faults import Fault, sentence
from grader.engine.attempt import Attempt
from grader.engine.checks import Ceiling, Decision
from grader.engine.results import BONUS, Check, Group
from grader.engine.tasks import Task
from grader.sandbox.runner import Runner

NEVER_FREE = Ceiling(0.5, "the first group of a task in which a check fails keeps at most half")
EACH_TASK_HALVES = "each task that fails in a group halves the most that the group can keep"
TOP_LEVEL_CHECK = "top-level"


class Marked(NamedTuple):
    """The decisions on one group of one task, and the attempt that they come from."""

    task: Task
    group: str
    attempt: Attempt
    decisions: list[Decision]

    @property
    def failed(self) -> bool:
        """Whether a check that counts has failed."""
        return any(d.check.counts and d.check.status in ("failed", "todo") for d in self.decisions)


class Marker:
    """Marks one submission's tasks, each once and only when it is needed."""

    def __init__(self, tasks: Sequence[Task], runner: Runner) -> None:
        self.tasks, self.runner = {task.name: task for task in tasks}, runner
        self._attempts: dict[tuple[str, ...], Attempt] = {}
        self._marked: dict[str, list[Marked]] = {}

    def mark(self, groups: Collection[str]) -> list[Marked]:
        """The marks of these groups, in the order of the tasks."""
        tasks = [task for task in self.tasks.values() if set(task.groups) & set(groups)]
        return [one for task in tasks for one in self.mark_task(task) if one.group in groups]

    def mark_task(self, task: Task) -> list[Marked]:
        """Each group of the task, by the attempt in which it does better."""
        if task.name not in self._marked:
            self._marked[task.name] = self._best_marks(task)
        return self._marked[task.name]

    @property
    def marked_tasks(self) -> list[Task]:
        """Those that have been marked so far."""
        return [task for task in self.tasks.values() if task.name in self._marked]

    def attempt_for(self, task: Task) -> Attempt:
        """The grader stands in for each function that the task builds on and that is wrong."""
        earlier = [self.tasks[name] for name in task.builds_on]
        wrong = [one for one in earlier if any(marked.failed for marked in self.mark_task(one))]
        return self._attempt(tuple(one.function for one in wrong))

    def group(self, name: str, max_points: float) -> Group:
        """The share of the group's checks that pass, under the rules that limit it."""
        marks = self.mark([name])
        decisions = [decision for one in marks for decision in one.decisions]
        if all(decision.check.status == "skipped" for decision in decisions):
            return Group(0, max_points, decisions[0].check.message)
        ceilings = _never_free(sum(map(self._is_first_to_fail, marks)))
        share, limit = _limited_share(decisions, ceilings)
        used = [function for one in marks for function in one.attempt.stood_in(one.task.families)]
        return Group(share, max_points, limit=limit, stand_ins=tuple(dict.fromkeys(used)))

    def earns_unclaimed_bonus(self) -> bool:
        """Whether the bonus is not claimed, though all its checks would pass."""
        if self.runner.claims_bonus or self.runner.stops:
            return False
        for task in self.tasks.values():
            if BONUS in task.groups:
                attempt = self.attempt_for(task)
                # The first family alone usually shows that the bonus was not attempted.
                if attempt.failures(task.families[0]) or attempt.failures(*task.families):
                    return False
        return True

    def _attempt(self, stand_ins: tuple[str, ...]) -> Attempt:
        return self._attempts.setdefault(stand_ins, Attempt(self.runner, stand_ins))

    def _best_marks(self, task: Task) -> list[Marked]:
        if BONUS in task.groups and not self.runner.claims_bonus:
            checks = [
                Check(f"{BONUS}/{one.name}", BONUS, "skipped", "not claimed")
                for one in task.families
            ]
            return [Marked(task, BONUS, self._attempt(()), list(map(Decision, checks)))]
        attempt = self.attempt_for(task)
        marks = self._marks(task, attempt)
        if not attempt.stand_ins or not any(one.failed for one in marks):
            return marks
        # On a tie the stand-ins' attempt is kept, since its failures are the task's own.
        pairs = zip(marks, self._marks(task, self._attempt(())), strict=True)
        return [max(pair, key=lambda one: _limited_share(one.decisions, [])[0]) for pair in pairs]

    def _marks(self, task: Task, attempt: Attempt) -> list[Marked]:
        decisions = list(task.mark(task, attempt))
        if task is next(iter(self.tasks.values())):
            decisions = [*_top_level(task.groups[0], self.runner.load_faults), *decisions]
        return [
            Marked(task, group, attempt, [one for one in decisions if one.check.group == group])
            for group in task.groups
        ]

    def _is_first_to_fail(self, marked: Marked) -> bool:
        failed = [one.group for one in self.mark_task(marked.task) if one.failed]
        return failed[:1] == [marked.group]


def _never_free(tasks: int) -> list[Ceiling]:
    """The ceiling of a group in which so many tasks first fail. A second one is not free either."""
    if tasks > 1:
        return [Ceiling(NEVER_FREE.share**tasks, EACH_TASK_HALVES)]
    return [NEVER_FREE] if tasks else []


def _top_level(group: str, faults: Sequence[Fault]) -> list[Decision]:
    """Top-level statements that fail cost one check, in the homework's first group."""
    if not faults:
        return []
    check = Check(f"{group}/{TOP_LEVEL_CHECK}", group, "failed", sentence(faults[0]))
    return [Decision(check, load_fault=faults[0])]


def _limited_share(decisions: Sequence[Decision], ceilings: list[Ceiling]) -> Ceiling:
    """The share of checks that pass, or a lower ceiling with its reason."""
    counted = [decision.check for decision in decisions if decision.check.counts]
    passed = Ceiling(sum(check.status == "passed" for check in counted) / len(counted), "")
    own = [decision.ceiling for decision in decisions if decision.ceiling]
    return min([passed, *own, *ceilings], key=lambda ceiling: ceiling.share)
