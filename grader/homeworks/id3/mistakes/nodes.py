"""Nodes that the accessors cannot read. TREE_1 and the builder each make some, to compare."""

from __future__ import annotations

from collections.abc import Iterator

from grader.engine.results import Mistake
from grader.homeworks.id3.mistakes.evidence import ID3Evidence, ID3Trial, variant_of
from grader.homeworks.id3.questions import SHAPES, ID3Question
from grader.rules.legal import special_type
from grader.rules.structure import Site

TREE_1_DIFFERS = Mistake(
    "tree-1-unlike-built-trees",
    "Your accessors read the tree that create_tree builds for these rows, so the fault is in "
    "TREE_1. Print the two trees: where do they differ?",
)
BUILT_DIFFERS = Mistake(
    "built-trees-unlike-tree-1",
    "Your accessors read TREE_1, but not the same tree when create_tree builds it. Print the two "
    "trees: where do they differ?",
)
LEAF_NOT_RECOGNISED = Mistake(
    "leaf-not-recognised",
    "A leaf belongs here, and is_leaf says false for what it finds. Print what it is given: is "
    "that the leaf, and does it have what is_leaf looks for?",
)
SPECIAL_WITHOUT_CLASS = Mistake(
    "special-leaf-without-class",
    "leaf_class works on ordinary leaves, and not on this special one. Print it: does it have "
    "just a class in the place where leaf_class looks?",
)
BRANCH_NOT_FOUND = Mistake(
    "branch-not-found",
    "child fails on TREE_1 and on built trees alike. Print a node: does it keep its branches "
    "in the way that child looks for them?",
)


def fitting(evidence: ID3Evidence) -> Iterator[Mistake]:
    """The mistakes about the form of the nodes that account for every problem."""
    if any(trial.question.is_node for trial in evidence.failing):
        return
    if evidence.task.name != "bonus":
        yield from _from_both_trees(evidence)
    leaves = _where_it_fails(evidence, "attribute")
    if leaves and all(site.rows and not site.mixed for site in leaves):
        yield LEAF_NOT_RECOGNISED
    leaves = _where_it_fails(evidence, "leaf_class")
    if (
        evidence.task.name == "bonus"
        and evidence.alone
        and leaves
        and all(map(special_type, leaves))
    ):
        yield SPECIAL_WITHOUT_CLASS


def _from_both_trees(evidence: ID3Evidence) -> Iterator[Mistake]:
    by_hand, built = (
        evidence.attempt.ask(ID3Question(function, SHAPES, variant=variant_of(evidence)))
        for function in ("TREE_1", "create_tree")
    )
    if evidence.task.name == "accessors" and by_hand.tree and not built.problems:
        yield TREE_1_DIFFERS
    if not by_hand.problems and all(map(_unreadable_by, [built, *evidence.failing])):
        yield BUILT_DIFFERS
    if all(_unreadable_by(one) == {"child"} for one in (by_hand, built, *evidence.failing)):
        yield BRANCH_NOT_FOUND


def _unreadable_by(trial: ID3Trial) -> set[str]:
    """The accessors that fail on its tree."""
    return {one.fault.function for one in trial.problems if one.fault and one.flaw}


def _where_it_fails(evidence: ID3Evidence, accessor: str) -> list[Site]:
    """The nodes at fault, if this accessor's failure is the only problem that there is."""
    problems = evidence.problems
    sites = [one.flaw.site for one in problems if one.flaw and one.symptom.function == accessor]
    return sites if len(sites) == len(problems) else []
