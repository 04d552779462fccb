"""All the candidates for one run."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import islice

from grader.engine.lines.candidates import CHANGE, LONG_SHOT, REWRITE, SLIP, Candidate
from grader.engine.lines.edits.cases import missing_cases, other_results, right_results
from grader.engine.lines.edits.editor import Editor
from grader.engine.lines.edits.expressions import edit_expression
from grader.engine.lines.edits.quantities import other_fields, right_arguments, right_values
from grader.engine.lines.edits.scope import Scopes
from grader.engine.lines.edits.statements import edit_statement, lower_words, swap_words
from grader.engine.lines.edits.variables import right_definition
from grader.engine.lines.edits.vocabulary import Vocabulary
from grader.engine.lines.goal import Goal
from grader.engine.lines.repairs import Repairs
from grader.engine.lines.sites import Run
from grader.engine.lines.trying import Budget

MAX_CANDIDATES = 10_000  # of one sort; a long solution has 5,000 in all
CANDIDATES_TO_A_UNIT = 5  # of the budget
MAX_LETTERS = 1000  # of an expression that is edited as a whole; each candidate copies it


class Gathering:
    """Those of the later tiers are made only if asked for: most cures need none."""

    def __init__(self, run: Run, goal: Goal, repairs: Repairs, budget: Budget) -> None:
        self.run, self.goal, self.repairs, self.budget = run, goal, repairs, budget
        self.scopes, self.known = Scopes(run), Vocabulary(run, repairs)
        self.sites = [
            site
            for site in run.sites
            if isinstance(site.node, ast.stmt) or len(run.code.text(site.node)) <= MAX_LETTERS
        ]

    def of_tier(self, tier: int) -> list[Candidate]:
        """Those that suit the example's problem come first, and then those of a known kind."""
        made = [
            *self._small,
            *(self._in_tested_code if tier >= CHANGE else ()),
            *(self._large if tier >= REWRITE else ()),
            *(self._in_trusted_code if tier >= LONG_SHOT else ()),
        ]
        found = [one for one in made if one.tier == tier]
        problem = self.goal.example.problems[0]
        likely = self.repairs.likely.get(problem.kind, ())
        raised_at = problem.fault.line if problem.fault and tier > SLIP else 0
        return sorted(
            found,
            key=lambda one: (
                one.pattern not in likely,
                one.line != raised_at,
                not one.is_of_a_known_kind,
            ),
        )

    @cached_property
    def _small(self) -> list[Candidate]:
        others = set(self.goal.suspects) - {*self.goal.tested, *self.goal.trusted}
        return self._paid_for(self._small_edits(others))

    @cached_property
    def _in_tested_code(self) -> list[Candidate]:
        made = self._small_edits(set(self.goal.tested) - set(self.goal.trusted))
        return self._paid_for(one._replace(tier=min(one.tier + 1, LONG_SHOT)) for one in made)

    @cached_property
    def _in_trusted_code(self) -> list[Candidate]:
        made = self._small_edits(self.goal.trusted)
        least = (one for one in made if one.tier == SLIP or one.kind == "removal")
        return self._paid_for(one._replace(tier=LONG_SHOT) for one in least)

    @cached_property
    def _large(self) -> list[Candidate]:
        return self._paid_for(self._right_edits())

    def _paid_for(self, candidates: Iterator[Candidate]) -> list[Candidate]:
        made = list(islice(candidates, MAX_CANDIDATES))
        self.budget.units -= len(made) / CANDIDATES_TO_A_UNIT
        return made

    def _small_edits(self, statements: Collection[ast.stmt]) -> Iterator[Candidate]:
        for site in self.sites:
            if site.statement not in statements:
                continue
            edit = Editor(self.scopes, site)
            if isinstance(site.node, ast.expr):
                edit_expression(edit, site.node, self.known)
                other_fields(edit, site.node, self.repairs)
            else:
                edit_statement(edit, site.node, self.known)
                if not site.parents:
                    swap_words(edit, self.repairs.words)
                    lower_words(edit, self.repairs.words)
            yield from edit.found

    def _right_edits(self) -> Iterator[Candidate]:
        for site in self.sites:
            if site.statement in self.goal.trusted:
                continue
            edit = Editor(self.scopes, site)
            if isinstance(site.node, ast.expr):
                right_values(edit, site.node, self.repairs)
                if isinstance(site.node, ast.Call):
                    right_arguments(edit, site.node, self.known, self.repairs)
                    other_results(edit, site.node, self.repairs.results, self.known)
            else:
                right_results(edit, site.node, self.repairs.results)
                missing_cases(edit, site.node, self.repairs.cases)
                if not site.parents:
                    right_definition(edit, site.node, self.repairs)
            yield from edit.found
