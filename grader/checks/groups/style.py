"""`style`: no side effects."""

from __future__ import annotations

from grader.checks.listing import Listing
from grader.checks.purity.effects import Effect, effects
from grader.checks.purity.instrument import instrument
from grader.checks.trials import Bench
from grader.checks.verdicts import Verdict
from grader.common.text import plural
from grader.engine.results import Check, Explanation, Mistake

ID = "style/side-effects"
SIDE_EFFECT = Mistake(
    "side-effect",
    "Build a new value instead of changing one. Can a comprehension, sum, max, reduce or a "
    "recursive call give the result in one expression?",
)
SHOWN = 12


def check(bench: Bench, listing: Listing) -> list[Verdict]:
    found = _confirmed(effects(listing.nodes), bench, listing.source)
    if not found:
        return [Verdict(Check(ID, "style", "passed"))]
    places = [f"line {effect.line} {effect.what}" for effect in found]
    explanation = Explanation(
        f"Your code has {plural(len(found), 'side effect')}.",
        tuple(f"Line {effect.line} {effect.what}." for effect in found[:SHOWN]),
        listing.quote(*(effect.line for effect in found[:SHOWN])),
        SIDE_EFFECT,
    )
    return [Verdict(Check(ID, "style", "failed", "; ".join(places[:100]), explanation))]


def _confirmed(suspects: list[Effect], bench: Bench, source: str) -> list[Effect]:
    """Where the text leaves a doubt, as in `xs.append(x)`, run the code and see what `xs` is."""
    doubtful = [effect for effect in suspects if effect.doubt]
    seen: dict[int, bool] = {}
    if doubtful:
        stages = ("accessors", "entropy", "gain", "trees", *["bonus"] * bench.runner.claims_bonus)
        calls = [
            trial.call
            for stage in stages
            for trial in [t for t in bench.trials(stage) if not t.call.secret][:3]
            if not any(problem.kind == "halted" for problem in trial.problems)
        ]
        seen = bench.runner.probe(instrument(source, [e.doubt for e in doubtful if e.doubt]), calls)
    guilty = [effect for place, effect in enumerate(doubtful) if seen.get(place, effect.likely)]
    certain = [effect for effect in suspects if not effect.doubt]
    return sorted({effect._replace(doubt=None, likely=True) for effect in certain + guilty})
