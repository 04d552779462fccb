"""The account of a wrong answer from each function that is given only rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from grader.common.text import listed, plural
from grader.homeworks.pruning.answers import Positions, Validation
from grader.homeworks.pruning.checkers import folds
from grader.homeworks.pruning.checkers.cuts import Gap, best_gaps, gaps
from grader.homeworks.pruning.checkers.folds import Fold
from grader.homeworks.pruning.explain.account import Account, shown
from grader.homeworks.pruning.questions import PruningQuestion
from grader.rules.tables import Table

MAX_LISTED = 8  # gaps or folds


def _thresholds(gap: Gap) -> str:
    return f"{gap.start} <= threshold < {gap.end}"


def best_cut(question: PruningQuestion, answer: float | None) -> Account:
    """The gain of each possible cut."""
    found = gaps(question.table, question.name)
    if not found:
        verdict = f"you returned {answer}, not None, though no two different values are known"
        return Account("gives a threshold where there is none", verdict)
    steps = [f"With {_thresholds(gap)}, the gain is {gap.gain:.6f}." for gap in found[:MAX_LISTED]]
    best = " or ".join(map(_thresholds, best_gaps(question.table, question.name)[:MAX_LISTED]))
    if answer is None:
        headline, said = "finds no cut where there is one", "None"
    elif any(gap.holds(answer) for gap in found):
        headline, said = "gives a threshold that is not the best", f"{answer:.15g}"
    else:
        headline = "gives a threshold that leaves one side empty"
        said = f"{answer:.15g}, which puts every row on one side"
    return Account(headline, f"you returned {said}; a best cut has {best}", steps)


def _numbered(fold: Fold, table: Table) -> str:
    """By the rows' numbers from 1. Equal rows are known by the first of them."""
    numbers = sorted(table.rows.index(row) + 1 for row in fold.elements())
    return f"[{', '.join(map(str, numbers))}]"


def _all_numbered(parts: Sequence[Fold], table: Table) -> str:
    listing = ", ".join(_numbered(part, table) for part in parts[:MAX_LISTED])
    if len(parts) > MAX_LISTED:
        listing += ", ..."
    if len(set(table.rows)) < len(table.rows):
        listing += " (equal rows have the number of the first)"
    return listing


def _breach_in_words(parts: Sequence[Fold], table: Table, k: int) -> str:
    breach = folds.breach(parts, table, k)
    assert breach
    held, rows = sum(parts, Fold()), Counter(table.rows)
    match breach.kind:
        case "number":
            return f"that makes {plural(len(parts), 'fold')}, not {k}"
        case "lost-rows":
            return f"the folds lack the rows {_numbered(rows - held, table)}"
        case "extra-rows":
            return f"the folds hold the rows {_numbered(held - rows, table)} too often"
        case "sizes":
            sizes = [str(part.total()) for part in parts]
            return f"the sizes of the folds are {listed(sizes)}, which differ by more than 1"
        case "classes":
            sizes = [str(folds.class_size(part, breach.label)) for part in parts]
            return f"the folds have {listed(sizes)} of {breach.label}, which differ by more than 1"


def stratified_folds(question: PruningQuestion, answer: Sequence[Positions]) -> Account:
    """The folds, and the first rule that they break."""
    table = question.table
    parts = [folds.rows_at(table, positions) for positions in answer]
    steps = [f"By row number, your folds are {_all_numbered(parts, table)}."] if parts else []
    verdict = _breach_in_words(parts, table, question.k)
    return Account("gives folds that break the contract", verdict, steps)


def cross_validate(question: PruningQuestion, answer: Validation) -> Account:
    """What `learn` was given, and the share that follows from it."""
    table, k, rows = question.table, question.k, len(question.table.rows)
    wrong_rows = "gives learn the wrong rows"
    if not answer.trainings:
        return Account("never calls learn", "each fold needs a tree from learn")
    given = [folds.rows_at(table, training) for training in answer.trainings]
    steps = [f"By row number, learn was given {_all_numbered(given, table)}."]
    if any(training - Counter(table.rows) for training in given):
        return Account(wrong_rows, "learn got a row more often than the table has it", steps)
    if Counter(table.rows) in given:
        return Account(wrong_rows, "learn got every row, with no fold left out", steps)
    parts = next(folds.legal_readings(answer.trainings, table, k), None)
    if parts is None:
        parts = folds.held_out(answer.trainings, table)
        steps.append(f"So the folds that were left out are {_all_numbered(parts, table)}.")
        return Account(wrong_rows, _breach_in_words(parts, table, k), steps)
    hits = folds.hits_by_fold(parts, table, question.name)
    scores = [f"{n} of {part.total()}" for n, part in zip(hits, parts, strict=True)]
    steps.append(
        f"So your folds are {_all_numbered(parts, table)}. In them, {listed(scores)} rows get "
        "their class."
    )
    right = f"{sum(hits)}/{rows} = {shown(sum(hits) / rows)}"
    return Account(
        "returns a wrong share", f"you returned {shown(answer.share)}, not {right}", steps
    )
