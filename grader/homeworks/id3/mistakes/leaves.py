"""Wrong leaves and missing branches. A guess must hold at every such leaf of every tree."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence

from grader.engine.explain.names import named_by_cure
from grader.engine.listing import nodes_in
from grader.engine.results import Mistake
from grader.homeworks.id3.mistakes.evidence import (
    ID3Evidence,
    each_table_has,
    every_site,
    only,
)
from grader.homeworks.id3.own_leaves import kind_in
from grader.rules.legal import special_type
from grader.rules.measures import commonest, counts, tally
from grader.rules.structure import Flaw, Site
from grader.rules.tables import Row, Table, Value
from grader.rules.trees import Node

TYPES = ("default", "majority")
# Each holds for every flaw found.
FLAWS: dict[Mistake, Callable[[Flaw], object]] = {
    Mistake(
        "splits-pure-rows", "You go on splitting rows that all have one class. What comes first?"
    ): lambda flaw: flaw.kind == "needless-split" and flaw.site.rows,
    Mistake(
        "special-type-spelling", 'special_type must give exactly "default" or "majority".'
    ): lambda flaw: special_type(flaw.site) and _has_unknown_type(flaw.site.node),
}


def _is_a_missing_branch(flaw: Flaw) -> bool:
    fault = flaw.site.node.fault
    return not flaw.site.rows and fault is not None and fault.function == "child"


def _has_unknown_type(node: Node) -> bool:
    if node.fault:
        return (node.fault.kind, node.fault.function) == ("value", "special_type")
    is_in_the_wrong_place = node.label in (*TYPES, node.special)
    return not node.branches and node.special not in (*TYPES, None) and not is_in_the_wrong_place


def _deciding_rows(site: Site) -> Sequence[Row]:
    return site.rows or site.above


def _rarest(rows: Sequence[Row], table: Table) -> list[Value]:
    least = min(counts(rows))
    return [name for name in table.class_attr.values if tally(rows).get(name, 0) <= least]


# For a type of leaf, or for both: the classes that the mistake could give it.
Guess = Callable[[Site, Table], Sequence[Value]]
FIXED = Mistake(
    "fixed-class",
    "These leaves get the same class whatever the rows are. Print the rows that should decide "
    "it, and your count of each class.",
)
FIRST_ROW = Mistake(
    "one-row-decides", "These leaves take the class of a single row. Which class is commonest?"
)
ALPHABET = Mistake(
    "class-by-name",
    "These leaves get the class that comes first, or last, in the alphabet. Print what you "
    "compare: are those the counts of the classes?",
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
    (TYPES, FIRST_ROW, lambda site, table: _deciding_rows(site)[0][-1:]),
    (TYPES, FIRST_ROW, lambda site, table: _deciding_rows(site)[-1][-1:]),
    (TYPES, ALPHABET, lambda site, table: [max(map(str, tally(_deciding_rows(site))))]),
    (TYPES, ALPHABET, lambda site, table: [min(map(str, tally(_deciding_rows(site))))]),
    (
        TYPES,
        Mistake("rarest-class", "These leaves get the rarest class, where the commonest belongs."),
        lambda site, table: _rarest(_deciding_rows(site), table),
    ),
]
SEEN_VALUES_ONLY = Mistake(
    "seen-values-only",
    "child finds a branch only for the values that occur in a node's rows. Does each declared "
    "value get one, and is it stored like the others?",
)
UNMARKED = Mistake(
    "special-not-marked",
    "These leaves have the right class, but is_special says false. How can it tell them from "
    "ordinary leaves?",
)
SWAPPED = Mistake(
    "special-types-swapped",
    "The two types are swapped: default is for no rows, majority for no attributes left.",
)
BEFORE_PURE = Mistake(
    "majority-before-pure",
    "Rows of one class get an ordinary leaf even when no attribute is left. Which of the two "
    "cases do you test first?",
)
BEFORE_DEFAULT = Mistake(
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
FAILS_WITH_NO_ROWS = Mistake(
    "fails-with-no-rows",
    "It fails just when a branch gets no rows. Follow such a branch through your builder: does it "
    "get its default leaf before anything needs a row?",
)
FAILS_WITH_NO_ATTRIBUTES = Mistake(
    "fails-with-no-attributes",
    "It fails just when the rows are mixed and no attribute is left. Follow such rows through "
    "your builder: do they get their majority leaf before an attribute is chosen?",
)
NOT_WRITTEN = Mistake(
    "bonus-not-written",
    "I_DID_THE_BONUS is True, but is_special still says false for every node. Finish it and the "
    "two kinds of special leaf, or set the flag to False.",
)


def fitting(evidence: ID3Evidence) -> Iterator[Mistake]:
    """The mistakes about leaves that account for every problem."""
    if evidence.task.name == "bonus" and _has_no_special_leaves(evidence):
        yield NOT_WRITTEN
    flaws = [problem.flaw for problem in evidence.problems if problem.flaw]
    if len(flaws) == len(evidence.problems):
        if all(map(_is_a_missing_branch, flaws)) and all(
            site.rows for site, _ in _leaves(evidence)
        ):
            yield SEEN_VALUES_ONLY
        yield from (mistake for mistake, holds in FLAWS.items() if all(map(holds, flaws)))
        yield from _wrong_types(evidence, flaws)
        yield from _wrong_classes(evidence, flaws)
    elif evidence.task.name == "bonus" and evidence.alone and not flaws:
        yield from _missing_cases(evidence)


def _has_no_special_leaves(evidence: ID3Evidence) -> bool:
    """is_special is still the starter's, and the code has no word for either type."""
    if _types_in(evidence.listing.reachable):
        return False
    match evidence.listing.definitions("is_special"):
        case [] | [ast.FunctionDef(body=[ast.Return(ast.Constant(False))])]:
            return True
        case [ast.FunctionDef(body=[ast.Expr(), ast.Return(ast.Constant(False))])]:
            return True
    return False


def _missing_cases(evidence: ID3Evidence) -> Iterator[Mistake]:
    """The builder gives no tree just on the tables that need one of the two special leaves."""
    if any(problem.kind == "recursion" for problem in evidence.problems):
        return
    no_rows = each_table_has(evidence.failing, lambda search, rows, unused: not rows)
    no_attributes = each_table_has(
        evidence.failing, lambda search, rows, unused: not unused and len(counts(rows)) > 1
    )
    if no_rows == no_attributes:
        return
    if _lacks_case(evidence, "default" if no_rows else "majority"):
        yield NO_ROWS if no_rows else NO_ATTRIBUTES
    else:  # the case is there, with a slip in it
        yield FAILS_WITH_NO_ROWS if no_rows else FAILS_WITH_NO_ATTRIBUTES


def _lacks_case(evidence: ID3Evidence, kind: str) -> bool:
    is_added = evidence.cure is not None and evidence.cure.candidate.kind == "add-case"
    return is_added and kind not in _types_in(evidence.listing.definitions(evidence.task.function))


def _types_in(statements: Sequence[ast.stmt]) -> set[str]:
    nodes = [node for one in statements for node in nodes_in(one) if isinstance(node, ast.expr)]
    return set(map(kind_in, nodes)) - {""}


def _leaves(evidence: ID3Evidence) -> list[tuple[Site, Table]]:
    return [(site, table) for site, table in every_site(evidence) if not site.node.branches]


def _wrong_types(evidence: ID3Evidence, flaws: list[Flaw]) -> Iterator[Mistake]:
    if not only(evidence, "leaf-type"):
        return
    # Each pair is the type that a leaf should have, and the one that it has.
    leaves = {(special_type(site), site.node.special) for site, _ in _leaves(evidence)}
    wrong = {(special_type(flaw.site), flaw.site.node.special) for flaw in flaws}
    if all(given is None and (right, right) not in leaves for right, given in wrong):
        yield UNMARKED
    if wrong == {("default", "majority"), ("majority", "default")}:
        yield SWAPPED
    if any(flaw.site.unused for flaw in flaws):
        return
    # A test for "no attribute is left" that comes too early takes every leaf of the other kind.
    at_the_end = {
        (special_type(site), site.node.special) for site, _ in _leaves(evidence) if not site.unused
    }
    for kind, mistake in ((None, BEFORE_PURE), ("default", BEFORE_DEFAULT)):
        is_made_elsewhere = (kind, kind) in leaves - at_the_end
        if wrong == {(kind, "majority")} and is_made_elsewhere:
            yield mistake


def _wrong_classes(evidence: ID3Evidence, flaws: list[Flaw]) -> Iterator[Mistake]:
    if not evidence.alone:
        return  # the trees that would refute a guess may be lost to the other fault
    if evidence.cure and named_by_cure(evidence.cure):
        return  # the edit shows the cause, of which a guess would only be the effect
    wrong = {special_type(flaw.site) for flaw in flaws}
    # One or two wrong leaves fit some guess by chance.
    if (
        None in wrong
        or len(flaws) < 3
        or not only(evidence, "default-class", "majority-class", "undeclared")
    ):
        return
    leaves = [(site, table) for site, table in _leaves(evidence) if special_type(site) in wrong]
    labels = {site.node.label for site, _ in leaves}
    if len(labels) == 1 and labels.isdisjoint(TYPES):  # a type is in the class's place by mistake
        yield FIXED
    fit = {
        mistake
        for types, mistake, guess in CLASSES
        if wrong <= {*types}
        if all(site.node.label in guess(site, table) for site, table in leaves)
    }
    if len(fit) == 1:  # otherwise the leaves are too few to tell
        yield from fit
