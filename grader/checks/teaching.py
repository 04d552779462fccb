"""From failed checks to lessons: find each cause, name it if we can, and shrink its example."""

from __future__ import annotations

from functools import cache

from grader.checks.evidence import HEADLINES, working
from grader.checks.listing import Listing
from grader.checks.mistakes import name_mistake
from grader.checks.mistakes.case import Case
from grader.checks.replay import replay
from grader.checks.shrink import shrink
from grader.checks.trials import FUNCTIONS, Bench, Problem, Trial
from grader.checks.verdicts import Verdict
from grader.findings import Check, Lesson, Mistake
from grader.kit.faults import IMPORT, sentence
from grader.kit.snapshot import Fault
from grader.kit.tables import Table
from grader.sandbox.wire import Call

EARLIER = {"gain": ("entropy",), "trees": ("entropy", "gain"), "bonus": ("entropy", "gain")}
TASKS = {
    "is_leaf": "1a", "leaf_class": "1b", "attribute": "1c", "child": "1d", "compute_entropy": "2",
    "compute_gain": "3", "create_tree": "4", "is_special": "a of the bonus",
    "special_type": "b of the bonus",
}  # fmt: skip
FIRST_STEP = (
    "This is task 1. Choose how to represent a node, write is_leaf, leaf_class, attribute and "
    "child for it, and build TREE_1 by hand. They are checked together."
)
AT_IMPORT = (
    "This runs when your file is loaded, so nothing could be graded. Code that only tries things "
    'out belongs under `if __name__ == "__main__":`.'
)


class Teacher:
    """Call it only when all scoring is done: its experiments may stop workers."""

    def __init__(self, bench: Bench, listing: Listing, verdicts: list[Verdict]) -> None:
        self.bench, self.listing = bench, listing
        self.shown = {verdict.stage for verdict in verdicts}
        self.causes: dict[tuple[Call, str], str] = {}
        self.own, self.mistake = cache(self._own), cache(self._mistake)
        self.lesson = cache(self._lesson)

    def explain(self, verdict: Verdict) -> Check:
        if verdict.failure is None:
            return verdict.check
        trial, problem = verdict.failure
        if problem.fault and (plain := self._without_example(problem.fault)):
            return verdict.check._replace(lesson=plain)
        cause = self.cause(verdict.stage, trial, problem)
        if (
            cause == "bonus"
            and self.mistake("bonus")
            and self.mistake("bonus") == self.mistake("trees")
        ):
            cause = "trees"
        if cause in (verdict.stage, "accessors", "trees"):
            lesson = self._own_lesson(cause, problem.kind)
            return verdict.check._replace(lesson=lesson._replace(because=self._echoes(cause)))
        root = self._own_lesson(cause, "")
        name = FUNCTIONS[cause]
        lesson = self.lesson(verdict.stage, problem.kind, cause)._replace(
            mistake=root.mistake, because=name
        )
        message = f"{verdict.check.message}, because {name} is wrong"
        # With --only, the cause has no check of its own to be shown under.
        return verdict.check._replace(
            message=message, lesson=lesson if cause in self.shown else root
        )

    def _echoes(self, stage: str) -> str | None:
        """An earlier function with the very same mistake, as through a helper that both call."""
        mistake = self.mistake(stage)
        earlier = (
            e for e in EARLIER.get(stage, ()) if e in self.shown and self.mistake(e) == mistake
        )
        return next((FUNCTIONS[e] for e in earlier), None) if mistake else None

    def _without_example(self, fault: Fault) -> Lesson | None:
        """Some faults are the same on every table."""
        if fault.kind in ("todo", "missing") and fault.function != IMPORT:
            name = fault.within[-1] if fault.within else fault.function
            definition = self.listing.definition(name)
            line = fault.line or (definition.lineno if definition else 0)
            step = (
                f"This is task {TASKS[name]}: the starter has its contract and an example."
                if name in TASKS
                else "Write it next."
            )
            step = FIRST_STEP if name == "TREE_1" else step
            return Lesson(f"{sentence(fault._replace(line=line))}.", (step,))
        if fault.function != IMPORT:
            return None
        trial = Trial(self.bench.trials("accessors")[0].call, fault, (Problem(fault),))
        steps = (*working(trial, Problem(fault)), *[AT_IMPORT] * (fault.kind != "syntax"))
        return Lesson(f"{sentence(fault)}.", steps, self.listing.quote(fault.line))

    def cause(self, stage: str, trial: Trial, problem: Problem) -> str:
        """The earliest stage whose mistake accounts for this problem."""
        if (key := (trial.call, problem.kind)) not in self.causes:
            self.causes[key] = self._cause(stage, trial, problem)
        return self.causes[key]

    def _cause(self, stage: str, trial: Trial, problem: Problem) -> str:
        fault = problem.fault
        if fault and fault.kind == "unrun":
            stop = min((t for t in self.bench.failures(stage) if t.shows("halted")), key=_size)
            if not _unrun(stop):
                return self.cause(stage, stop, stop.problems[0])
        broken = [earlier for earlier in EARLIER.get(stage, ()) if self.bench.failures(earlier)]
        inside = [e for e in broken if fault and FUNCTIONS[e] in fault.within]
        if inside or (broken and problem.kind != "halted" and self._cured(trial, problem, broken)):
            return next(earlier for earlier in (*(inside or broken), *broken) if self.own(earlier))
        same = ["accessors"] * bool(fault and stage in ("trees", "bonus")) + ["trees"] * (
            stage == "bonus"
        )
        for earlier in same:
            for other in self.bench.failures(earlier):
                if (twin := other.shows(problem.kind)) and _place(twin) == _place(problem):
                    return self.cause(earlier, other, twin)
        return stage

    def _cured(self, trial: Trial, problem: Problem, broken: list[str]) -> bool:
        mended = self.bench.run(trial.call._replace(mend=tuple(FUNCTIONS[e] for e in broken)))
        return not mended.shows(problem.kind) and not mended.shows("halted")

    def _own(self, stage: str) -> list[Trial]:
        """The stage's failures that no earlier stage accounts for."""
        failures = self.bench.failures(stage)
        return [t for t in failures if any(self.cause(stage, t, p) == stage for p in _kinds(t))]

    def _mistake(self, stage: str) -> Mistake | None:
        passing = [trial for trial in self.bench.trials(stage) if not trial.problems]
        return name_mistake(Case(stage, self.own(stage), passing, self.bench, self.listing))

    def _own_lesson(self, stage: str, kind: str) -> Lesson:
        mistake = self.mistake(stage)
        if mistake or not kind:  # one cause, however many ways it shows
            simplest = min(self.own(stage), key=lambda trial: (not trial.tree, _size(trial)))
            kind = next(
                p.kind for p in simplest.problems if self.cause(stage, simplest, p) == stage
            )
        return self.lesson(stage, kind, stage)._replace(mistake=mistake)

    def _lesson(self, stage: str, kind: str, cause: str) -> Lesson:
        showing = sorted((t for t in self.bench.failures(stage) if t.shows(kind)), key=_size)
        caused = (
            t
            for t in showing
            for p in t.problems
            if p.kind == kind and self.cause(stage, t, p) == cause
        )
        trial = next(caused, showing[0])
        if kind != "halted" and stage != "accessors":
            trial = self._shrunk(trial, kind, stage)
        problem = trial.shows(kind) or trial.problems[0]
        site, fault, table = problem.flaw and problem.flaw.site, problem.fault, trial.table
        definition = self.listing.definition(fault.function if fault else trial.call.function)
        line = (fault and fault.line) or (definition.lineno if definition else 0)
        if fault:
            headline = sentence(fault) if fault.line else f"{sentence(fault)} (see line {line})"
        else:
            headline = f"{trial.call.function} (line {line}) {HEADLINES[kind]}"
        reaching = set(site.rows if site else ())
        return Lesson(
            headline=f"{headline}.",
            working=working(trial, problem),
            quotes=self.listing.quote(line) if fault else (),
            table=table,
            attr=table.names[trial.call.attr] if stage == "gain" else None,
            tree=trial.tree,
            mark=site.path if site else None,
            reaching=tuple(place for place, row in enumerate(table.rows) if row in reaching),
            replay=replay(trial.call),
        )

    def _shrunk(self, trial: Trial, kind: str, stage: str) -> Trial:
        keep = trial.table.names[trial.call.attr] if stage == "gain" else ""
        found: dict[Table, Trial] = {}

        def fails(table: Table, fresh: bool) -> bool:
            attr = table.position(keep) if keep else 0
            again = self.bench.run(trial.call._replace(table=table, attr=attr, fresh=fresh))
            return bool(again.shows(kind)) and bool(found.setdefault(table, again))

        # The example must fail by itself, not through what earlier calls left behind.
        for fresh in (False, True):
            table = shrink(trial.table, lambda t, f=fresh: fails(t, f), stage == "trees", keep)  # type: ignore[misc]
            if fails(table, fresh=True):
                return found[table]
            found.clear()
        return trial


def _place(problem: Problem) -> tuple[str, ...]:
    return problem.fault.within if problem.fault else ()


def _kinds(trial: Trial) -> list[Problem]:
    return list({problem.kind: problem for problem in reversed(trial.problems)}.values())


def _unrun(trial: Trial) -> bool:
    return isinstance(trial.answer, Fault) and trial.answer.kind == "unrun"


def _size(trial: Trial) -> tuple[bool, bool, int]:
    return _unrun(trial), trial.call.secret, len(trial.table.rows) * len(trial.table.columns)
