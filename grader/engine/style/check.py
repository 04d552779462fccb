"""The check of `style`: the code that the tasks can reach has no side effects."""

from __future__ import annotations

import ast
from functools import cached_property

from grader.common.text import plural
from grader.engine.listing import Listing
from grader.engine.marking import Marker
from grader.engine.results import BONUS, STYLE, Check, Explanation, Group, Mistake
from grader.engine.style.effects import Effect, effects
from grader.engine.style.instrument import instrument
from grader.engine.style.size import is_too_large
from grader.sandbox.calls import Call

ID = f"{STYLE}/side-effects"
SIDE_EFFECT = Mistake(
    "side-effect",
    "Build a new value instead of changing one. Can a comprehension, sum, max, reduce or a "
    "recursive call give the result in one expression?",
)
TOO_LARGE = "your code is too long or too deeply nested to be checked for side effects"
MAX_SHOWN = 12
MAX_LISTED = 100
CALLS_FOR_EACH_TASK = 3


class StyleCheck:
    """It is graded once one of the groups in `needs` has earned something."""

    def __init__(self, marker: Marker, listing: Listing, needs: tuple[str, ...]) -> None:
        self.marker, self.listing, self.needs = marker, listing, needs

    def group(self, max_points: float) -> Group:
        """All of the points or none."""
        if self.check.status == "skipped":
            return Group(0, max_points, self.check.message)
        return Group(int(self.check.status == "passed"), max_points)

    @cached_property
    def check(self) -> Check:
        """The one check, with its explanation."""
        if not any(self.marker.group(name, 1).share for name in self.needs):
            return Check(ID, STYLE, "skipped", f"needs {' or '.join(self.needs)}")
        if self._suspects is None:
            steps = ("Split its longest expression into smaller ones.",)
            return Check(
                ID, STYLE, "failed", TOO_LARGE, Explanation(f"{TOO_LARGE.capitalize()}.", steps)
            )
        found = sorted({(one.line, one.what) for one in self._suspects if self._is_real(one)})
        if not found:
            return Check(ID, STYLE, "passed")
        explanation = Explanation(
            f"Your code has {plural(len(found), 'side effect')}.",
            tuple(f"Line {line} {what}." for line, what in found[:MAX_SHOWN]),
            self.listing.quote(*(line for line, _ in found[:MAX_SHOWN])),
            SIDE_EFFECT,
        )
        places = [f"line {line} {what}" for line, what in found[:MAX_LISTED]]
        return Check(ID, STYLE, "failed", "; ".join(places), explanation)

    def read_syntax(self) -> object:
        """Do the part of the work that needs no worker, while that is busy."""
        return self._suspects

    def is_mutable(self, place: ast.AST) -> bool | None:
        """Whether the `xs` of this `xs.append` was a list or the like, or None if no run saw it."""
        return self._sightings.get(place)

    def _is_real(self, effect: Effect) -> bool:
        seen = self.is_mutable(effect.depends_on) if effect.depends_on else None
        return effect.likely if seen is None else seen

    @cached_property
    def _suspects(self) -> list[Effect] | None:
        if self.listing.module is None or is_too_large(self.listing.nodes):
            return None
        return effects(self.listing.nodes)

    @cached_property
    def _sightings(self) -> dict[ast.AST, bool]:
        """Where the text leaves it open, run a copy in which a spy sees each receiver."""
        places = [effect.depends_on for effect in self._suspects or () if effect.depends_on]
        if not places:
            return {}
        statements = {self.listing.statement_at(getattr(place, "lineno", 0)) for place in places}
        runner = self.marker.runner
        calls: list[Call] = []
        for task in self.marker.tasks.values():
            used = set(self.listing.reached_from([task.function, *task.read_with]))
            if used & statements and (runner.claims_bonus or BONUS not in task.groups):
                attempt = self.marker.mark_task(task)[0].attempt
                trials = attempt.trials(*task.families)
                safe = [
                    t.question for t in trials if not t.question.secret and not t.shows("halted")
                ]
                calls += map(attempt.call_for, safe[:CALLS_FOR_EACH_TASK])
        seen = runner.spy_on(instrument(self.listing.source, places), calls)
        return {
            place: "mutable" in seen[number]
            for number, place in enumerate(places)
            if number in seen
        }
