"""All the candidates for one run."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import islice

from grader.engine.lines import rewrites
from grader.engine.lines.candidates import LONG_SHOT, SLIP, Candidate, Editor, Repairs
from grader.engine.lines.expressions import edit_expression
from grader.engine.lines.goal import Goal
from grader.engine.lines.scope import Scopes
from grader.engine.lines.sites import Run
from grader.engine.lines.statements import edit_statement, swap_words
from grader.engine.lines.vocabulary import Vocabulary

MAX_CANDIDATES = 15_000  # a long solution has 5,000
MAX_LETTERS = 1000  # of an expression that is edited as a whole; each candidate copies it


def candidates_for(run: Run, goal: Goal, repairs: Repairs) -> list[Candidate]:
    """Each change once, in the lowest tier that has it. Those of a known kind lead."""
    found: dict[object, Candidate] = {}
    for candidate in sorted(islice(_at_each_site(run, goal, repairs), MAX_CANDIDATES), key=_turn):
        found.setdefault(candidate.changes, candidate)
    return list(found.values())


def _turn(candidate: Candidate) -> tuple[int, bool]:
    return candidate.tier, candidate.kind in ("other", "substitute")


def _at_each_site(run: Run, goal: Goal, repairs: Repairs) -> Iterator[Candidate]:
    known, scopes = Vocabulary(run.listing, repairs.words, repairs.marks), Scopes(run)
    cases, results = list(repairs.cases(run.listing)), list(repairs.results(run.listing))
    for site in run.sites:
        edit, is_trusted = Editor(scopes, site), site.statement in goal.trusted
        if isinstance(site.node, ast.expr):
            if len(run.code.text(site.node)) > MAX_LETTERS:
                continue
            edit_expression(edit, site.node, known)
            if not is_trusted:
                rewrites.right_values(edit, site.node, repairs)
        else:
            edit_statement(edit, site.node, known)
            if not is_trusted:
                rewrites.right_results(edit, site.node, results)
                rewrites.missing_cases(edit, site.node, cases)
            if not site.parents:
                swap_words(edit, repairs.words)
                rewrites.right_definition(edit, site.node, repairs)
        if is_trusted:
            small = [one for one in edit.found if one.tier == SLIP or one.kind == "removal"]
            yield from (one._replace(tier=LONG_SHOT) for one in small)
        else:
            yield from edit.found
