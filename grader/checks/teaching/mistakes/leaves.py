"""Wrong leaves and missing branches. A guess must hold at every such leaf of every tree."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from grader.checks.teaching.mistakes.case import Case
from grader.engine.results import Mistake
from grader.rules.legal import special_type
from grader.rules.measures import commonest, counts, tally
from grader.rules.structure import Flaw, Site
from grader.rules.tables import Row, Table, Value

TYPES = ("default", "majority")
# Each holds for every flaw found.
FLAWS: dict[Mistake, Callable[[Flaw], object]] = {
    Mistake(
        "seen-values-only",
        "Your nodes have branches only for the values that occur in their rows. Where are all of "
        "an attribute's values listed?",
    ): lambda f: not f.site.rows and f.site.node.fault and f.site.node.fault.function == "child",
    Mistake(
        "splits-pure-rows", "You go on splitting rows that all have one class. What comes first?"
    ): lambda f: f.kind == "needless-split" and f.site.rows,
    Mistake(
        "majority-before-pure",
        "Rows of one class get an ordinary leaf even when no attribute is left. Which of the two "
        "cases do you test first?",
    ): lambda f: (
        f.kind == "leaf-type"
        and f.site.rows
        and not f.site.unused
        and f.site.node.special == "majority"
    ),
    Mistake(
        "special-type-spelling", 'special_type must give exactly "default" or "majority".'
    ): lambda f: (
        f.kind == "leaf-type" and special_type(f.site) and f.site.node.special not in (*TYPES, None)
    ),
}


def _source(site: Site) -> Sequence[Row]:
    return site.rows or site.above


def _rarest(rows: Sequence[Row], table: Table) -> list[Value]:
    least = min(counts(rows))
    return [name for name in table.class_attr.values if tally(rows).get(name, 0) <= least]


# For a type of leaf, or for both: the classes that the mistake could give it.
Guess = Callable[[Site, Table], Sequence[Value]]
FIXED = Mistake(
    "fixed-class",
    "These leaves get the same class whatever the rows are. Which rows should decide it?",
)
FIRST_ROW = Mistake(
    "one-row-decides", "These leaves take the class of a single row. Which class is commonest?"
)
ALPHABET = Mistake(
    "class-by-name", "You pick the class by its name. Is max comparing the names, not the counts?"
)
CLASSES: list[tuple[tuple[str, ...], Mistake, Guess]] = [
    (
        ("majority",),
        Mistake(
            "majority-from-parent",
            "Your majority leaves follow their parent's rows. Such a leaf has rows of its own.",
        ),
        lambda site, table: commonest(site.above),
    ),
    (
        TYPES,
        Mistake(
            "class-from-whole-table",
            "These leaves follow the whole table. A default leaf follows its parent's rows, and "
            "a majority leaf its own.",
        ),
        lambda site, table: commonest(table.rows),
    ),
    (TYPES, FIXED, lambda site, table: table.class_attr.values[:1]),
    (TYPES, FIXED, lambda site, table: table.class_attr.values[-1:]),
    (TYPES, FIRST_ROW, lambda site, table: _source(site)[0][-1:]),
    (TYPES, FIRST_ROW, lambda site, table: _source(site)[-1][-1:]),
    (TYPES, ALPHABET, lambda site, table: [max(map(str, tally(_source(site))))]),
    (TYPES, ALPHABET, lambda site, table: [min(map(str, tally(_source(site))))]),
    (
        TYPES,
        Mistake("rarest-class", "These leaves get the rarest class, where the commonest belongs."),
        lambda site, table: _rarest(_source(site), table),
    ),
]
UNMARKED = Mistake(
    "special-not-marked",
    "These leaves have the right class, but is_special says false. How can it tell them from "
    "ordinary leaves?",
)
SWAPPED = Mistake(
    "special-types-swapped",
    "The two types are swapped: default is for no rows, majority for no attributes left.",
)
CASE_ORDER = Mistake(
    "majority-before-default",
    "With no rows and no attributes left, the leaf is a default one. Which case do you test first?",
)
NO_ROWS = Mistake(
    "no-case-for-no-rows",
    "It fails just when a branch gets no rows. That needs a default leaf, made before recursing.",
)
NO_ATTRIBUTES = Mistake(
    "no-case-for-no-attributes",
    "It fails just when the rows are mixed and no attribute is left. That needs a majority leaf.",
)


def fitting(case: Case) -> Iterator[Mistake]:
    flaws = [problem.flaw for problem in case.problems if problem.flaw]
    if len(flaws) == len(case.problems):
        yield from (mistake for mistake, holds in FLAWS.items() if all(map(holds, flaws)))
        yield from _wrong_types(case, flaws)
        yield from _wrong_classes(case, flaws)
    elif case.stage == "bonus" and not flaws and not case.bench.failures("trees"):
        no_rows = case.each_table_has(lambda _, rows, unused: not rows)
        no_attributes = case.each_table_has(lambda _, rows, u: not u and len(counts(rows)) > 1)
        if no_rows != no_attributes and not any(
            p.kind.startswith("recursion") for p in case.problems
        ):
            yield NO_ROWS if no_rows else NO_ATTRIBUTES


def _wrong_types(case: Case, flaws: list[Flaw]) -> Iterator[Mistake]:
    if not case.only("leaf-type"):
        return
    leaves = {(special_type(s), s.node.special) for s, _ in case.sites() if not s.node.branches}
    wrong = {(special_type(flaw.site), flaw.site.node.special) for flaw in flaws}
    if all(given is None and (right, right) not in leaves for right, given in wrong):
        yield UNMARKED
    if wrong == {TYPES, TYPES[::-1]}:
        yield SWAPPED
    if wrong == {TYPES} and not any(flaw.site.unused for flaw in flaws):
        yield CASE_ORDER


def _wrong_classes(case: Case, flaws: list[Flaw]) -> Iterator[Mistake]:
    wrong = {special_type(flaw.site) for flaw in flaws}
    # One or two wrong leaves fit some guess by chance.
    if (
        None in wrong
        or len(flaws) < 3
        or not case.only("default-class", "majority-class", "undeclared")
    ):
        return
    leaves = [(s, t) for s, t in case.sites() if not s.node.branches and special_type(s) in wrong]
    if len({site.node.label for site, _ in leaves}) == 1:
        yield FIXED
    for types, mistake, guess in CLASSES:
        if wrong <= {*types} and all(s.node.label in guess(s, t) for s, t in leaves):
            yield mistake
