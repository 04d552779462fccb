"""Which stage of the work is to blame for a failure."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from grader.checks.trials import FUNCTIONS, Bench, Problem, Trial
from grader.common.faults import Fault
from grader.sandbox.wire import Call

# The stages whose functions a stage may call, and those whose failures it may merely repeat.
CALLS = {"gain": ("entropy",), "trees": ("entropy", "gain"), "bonus": ("entropy", "gain")}
REPEATS = {"trees": ("accessors",), "bonus": ("accessors", "trees")}


class Causes:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.own = cache(self._own)
        self._known: dict[tuple[Call, str], str] = {}

    def of(self, stage: str, trial: Trial, problem: Problem) -> str:
        """The earliest stage whose mistake accounts for this problem."""
        if (key := (trial.call, problem.kind)) not in self._known:
            self._known[key] = next(self._candidates(stage, trial, problem), stage)
        return self._known[key]

    def _own(self, stage: str) -> list[Trial]:
        """The stage's failures that no earlier stage accounts for."""
        failures = self.bench.failures(stage)
        return [t for t in failures if any(self.of(stage, t, p) == stage for p in t.problems)]

    def _candidates(self, stage: str, trial: Trial, problem: Problem) -> Iterator[str]:
        if _unrun(trial):
            stop = min((t for t in self.bench.failures(stage) if t.shows("halted")), key=size)
            if not _unrun(stop):
                yield self.of(stage, stop, stop.problems[0])
        broken = [earlier for earlier in CALLS.get(stage, ()) if self.bench.failures(earlier)]
        for suspect in self._suspects(trial, problem, broken):
            yield from (earlier for earlier in (suspect, *broken) if self.own(earlier))
        for earlier in REPEATS.get(stage, ()):
            if problem.fault or earlier != "accessors":
                for other in self.bench.failures(earlier):
                    if (twin := other.shows(problem.kind)) and _place(twin) == _place(problem):
                        yield self.of(earlier, other, twin)

    def _suspects(self, trial: Trial, problem: Problem, broken: list[str]) -> Iterator[str]:
        """A broken function that the fault arose in, or whose mending cures the problem."""
        yield from (earlier for earlier in broken if FUNCTIONS[earlier] in _place(problem))
        if problem.kind != "halted":
            # Mending one function is better evidence than mending both.
            for mend in [[earlier] for earlier in broken] + [broken] * (len(broken) > 1):
                mended = self.bench.run(trial.call._replace(mend=tuple(FUNCTIONS[m] for m in mend)))
                if not mended.shows(problem.kind) and not mended.shows("halted"):
                    yield mend[-1]


def _place(problem: Problem) -> tuple[str, ...]:
    return problem.fault.within if problem.fault else ()


def _unrun(trial: Trial) -> bool:
    return isinstance(trial.answer, Fault) and trial.answer.kind == "unrun"


def size(trial: Trial) -> tuple[bool, bool, int]:
    """Orders trials by how good an example they make."""
    return _unrun(trial), trial.call.secret, len(trial.table.rows) * len(trial.table.columns)
