"""Wrong ways to choose a split, or to stop. A guess must hold at every node of every tree."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from grader.engine.results import Mistake
from grader.homeworks.id3.mistakes.evidence import (
    ID3Evidence,
    ID3Trial,
    each_table_has,
    every_site,
    fails_on,
    only,
    variant_of,
)
from grader.homeworks.id3.mistakes.formulas import OTHER_VARIANT, REPEATS, ROUNDS, UNWEIGHTED
from grader.homeworks.id3.tables.trees import XOR
from grader.homeworks.id3.variants import Variant
from grader.rules.measures import TIE, Counts, Criterion, counts, greatest
from grader.rules.skeletons import every_combination
from grader.rules.structure import Site, split
from grader.rules.survey import Rows, Search, Unused, suits_any_order
from grader.rules.tables import Row, Table
from grader.rules.trees import height, nodes


class Candidate(NamedTuple):
    """An attribute that could be tested at a node."""

    site: Site
    table: Table
    column: int
    criterion: Criterion

    def score_on(self, rows: Sequence[Row]) -> float:
        """Its score, if these were the node's rows."""
        return self.criterion.scores(rows, [self.column])[self.column]

    @property
    def score(self) -> float:
        """Its true score."""
        return self.score_on(self.site.rows)

    @property
    def parts(self) -> list[Counts]:
        """The class counts under each of its values."""
        return [counts(part) for part in split(self.site.rows, self.column).values()]

    @property
    def own_impurity(self) -> float:
        """That of its values, as if they were the class."""
        return self.criterion.impurity(tuple(map(sum, self.parts)))

    @property
    def place_in_alphabet(self) -> int:
        """Where its name comes when the names are sorted."""
        return sorted(self.table.names).index(self.table.names[self.column])


def _rounded_score(digits: int, candidate: Candidate) -> float:
    return round(candidate.score, digits)


def _score_in(variant: Variant, candidate: Candidate) -> float:
    return candidate._replace(criterion=variant.criterion).score


GIVEN_ORDER = Mistake(
    "given-order",
    "You take the attributes by their place in the list, whatever their {score}s. At each node, "
    "the one of greatest {score} on that node's rows should win.",
)
BY_NAME = Mistake(
    "chooses-by-name",
    "You take the attributes in alphabetical order. Print what you compare: are those their "
    "{score}s?",
)
RANKED_ONCE = Mistake(
    "ranked-once",
    "Your order matches the {score}s of rows further up the tree. Does each branch choose by "
    "the {score}s of its own rows?",
)
LOWEST = Mistake(
    "lowest-gain",
    "You always take the attribute of least {score}. Is it the wrong end of the ranking, or is a "
    "sign wrong?",
)
FEWEST_ERRORS = Mistake(
    "fewest-errors", "You take the split that misclassifies the fewest rows. Go by {score}."
)
PER_VALUE = Mistake(
    "divides-by-values",
    "You divide each {score} by the number of values. Compare them as they are.",
)
OWN_ENTROPY = Mistake(
    "attributes-own-entropy",
    "Your choice follows how an attribute's own values are spread, whatever the classes are. What "
    "does its {score} measure?",
)
# The mistake, and the score whose greatest it would take.
Score = Callable[[Candidate], float]
CRITERIA: list[tuple[Mistake, Score]] = [
    (GIVEN_ORDER, lambda one: -one.column),
    (GIVEN_ORDER, lambda one: one.column),
    (BY_NAME, lambda one: one.place_in_alphabet),
    (BY_NAME, lambda one: -one.place_in_alphabet),
    (LOWEST, lambda one: -one.score),
    (RANKED_ONCE, lambda one: one.score_on(one.table.rows)),
    (RANKED_ONCE, lambda one: one.score_on(one.site.above)),
    (REPEATS, lambda one: one.score_on(list(dict.fromkeys(one.site.rows)))),
    (UNWEIGHTED, lambda one: -sum(map(one.criterion.impurity, one.parts))),
    (UNWEIGHTED, lambda one: -sum(map(one.criterion.impurity, one.parts)) / len(one.parts)),
    # The course's own variant never fits, since the builder has departed from it.
    *((mistake, partial(_score_in, variant)) for variant, mistake in OTHER_VARIANT.items()),
    (PER_VALUE, lambda one: one.score / len(one.table.attributes[one.column].values)),
    (OWN_ENTROPY, lambda one: one.own_impurity),
    (OWN_ENTROPY, lambda one: -one.own_impurity),
    (FEWEST_ERRORS, lambda one: sum(map(max, one.parts))),
    *((ROUNDS, partial(_rounded_score, digits)) for digits in range(1, 6)),
]

AND = every_combination(values=[2, 2], classes=2, labels="A A A B")  # as XOR, but with some gain
ZERO_GAIN = Mistake(
    "stops-at-zero-gain",
    "You stop when no attribute gains anything. But two attributes can settle together what "
    "neither does alone, so the rules split even then.",
)
SMALL_GAIN = Mistake(
    "stops-at-small-gain", "You stop when the best {score} is small. The rules have no threshold."
)
DEPTH_LIMIT = Mistake(
    "depth-limit", "Your trees stop at a fixed depth. Only the rows decide when to stop."
)
ONE_EARLY = Mistake(
    "stops-one-attribute-early", "You stop while an attribute is still left. Use the last one too."
)
FEW_ROWS = Mistake(
    "stops-at-few-rows", "You stop when few rows are left. Even two rows are split if they differ."
)
NEARLY_PURE = Mistake(
    "nearly-pure", "You stop when most of the rows agree. A leaf needs all of them to."
)
# The mistake, and the number that is small where it makes a leaf.
STOPS: list[tuple[Mistake, Callable[[Site, Criterion], float]]] = [
    (SMALL_GAIN, lambda site, criterion: max(criterion.scores(site.rows, site.unused).values())),
    (DEPTH_LIMIT, lambda site, criterion: -len(site.path)),
    (ONE_EARLY, lambda site, criterion: len(site.unused)),
    (FEW_ROWS, lambda site, criterion: len(site.rows)),
    (NEARLY_PURE, lambda site, criterion: criterion.impurity(counts(site.rows))),
    (NEARLY_PURE, lambda site, criterion: -max(counts(site.rows)) / len(site.rows)),
]
ROOT_ONLY = Mistake(
    "stops-below-the-root",
    "Only your root ever splits. Print the rows and the attributes that a branch gets, and see "
    "what then makes it a leaf.",
)
STARTS_AT_ZERO = Mistake(
    "best-starts-at-zero",
    "It fails just when every gain is zero. If the best so far starts at 0 and must be beaten, "
    "which attribute gets chosen then?",
)
FAILS_AT_ZERO = Mistake(
    "fails-at-zero-gain",
    "It fails just when every gain at some node is zero. Follow such rows through your builder: "
    "they must still be split, on any attribute that is left.",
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


def fitting(evidence: ID3Evidence) -> Iterator[Mistake]:
    """The mistakes about splitting that account for every node."""
    criterion = variant_of(evidence).criterion
    deciding = [(site, table) for site, table in every_site(evidence) if site.mixed and site.unused]
    splits = [(site, table) for site, table in deciding if _is_new_split(site)]
    stops = [site for site, _ in deciding if not site.node.branches]
    chose_wrongly = any(trial.shows("not-best") for trial in evidence.failing)
    if chose_wrongly and all(map(_only_the_order, evidence.failing)):
        for mistake, score in CRITERIA:
            if all(_would_choose(score, site, table, criterion) for site, table in splits):
                yield mistake
    stops_early = only(evidence, "not-split")
    if (
        stops_early
        and all(_no_gain(site.rows, site.unused, criterion) for site in stops)
        and fails_on(evidence, XOR)
        and not fails_on(evidence, AND)
    ):
        yield ZERO_GAIN
    if _never_reuses(evidence):
        yield SIBLINGS
    if stops_early and splits:
        yield from _reasons_to_stop(stops, [site for site, _ in splits], criterion)
    yield from _faults_at_zero_gain(evidence)


def _is_new_split(site: Site) -> bool:
    return bool(site.node.branches) and site.node.label not in site.tested


def _would_choose(score: Score, site: Site, table: Table, criterion: Criterion) -> bool:
    scores = {column: score(Candidate(site, table, column, criterion)) for column in site.unused}
    return table.position(site.node.label) in greatest(scores)


def _only_the_order(trial: ID3Trial) -> bool:
    """A poor order can also lead a builder without the bonus to where it needs a special leaf."""
    if not trial.tree:
        return not suits_any_order(trial.table)
    first, *others = [problem.flaw for problem in trial.problems if problem.flaw]
    follow = all(flaw.kind == "not-best" or not flaw.site.rows for flaw in others)
    return first.kind == "not-best" and follow


def _reasons_to_stop(
    stops: list[Site], splits: list[Site], criterion: Criterion
) -> Iterator[Mistake]:
    """A reason is named when it, and no other, tells the early leaves from the splits."""
    if not any(site.path for site in splits):
        yield ROOT_ONLY
    fitting = {
        mistake
        for mistake, measure in STOPS
        if max(measure(site, criterion) for site in stops)
        < min(measure(site, criterion) for site in splits)
    }
    if any(2 * max(counts(site.rows)) <= len(site.rows) for site in stops):
        fitting.discard(NEARLY_PURE)
    if len(fitting) == 1:
        yield from fitting


def _no_gain(rows: Sequence[Row], columns: Sequence[int], criterion: Criterion) -> bool:
    return len(counts(rows)) > 1 and all(
        score < TIE for score in criterion.scores(rows, columns).values()
    )


def _faults_at_zero_gain(evidence: ID3Evidence) -> Iterator[Mistake]:
    """The builder breaks down, and just on tables where some node has no gain to choose by."""
    breaks_down = all(
        trial.shows("repeated") or trial.problems[0].fault for trial in evidence.failing
    )
    if not breaks_down or not evidence.passing:
        return
    if not each_table_has(
        evidence.failing, lambda search, rows, unused: _no_gain(rows, unused, search.criterion)
    ):
        return
    endless = any(problem.kind in ("repeated", "recursion") for problem in evidence.problems)
    fails_on_xor = fails_on(evidence, XOR)
    if fails_on_xor and not endless and not fails_on(evidence, AND):
        yield STARTS_AT_ZERO if _is_cured_at_a_running_best(evidence) else FAILS_AT_ZERO
    if endless and not fails_on_xor:
        yield REUSED


def _is_cured_at_a_running_best(evidence: ID3Evidence) -> bool:
    """At the 0 that it starts from, or where a gain is compared with it."""
    site = evidence.cure.candidate.site if evidence.cure else None
    match site and site.node:
        case ast.Constant(0):
            return site is not None and not isinstance(site.parent, ast.Compare)
        case ast.Compare(left, [ast.Gt() | ast.Lt()], [right]):
            return not isinstance(left, ast.Constant) and not isinstance(right, ast.Constant)
    return False


def _never_reuses(evidence: ID3Evidence) -> bool:
    """Whether no tree tests an attribute in two branches, and that is why some are wrong."""
    tested = [_tested(trial) for trial in evidence.failing + evidence.passing]
    if any(len(names) > len(set(names)) for names in tested):
        return False
    deep = any(trial.tree and height(trial.tree) > 2 for trial in evidence.passing)
    return deep and all(map(_best_was_taken_elsewhere, evidence.failing))


def _best_was_taken_elsewhere(trial: ID3Trial) -> bool:
    flaw = trial.problems[0].flaw
    if not flaw:
        return each_table_has([trial], _has_two_mixed_branches)
    if flaw.kind not in ("not-best", "not-split"):
        return False
    return all(name in _tested(trial) for name in trial.question.best_at(flaw.site))


def _has_two_mixed_branches(search: Search, rows: Rows, unused: Unused) -> bool:
    for branches in search.splits(rows, unused).values():
        if sum(len(counts(part)) > 1 for part, _ in branches) > 1:
            return True
    return False


def _tested(trial: ID3Trial) -> list[str]:
    return [node.label for _, node in nodes(trial.tree) if node.branches] if trial.tree else []
