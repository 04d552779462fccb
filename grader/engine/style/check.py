"""The check of `style`: no side effects."""

from __future__ import annotations

from collections.abc import Sequence

from grader.common.text import plural
from grader.engine.attempt import Attempt
from grader.engine.listing import Listing
from grader.engine.marking import mark_task
from grader.engine.results import BONUS, STYLE, Check, Explanation, Mistake
from grader.engine.style.effects import Effect, effects
from grader.engine.style.instrument import instrument
from grader.engine.tasks import Task

ID = f"{STYLE}/side-effects"
SIDE_EFFECT = Mistake(
    "side-effect",
    "Build a new value instead of changing one. Can a comprehension, sum, max, reduce or a "
    "recursive call give the result in one expression?",
)
MAX_SHOWN = 12
MAX_LISTED = 100
CALLS_FOR_EACH_TASK = 3


def check_style(tasks: Sequence[Task], attempt: Attempt, listing: Listing, needs: str) -> Check:
    """It is graded once the group `needs` has earned something."""
    checks = [d.check for t in tasks if needs in t.groups for d in mark_task(t, attempt).decisions]
    if not any(c.group == needs and c.counts and c.status == "passed" for c in checks):
        return Check(ID, STYLE, "skipped", f"needs {needs}")
    found = _confirmed(effects(listing.nodes), tasks, attempt, listing.source)
    if not found:
        return Check(ID, STYLE, "passed")
    places = [f"line {effect.line} {effect.what}" for effect in found]
    explanation = Explanation(
        f"Your code has {plural(len(found), 'side effect')}.",
        tuple(f"Line {effect.line} {effect.what}." for effect in found[:MAX_SHOWN]),
        listing.quote(*(effect.line for effect in found[:MAX_SHOWN])),
        SIDE_EFFECT,
    )
    return Check(ID, STYLE, "failed", "; ".join(places[:MAX_LISTED]), explanation)


def _confirmed(
    suspects: list[Effect], tasks: Sequence[Task], attempt: Attempt, source: str
) -> list[Effect]:
    """Where the text leaves it open, as in `xs.append(x)`, run the code and see what `xs` is."""
    uncertain = [effect for effect in suspects if effect.doubt]
    seen: dict[int, bool] = {}
    if uncertain:
        calls = [
            trial.question.call()
            for task in tasks
            if attempt.runner.claims_bonus or BONUS not in task.groups
            for trial in attempt.trials(*task.families)[:CALLS_FOR_EACH_TASK]
            if not trial.shows("halted") and not trial.question.secret
        ]
        seen = attempt.runner.spy_on(
            instrument(source, [e.doubt for e in uncertain if e.doubt]), calls
        )
    guilty = [effect for place, effect in enumerate(uncertain) if seen.get(place, effect.likely)]
    certain = [effect for effect in suspects if not effect.doubt]
    return sorted({effect._replace(doubt=None, likely=True) for effect in certain + guilty})
