"""Putting a wrong answer into words: what went wrong, and the working that shows it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from grader.common.text import printable
from grader.engine.explain.shrink import only_seen_values
from grader.engine.questions import Problem
from grader.engine.results import Explanation
from grader.homeworks.pruning.explain import of_rows, of_trees
from grader.homeworks.pruning.explain.account import Account
from grader.homeworks.pruning.explain.replay import replay
from grader.homeworks.pruning.questions import Function, PruningQuestion
from grader.rules.tables import Table

ACCOUNTS: dict[Function, Callable[[PruningQuestion, Any], Account]] = {
    "classify": of_trees.classify,
    "measures": of_trees.measures,
    "best_cut": of_rows.best_cut,
    "prune": of_trees.prune,
    "stratified_folds": of_rows.stratified_folds,
    "cross_validate": of_rows.cross_validate,
    "to_rules": of_trees.to_rules,
}
# The arguments that the table and the tree do not show.
ARGUMENTS: dict[Function, str] = {
    "measures": "The positive class is {positive}.",
    "best_cut": "The cut is on {name}.",
    "stratified_folds": "k is {k}.",
    "cross_validate": "k is {k}, and learn gives each value of {name} its commonest class.",
}


def describe(question: PruningQuestion, answer: Any) -> str:
    """One line, for the check that found the problem."""
    return printable(ACCOUNTS[question.function](question, answer).verdict)


def explain(question: PruningQuestion, answer: Any, problem: Problem) -> Explanation:
    """The table, the tree that was given with the node in question, and the working."""
    account = Account("", "") if problem.fault else ACCOUNTS[question.function](question, answer)
    arguments = ARGUMENTS.get(question.function, "").format(**question._asdict())
    working = [arguments, *account.working]
    if account.verdict:
        working.append(f"{account.verdict[0].upper()}{account.verdict[1:]}.")
    return Explanation(
        headline=account.headline,
        working=tuple(printable(paragraph) for paragraph in working if paragraph),
        table=_shown_table(question),
        attr=question.name if question.function == "best_cut" else None,
        tree=question.tree.drawing if question.tree.label else None,
        path=None if account.way is None else tuple(one.caption for one in account.way),
        reaching=account.reaching,
        replay=replay(question),
    )


def _shown_table(question: PruningQuestion) -> Table | None:
    """Beside a tree, a list of the declared values that no row has would only distract."""
    if not question.table.rows:
        return None
    return only_seen_values(question.table) if question.tree.label else question.table
