"""Mistakes that the curing edit shows, given where in the builder it is."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from grader.engine.lines.sites import Site, parameters
from grader.engine.results import Mistake
from grader.homeworks.id3.mistakes.evidence import ID3Evidence

ALL_ROWS = Mistake(
    "recurses-on-all-rows",
    "Each branch is built from all the rows of its parent. Which rows reach a branch?",
)
DROPS_FIRST = Mistake(
    "drops-first-attribute",
    "A branch gets all the attributes but the first. Which one has its path used up?",
)


def fitting(evidence: ID3Evidence) -> Iterator[Mistake]:
    """The mistake that the edit undoes, if it is one of these."""
    if evidence.cure is None:
        return
    candidate, sorts = evidence.cure.candidate, evidence.cure.sorts
    if (
        evidence.task.name == "tree"  # in the bonus, they are the rows for a default leaf
        and "rows" in sorts
        and candidate.kind in ("other-name", "right-value")
        and _recurses_on_its_own_rows(candidate.site)
    ):
        yield ALL_ROWS
    match candidate.site.node:
        case ast.Subscript(ast.Name(id=name), ast.Slice(ast.Constant(1), None, None)):
            is_given = any(name in parameters(one) for one in candidate.site.functions)
            if "attributes" in sorts and candidate.kind == "right-value" and is_given:
                yield DROPS_FIRST


def _recurses_on_its_own_rows(site: Site) -> bool:
    """Whether it is a function's first parameter, given unchanged to a call of that function."""
    match site.node, site.parent:
        case ast.Name(id=name), ast.Call(func=ast.Name(id=called)):
            functions = site.functions
            return any(one.name == called and parameters(one)[:1] == [name] for one in functions)
    return False
