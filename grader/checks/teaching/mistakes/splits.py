"""Wrong ways to choose a split, or to stop. A guess must hold at every node of every tree."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from grader.checks.teaching.mistakes.case import Case
from grader.checks.teaching.mistakes.formulas import (
    GAIN_RATIO,
    GINI,
    REPEATS,
    ROUNDS,
    UNWEIGHTED,
    gini,
)
from grader.checks.trials import Trial
from grader.engine.results import Mistake
from grader.homeworks.id3.families import XOR
from grader.rules.measures import TIE, Counts, counts, entropy, gains, greatest
from grader.rules.structure import Site, split
from grader.rules.survey import Rows, Search, Unused, suits_any_order
from grader.rules.tables import Row, Table
from grader.rules.trees import height, nodes


def _gain(rows: Sequence[Row], column: int) -> float:
    return gains(rows, [column])[column]


def _parts(site: Site, column: int) -> list[Counts]:
    return [counts(part) for part in split(site.rows, column).values()]


def _mean(numbers: list[float]) -> float:
    return sum(numbers) / len(numbers)


GIVEN_ORDER = Mistake(
    "given-order",
    "You take the attributes by their place in the list. That is a good first stage. Next, let "
    "the gains of the rows at each node decide.",
)
BY_NAME = Mistake(
    "chooses-by-name",
    "You take the attributes in alphabetical order. Is max or sorted comparing names, not gains?",
)
RANKED_ONCE = Mistake(
    "ranked-once",
    "Your order matches the gains of rows further up the tree. Are gains computed again for the "
    "rows of each branch?",
)
LOWEST = Mistake(
    "lowest-gain", "You always take the attribute of least gain. Which end of the ranking is best?"
)
FEWEST_ERRORS = Mistake(
    "fewest-errors", "You take the split that misclassifies the fewest rows. ID3 goes by gain."
)
Score = Callable[[Site, Table, int], float]
CRITERIA: list[tuple[Mistake, Score]] = [
    (GIVEN_ORDER, lambda s, t, c: -c),
    (GIVEN_ORDER, lambda s, t, c: c),
    (BY_NAME, lambda s, t, c: sorted(t.names).index(t.names[c])),
    (BY_NAME, lambda s, t, c: -sorted(t.names).index(t.names[c])),
    (LOWEST, lambda s, t, c: -_gain(s.rows, c)),
    (RANKED_ONCE, lambda s, t, c: _gain(t.rows, c)),
    (RANKED_ONCE, lambda s, t, c: _gain(s.above, c)),
    (REPEATS, lambda s, t, c: _gain(list(dict.fromkeys(s.rows)), c)),
    (UNWEIGHTED, lambda s, t, c: -sum(map(entropy, _parts(s, c)))),
    (UNWEIGHTED, lambda s, t, c: -_mean([entropy(part) for part in _parts(s, c)])),
    (GAIN_RATIO, lambda s, t, c: _gain(s.rows, c) / (entropy(tuple(map(sum, _parts(s, c)))) or 1)),
    (GINI, lambda s, t, c: -sum(sum(part) * gini(part) for part in _parts(s, c))),
    (FEWEST_ERRORS, lambda s, t, c: sum(map(max, _parts(s, c)))),
    *((ROUNDS, lambda s, t, c, d=d: round(_gain(s.rows, c), d)) for d in range(1, 6)),
]

ZERO_GAIN = Mistake(
    "stops-at-zero-gain",
    "You stop when no attribute gains anything. But two attributes can settle together what "
    "neither does alone, so the rules split even then.",
)
# The node becomes a leaf when this number is small.
STOPS: dict[Mistake, Callable[[Site], float]] = {
    Mistake(
        "stops-at-small-gain", "You stop when the best gain is small. The rules have no threshold."
    ): lambda site: max(gains(site.rows, site.unused).values()),
    Mistake(
        "depth-limit", "Your trees stop at a fixed depth. Only the rows decide when to stop."
    ): lambda site: -len(site.path),
    Mistake(
        "stops-one-attribute-early",
        "You stop while an attribute is still left. Use the last one too.",
    ): lambda site: len(site.unused),
    Mistake(
        "stops-at-few-rows",
        "You stop when few rows are left. Even two rows are split if they differ.",
    ): lambda site: len(site.rows),
    Mistake(
        "nearly-pure", "You stop when nearly all the rows agree. A leaf needs all of them to."
    ): lambda site: entropy(counts(site.rows)),
}
ROOT_ONLY = Mistake(
    "stops-below-the-root",
    "Only your root ever splits, as if its branches had no attributes left. What are they given? "
    "A plain list's remove returns None.",
)
STARTS_AT_ZERO = Mistake(
    "best-starts-at-zero",
    "It fails just when every gain is zero. If the best so far starts at 0 and must be beaten, "
    "which attribute gets chosen then?",
)
REUSED = Mistake(
    "attribute-stays-candidate",
    "When all gains are zero, an attribute already tested on the path is chosen again, and "
    "splits nothing. Which attributes should a branch be given?",
)
SIBLINGS = Mistake(
    "siblings-share-attributes",
    "None of your trees tests an attribute in two branches. An attribute is used up only on its "
    "own path: do the branches share one shrinking list?",
)


def fitting(case: Case) -> Iterator[Mistake]:
    deciding = [(site, table) for site, table in case.sites() if site.mixed and site.unused]
    splits = [(s, t) for s, t in deciding if s.node.branches and s.node.label not in s.tested]
    if any(t.shows("not-best") for t in case.failing) and all(map(_only_the_order, case.failing)):
        for mistake, score in CRITERIA:
            if all(_would_choose(score, site, table) for site, table in splits):
                yield mistake
    stops = [site for site, _ in deciding if not site.node.branches]
    if case.only("not-split") and all(_no_gain(site.rows, site.unused) for site in stops):
        yield ZERO_GAIN
    if _never_reuses(case):
        yield SIBLINGS
    if case.only("not-split") and splits and not any(site.path for site, _ in splits):
        yield ROOT_ONLY
    if case.only("not-split") and splits:
        fits = [m for m, f in STOPS.items() if max(map(f, stops)) < min(f(s) for s, _ in splits)]
        yield from fits if len(fits) == 1 else ()
    yield from _zero_gain_faults(case)


def _would_choose(score: Score, site: Site, table: Table) -> bool:
    return table.position(site.node.label) in greatest(
        {c: score(site, table, c) for c in site.unused}
    )


def _only_the_order(trial: Trial) -> bool:
    """A poor order can also lead a builder without the bonus to where it needs a special leaf."""
    if not trial.tree:
        return not suits_any_order(trial.table)
    flaws = [problem.flaw for problem in trial.problems if problem.flaw]
    return flaws[0].kind == "not-best" and all(
        f.kind == "not-best" or not f.site.rows for f in flaws
    )


def _no_gain(rows: Sequence[Row], columns: Sequence[int]) -> bool:
    return len(counts(rows)) > 1 and all(gain < TIE for gain in gains(rows, columns).values())


def _zero_gain_faults(case: Case) -> Iterator[Mistake]:
    broken = all(not t.tree or t.shows("repeated") or t.problems[0].fault for t in case.failing)
    if not (broken and case.passing and case.each_table_has(lambda _, r, u: _no_gain(r, u))):
        return
    endless = any(
        p.kind == "repeated" or (p.fault and p.fault.kind == "recursion") for p in case.problems
    )
    if case.fails_on(XOR):
        yield from [STARTS_AT_ZERO] * (not endless)
    elif endless:
        yield REUSED


def _never_reuses(case: Case) -> bool:
    def forks(search: Search, rows: Rows, unused: Unused) -> bool:
        options = search.splits(rows, unused).values()
        return any(sum(len(counts(part)) > 1 for part, _ in kids) > 1 for kids in options)

    def taken_elsewhere(trial: Trial) -> bool:
        flaw = trial.problems[0].flaw
        if not (flaw and trial.tree):
            return case._replace(failing=[trial]).each_table_has(forks)
        best = (
            greatest(gains(flaw.site.rows, flaw.site.unused))
            if flaw.kind in ("not-best", "not-split")
            else []
        )
        return bool(best) and all(trial.table.names[column] in _tested(trial) for column in best)

    once = all(len(_tested(t)) == len(set(_tested(t))) for t in case.failing + case.passing)
    deep = any(trial.tree and height(trial.tree) > 2 for trial in case.passing)
    return once and deep and all(map(taken_elsewhere, case.failing))


def _tested(trial: Trial) -> list[str]:
    return [node.label for _, node in nodes(trial.tree) if node.branches] if trial.tree else []
