"""The search for an edit that cures one task's failure."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader.engine.lines import rewrites
from grader.engine.lines.bypass import Bypass
from grader.engine.lines.candidates import LONG_SHOT, SLIP, Candidate, Editor, Repairs
from grader.engine.lines.expressions import edit_expression
from grader.engine.lines.goal import Goal
from grader.engine.lines.ranking import rank
from grader.engine.lines.sites import Run, Sorts, sites_in, watched_source
from grader.engine.lines.statements import edit_statement, swap_words
from grader.engine.lines.trying import AS_WRITTEN, Variants
from grader.engine.lines.vocabulary import Vocabulary
from grader.engine.listing import first_line
from grader.engine.questions import Question
from grader.sandbox.calls import Edit

MAX_SITES = 3000
MAX_PARTLY = 30  # candidates that are tried as the cure of one fault among several
OVERDRAFT = 400  # calls beyond the budget, to finish testing the candidates that it has found
WITNESSES = 6  # tables on which a right quantity must change nothing


class Cure(NamedTuple):
    """An edit that was seen to cure a failure."""

    candidate: Candidate
    sorts: Sorts  # of the values that the edited expression had
    edited_line: str
    is_whole: bool  # no table fails any more; otherwise there are other faults too


class Search:
    """One search. It changes no mark: those are final before it starts."""

    def __init__(self, goal: Goal, variants: Variants, repairs: Repairs) -> None:
        self.goal, self.variants, self.repairs = goal, variants, repairs
        self.listing, self.budget = variants.listing, variants.budget
        self.example = goal.example.question
        self.others = [*goal.failing, *goal.passing]  # whichever refuted the last candidate first

    def find_cure(self, known: Sequence[Cure]) -> Cure | None:
        """An edit that cures every table, or else the most. `known` ones cured earlier tasks."""
        [as_written] = self.variants.ask([(AS_WRITTEN, self.example)])
        if not as_written.problems:  # it fails only after other calls
            return None
        for cure in known:
            if self._passes(self.variants.edit_for(cure.candidate), [self.example, *self.others]):
                return cure._replace(is_whole=True)
        run = self._watch()
        return self._search(run, as_written.answer) if run else None

    def _search(self, run: Run, as_written: Any) -> Cure | None:
        bypass = Bypass(run, self.goal, self._changes_nothing)
        candidates = list(self._candidates(run))
        waiting: list[Candidate] = []  # they cure the example
        partly: list[Candidate] = []
        for tier in range(LONG_SHOT + 1):
            batch = [one for one in candidates if one.tier == tier][: max(0, self.budget.calls)]
            trials = self.variants.ask(
                [(self.variants.edit_for(one), self.example) for one in batch]
            )
            for candidate, trial in zip(batch, trials, strict=True):
                if not trial.problems:
                    waiting.append(candidate)
                elif candidate.kind == "right-value" and trial.answer == as_written:
                    bypass.note_harmless(candidate)
            # One that is not yet safe waits, since a later tier may vouch for what it bypasses.
            for candidate in sorted(
                filter(bypass.is_safe, waiting), key=lambda one: rank(one, bypass, self.goal)
            ):
                waiting.remove(candidate)
                if self._passes(self.variants.edit_for(candidate), self.others):
                    return self._cure(candidate, run, is_whole=True)
                partly.append(candidate)
        best = self._curing_most(partly[:MAX_PARTLY])
        return self._cure(best, run, is_whole=False) if best else None

    def _watch(self) -> Run | None:
        """Run the example with a spy on each expression."""
        sites, code = sites_in(self.goal.suspects), self.variants.code
        if self.budget.calls <= 0 or len(sites) > MAX_SITES:
            return None
        attempt = self.variants.attempt
        call = attempt.call_for(self.example)._replace(edit=AS_WRITTEN)
        return Run(
            self.listing, code, sites, attempt.runner.spy_on(watched_source(code, sites), [call])
        )

    def _candidates(self, run: Run) -> Iterator[Candidate]:
        known = Vocabulary(self.listing, self.repairs.words)
        cases = list(self.repairs.cases(self.listing))
        results = list(self.repairs.results(self.listing))
        for site in run.sites:
            edit = Editor(run, site)
            if isinstance(site.node, ast.expr):
                edit_expression(edit, site.node, known)
                rewrites.right_values(edit, site.node, self.repairs)
            else:
                edit_statement(edit, site.node)
                rewrites.right_results(edit, site.node, results)
                rewrites.missing_cases(edit, site.node, cases)
                if not site.parents:
                    swap_words(edit, self.repairs.words)
                    rewrites.right_definition(edit, site.node, self.repairs)
            if site.statement not in self.goal.trusted:
                yield from edit.found
            else:
                yield from (one._replace(tier=LONG_SHOT) for one in edit.found if one.tier == SLIP)

    def _passes(self, edit: Edit, questions: Sequence[Question]) -> bool:
        if self.budget.calls <= -OVERDRAFT:
            return False
        for trial in self.variants.trials(edit, questions):
            if trial.problems:
                self.others = list(dict.fromkeys([trial.question, *self.others]))
                return False
        return True

    def _changes_nothing(self, candidate: Candidate) -> bool:
        """Whether some failing tables get the same answers with this edit as without."""
        questions = self.goal.failing[:: max(1, len(self.goal.failing) // WITNESSES)]
        before, after = (
            [trial.answer for trial in self.variants.trials(edit, questions)]
            for edit in (AS_WRITTEN, self.variants.edit_for(candidate))
        )
        return before == after

    def _curing_most(self, candidates: list[Candidate]) -> Candidate | None:
        """With several faults no edit cures all. One must cure many, and break nothing."""
        passing = set(self.goal.passing)
        cured: Counter[Candidate] = Counter()
        for candidate in candidates:
            edit = self.variants.edit_for(candidate)
            if self._passes(edit, [question for question in self.others if question in passing]):
                trials = self.variants.trials(edit, self.goal.failing)
                cured[candidate] = sum(not trial.problems for trial in trials)
        for candidate, count in cured.most_common(1):
            if count >= max(2, len(self.goal.failing) / 2):
                return candidate
        return None

    def _cure(self, candidate: Candidate, run: Run, is_whole: bool) -> Cure:
        lines = self.variants.edit_for(candidate).text.split("\n")
        edited = lines[min(candidate.line - first_line(candidate.site.statement), len(lines) - 1)]
        return Cure(candidate, run.sorts(candidate.site.node), edited, is_whole)
